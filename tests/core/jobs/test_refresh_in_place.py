"""A workbook that the user has worked on is refreshed, and nothing of theirs is lost."""

import re
from datetime import datetime
from zipfile import ZipFile

import openpyxl
import pytest
import xlsxwriter
from hypothesis import Phase, given, settings, strategies as st
from lxml import etree
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font
from openpyxl.utils.escape import unescape
from openpyxl.workbook.defined_name import DefinedName
from PIL import Image

from pagepluck.core.export.table_types import FailedPage, RowOrigin
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.watch_settings import Watch
from sites.jobs import GOODS, HandFedJob, goods, recalculated, save_with_libreoffice, sort_rows
from sites.saved import sheets_in, table_in
from sites.tables import ANY_TEXT


def add_notes(job, **notes):
    with job.editing() as sheet:
        sheet["D1"] = "Note"
        for row in sheet.iter_rows(min_row=2):
            row[3].value = notes.get(row[0].value)


def assert_sound(job):
    """What Excel would offer to repair: a missing part, or a table that disagrees with its sheet."""
    parts = job.parts()
    for name, data in parts.items():
        root = etree.fromstring(data) if name.endswith((".xml", ".rels")) else []
        for entry in root if name.endswith(".rels") or name.startswith("[") else ():
            target = entry.get("PartName") or (not entry.get("TargetMode") and entry.get("Target"))
            assert not target or any(part.endswith(target.lstrip("./")) for part in parts), target
        if "/worksheets/sheet" in name:
            used = set(re.findall(rb':id="(\w+)"', data))
            assert used <= set(
                re.findall(rb'Id="(\w+)"', parts.get(name.replace("s/s", "s/_rels/s") + ".rels", b""))
            )
    for sheet in openpyxl.load_workbook(job.path):
        for table in sheet.tables.values():
            assert [unescape(cell.value) for cell in sheet[table.ref][0]] == [
                unescape(n) for n in table.column_names
            ]
    assert job.files() == ["a.xlsx"]


def test_notes_stay_with_their_rows_and_a_noted_row_that_left_is_marked(job):
    add_notes(job, oak="buy", elm="ask")
    said = job.refresh(goods("fir 1", "oak 6"))
    assert table_in(job.path)[0] == ("Name", "Price", "Link", "Note", "Status")
    assert job.cells("Name", "Price", "Note", "Status") == [
        ("fir", 1, None, None),
        ("oak", 6, "buy", None),
        ("elm", 3, "ask", "gone"),
    ]
    sheet = openpyxl.load_workbook(job.path).active
    assert [cell.hyperlink.target[-3:] for cell in sheet["C"][1:]] == ["fir", "oak", "elm"]
    assert (sheet.tables["Rows"].ref, sheet["B2"].number_format) == ("A1:E4", '"£"#,##0.00')
    assert "left the site, kept for your notes and marked: 1" in said
    assert_sound(job)
    job.refresh(goods("elm 4", "oak 6"))
    assert job.cells("Name", "Price", "Note", "Status") == [("elm", 4, "ask", None), ("oak", 6, "buy", None)]


def test_the_users_order_holds_once_they_sort(job):
    add_notes(job, oak="buy")
    with job.editing() as sheet:
        sort_rows(sheet, 1)
    for _ in range(2):
        job.refresh(goods("fir 1", "oak 9", "ash 7", "elm 3"))
        assert job.cells("Name", "Note") == [("elm", None), ("oak", "buy"), ("ash", None), ("fir", None)]


def test_a_correction_is_kept_and_reported_when_the_site_changes_that_value(job):
    with job.editing() as sheet:
        sheet["B2"], sheet["A3"], sheet["C4"] = 50, "Ash tree", "http://elsewhere.example/"
    assert "corrected" not in job.refresh(goods("oak 5", "ash 8", "elm 4"))
    assert "B2 is now 6" in job.refresh(goods("oak 6", "ash 8", "elm 4"))
    assert job.cells("Name", "Price") == [("oak", 50), ("Ash tree", 8), ("elm", 4)]
    assert job.cells("Link")[2] == ("http://elsewhere.example/",)


def test_formulas_are_filled_down_and_totals_move_with_the_rows(job):
    with job.editing() as sheet:
        sheet["D1"], sheet["E1"], sheet["F1"] = "Share", "So far", "Note"
        for row in (2, 3, 4):
            sheet[f"D{row}"] = f'=B{row}/SUM($B$2:$B$4)&" of B{row}"'.replace(f"of B{row}", "of B2")
            sheet[f"E{row}"] = f"=SUM(B$2:B{row})"
        sheet["F4"], sheet["A6"], sheet["B6"], sheet["H1"] = "=B4*Other!B4", "Total", "=SUM(B2:B4)", "=B6*2"
        sheet.conditional_formatting.add("B2:B4", CellIsRule("greaterThan", ["4"], font=Font(b=True)))
    job.refresh(goods("elm 3", "fir 1", "yew 2", "oak 5"))
    sheet = openpyxl.load_workbook(job.path).active
    assert [cell.value for cell in sheet["D"][1:5]] == [f'=B{n}/SUM($B$2:$B$5)&" of B2"' for n in range(2, 6)]
    assert [cell.value for cell in sheet["E"][1:5]] == [f"=SUM(B$2:B{n})" for n in range(2, 6)]
    assert [sheet[at].value for at in ("F2", "F4", "A7", "B7", "H1")] == [
        "=B2*Other!B4",
        None,
        "Total",
        "=SUM(B2:B5)",
        "=B7*2",
    ]
    assert [str(rule.sqref) for rule in sheet.conditional_formatting] == ["B2:B5"]
    assert_sound(job)


def test_other_sheets_and_charts_stay_byte_for_byte(job):
    with job.editing() as sheet:
        summary = sheet.parent.create_sheet("Summary")
        summary["A1"], chart = "=SUM(Rows[Price])", BarChart()
        chart.add_data(Reference(sheet, 2, 1, 2, 4))
        summary.add_chart(chart)
    before = job.parts()
    said = job.refresh(goods("oak 6", "ash 7", "elm 3", "fir 1"))
    after = job.parts()
    assert {name for name in before if before[name] != after.get(name)} == {
        "xl/worksheets/sheet1.xml",
        "xl/worksheets/_rels/sheet1.xml.rels",
        "xl/tables/table1.xml",
        "docProps/custom.xml",
    }
    assert b"fullCalcOnLoad" in after["xl/workbook.xml"]
    assert "only down to row 4, and the rows now end at 5" in said
    assert "down to row 4" in job.refresh(goods("oak 6", "ash 7", "elm 3", "fir 2"))


def test_columns_may_be_moved_renamed_formatted_and_put_under_a_title(job):
    with job.editing() as sheet:
        sheet.title, sheet["B1"] = "Mine", "Cost"
        for cell in sheet["B"][1:]:
            cell.number_format, cell.font = "0.0", Font(i=True)
        for cell in sheet["C"][1:]:
            cell.hyperlink = None
        sheet.insert_cols(2)
        sheet.insert_rows(1, 2)
        sheet["A1"], sheet["B3"], sheet["B5"] = "My shop", "Note", "buy"
        sheet.tables["Rows"].ref = "A3:D6"
    job.refresh(goods("fir 1", "ash 8"))
    sheet = openpyxl.load_workbook(job.path)["Mine"]
    assert [row[:3] for row in sheet.values] == [
        ("My shop", None, None),
        (None, None, None),
        ("Name", "Note", "Cost"),
        ("fir", None, 1),
        ("ash", "buy", 8),
    ]
    assert [(cell.number_format, cell.font.i) for cell in sheet["C"][3:]] == [("0.0", True)] * 2
    assert_sound(job)


def test_a_new_currency_shows_in_the_cell(job):
    add_notes(job)
    job.refresh([("oak", "€5.00", "http://shop.example/oak")])
    assert "€" in openpyxl.load_workbook(job.path).active["B2"].number_format


def test_a_comment_or_a_value_beside_the_table_keeps_its_row_in_place(job):
    with job.editing() as sheet:
        sheet["A3"].comment, sheet["G4"] = Comment("ring them", "Ann"), "about elm"
    job.refresh(goods("fir 1", "yew 2", "box 4", "ash 8"))
    sheet = openpyxl.load_workbook(job.path).active
    assert job.cells("Name", "Status") == [
        ("fir", None),
        ("ash", None),
        ("elm", "gone"),
        ("yew", None),
        ("box", None),
    ]
    assert (sheet["A3"].comment.text, sheet["G4"].value) == ("ring them", "about elm")


def test_a_row_of_the_users_own_stays_and_a_deleted_one_comes_back(job):
    with job.editing() as sheet:
        sheet["A3"], sheet["B3"], sheet["C3"] = "mine", 99, None
    job.refresh(goods("oak 5", "ash 7", "elm 3"))
    assert job.cells("Name") == [("oak",), ("mine",), ("elm",), ("ash",)]


def test_the_recipes_columns_may_be_added_renamed_and_deleted(job):
    add_notes(job, ash="buy")
    job.recipe = job.recipe.but(
        columns=(GOODS[0].but(name="Wood"), GOODS[2], Column("Day", "./i", type="date"))
    )
    job.refresh([(name, link, "2026-04-23") for name, _, link in goods("ash 7")])
    assert table_in(job.path) == [
        ("Wood", "Price", "Link", "Note", "Day"),
        ("ash", None, "http://shop.example/ash", "buy", datetime(2026, 4, 23)),
    ]
    assert_sound(job)


def test_rows_and_cells_that_were_not_read_stay_as_they_are(job):
    add_notes(job)
    origins = [RowOrigin("http://shop.example/", 1, 0, (1,))]
    job.refresh(
        [("oak", None, "http://shop.example/oak")],
        origins=lambda: iter(origins),
        complete=False,
        missing_rows=True,
        failures=[FailedPage("http://shop.example/2", "404")],
    )
    assert job.cells("Name", "Price") == [("oak", 5), ("ash", 7), ("elm", 3)]
    assert sheets_in(job.path)["Failed pages"][1] == ("http://shop.example/2", "404")
    assert_sound(job)
    job.refresh(goods("oak 5"))
    assert list(sheets_in(job.path)) == ["Rows"]
    assert_sound(job)


def test_reports_are_replaced_unless_they_were_edited(job):
    job.recipe = job.recipe.but(watch=Watch(changes=True))
    add_notes(job)
    for price in (6, 7):
        job.refresh(goods(f"oak {price}", "ash 7", "elm 3"))
    assert job.cells("Old value", "New value", sheet=1) == [(6, 7)]
    assert sum("charts/chart" in name for name in job.parts()) == 1
    assert_sound(job)
    with job.editing() as sheet:
        sheet.parent["Changes"]["K2"] = "too dear"
    assert "edited the sheet “Changes”" in job.refresh(goods("oak 8", "ash 7", "elm 3"))
    sheets = sheets_in(job.path)
    assert ("too dear" in sheets["Changes"][1], 8 in sheets["Changes 2"][1]) == (True, True)


def test_thumbnails_follow_their_rows(tmp_path):
    (tmp_path / "out").mkdir()
    for name, width in (("a", 30), ("b", 40), ("c", 50)):
        Image.new("RGB", (width, 20)).save(tmp_path / f"{name}.png")
    job = HandFedJob(tmp_path / "out" / "a.xlsx", (GOODS[0], Column("Photo", "./img", download=True)))
    job.set(thumbnails=True)
    job.refresh([("a", "a.png"), ("b", "b.png")], folder=tmp_path)
    add_notes(job, b="nice")
    job.refresh([("b", "b.png"), ("c", "c.png")], folder=tmp_path)
    images = openpyxl.load_workbook(job.path).active._images
    assert [(image.anchor._from.row, image.width) for image in images] == [(1, 40), (2, 50)]
    assert sum("media/" in name for name in job.parts()) == 2
    assert_sound(job)


def test_an_older_version_of_the_workbook_is_not_taken_for_corrections(job):
    add_notes(job, oak="buy")
    stale = job.path.read_bytes()
    job.refresh(goods("oak 6"))
    job.path.write_bytes(stale)
    job.refresh(goods("oak 7"))
    assert job.cells("Name", "Price", "Note") == [("oak", 7, "buy")]
    job.refresh(goods("oak 8"))
    job.path.write_bytes(stale)
    assert "older version" in job.refresh(goods("oak 9"))
    assert job.path.with_stem("a (kept)").read_bytes() == stale


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda sheet: sheet.merge_cells("D2:D3") or sheet.cell(2, 4, "both"), "cells are merged"),
        (lambda sheet: sheet.delete_rows(1), "no longer has its headings"),
        (lambda sheet: sheet.parent.create_sheet("Mine").parent.remove(sheet), "no sheet “Rows”"),
        (None, "cannot be read"),
    ],
)
def test_what_cannot_be_merged_is_kept_as_a_copy(job, edit, words):
    with job.editing() as sheet:
        edit and edit(sheet)
    if not edit:
        job.path.write_bytes(job.path.read_bytes()[:900])
    mine = job.path.read_bytes()
    assert words in job.refresh(goods("oak 6"))
    assert (job.cells("Name", "Price"), job.path.with_stem("a (kept)").read_bytes()) == ([("oak", 6)], mine)


@pytest.mark.filterwarnings("ignore:.*extension is not supported")
def test_a_workbook_with_excels_own_features(job, tmp_path):
    """Shared and structured formulas, rich text, a totals row, a pivot table, sparklines and a calc chain."""
    book = xlsxwriter.Workbook(tmp_path / "excel.xlsx")
    sheet, other = book.add_worksheet("Rows"), book.add_worksheet("Summary")
    columns = [{"header": "Name", "total_string": "Total"}, {"header": "Price", "total_function": "sum"}]
    columns += [
        {"header": "Link"},
        {"header": "Twice", "formula": "=Rows[[#This Row],[Price]]*2"},
        {"header": "Plus"},
    ]
    data = [[name, int(price[1]), link] for name, price, link in goods("oak 5", "ash 7", "elm 3")]
    options = {"name": "Rows", "columns": [*columns, {"header": "Note"}], "data": data, "total_row": True}
    sheet.add_table("A1:F5", options)
    sheet.write_column("E2", ["=B2+1", "=B3+1", "=B4+1"])
    sheet.write_rich_string("F3", "very ", book.add_format({"bold": True}), "good")
    sheet.data_validation("F2:F4", {"validate": "length", "criteria": "<", "value": 50})
    sheet.conditional_format("B2:B4", {"type": "data_bar", "data_bar_2010": True})
    other.add_sparkline("A2", {"range": "Rows!B2:B99"})
    other.write_formula("A1", "=SUM(Rows[Twice])")
    book.define_name("Prices", "=Rows[Price]")
    book.close()
    edits = {
        b",[Price])": b",Rows[Price])",
        b"<f>B2+1</f>": b'<f t="shared" ref="E2:E4" si="0">B2+1</f>',
        b"<f>B3+1</f>": b'<f t="shared" si="0"/>',
        b"<f>B4+1</f>": b'<f t="shared" si="0"/>',
    }
    relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    more = {
        "xl/calcChain.xml": "calcChain",
        "xl/pivotCache/pivotCacheDefinition1.xml": "pivotCacheDefinition",
    }
    with ZipFile(tmp_path / "excel.xlsx") as source, ZipFile(job.path, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for old, new in edits.items():
                content = content.replace(old, new)
            for part, kind in more.items() if name == "xl/_rels/workbook.xml.rels" else ():
                entry = f'<Relationship Id="{kind}" Type="{relationships}/{kind}" Target="{part[3:]}"/>'
                content = content.replace(b"</Rel", f"{entry}</Rel".encode())
                target.writestr(part, f"<{kind}/>")
            target.writestr(name, content)
    before = job.parts()

    job.refresh(goods("fir 1", "yew 2", "elm 3", "ash 8"))
    after = job.parts()
    assert before.keys() - after.keys() == {"xl/calcChain.xml"}
    for name in (
        "xl/worksheets/sheet2.xml",
        "xl/sharedStrings.xml",
        "xl/pivotCache/pivotCacheDefinition1.xml",
    ):
        assert after[name] == before[name]
    assert re.findall(rb'ref="(.*?)"', after["xl/tables/table1.xml"]) == [b"A1:F6", b"A1:F5"]
    assert re.findall(rb'sqref[=">]+([A-Z:\d]+)', after["xl/worksheets/sheet1.xml"]) == [
        b"B2:B5",
        b"F2:F5",
        b"B2:B5",
    ]
    assert_sound(job)
    sheets = recalculated(job.path, tmp_path)
    assert [(row[0], row[1], *row[3:]) for row in sheets["Rows"][1:]] == [
        ("fir", 1, 2, 2, None),
        ("yew", 2, 4, 3, None),
        ("elm", 3, 6, 4, None),
        ("ash", 8, 16, 9, "very good"),
        ("Total", 14, None, None, None),
    ]
    assert sheets["Summary"][0] == (28,)


def test_a_workbook_that_libreoffice_saved_has_no_false_corrections(tmp_path):
    (tmp_path / "out").mkdir()
    job = HandFedJob(tmp_path / "out" / "a.xlsx", (*GOODS, Column("At", type="date"), Column("Text")))
    job.recipe = job.recipe.but(watch=Watch(changes=True))
    texts = ["two\r\nlines", " a\x01b & <c> ", "_x0041_ 😀", "007"]

    def rows(price, minute, more):
        entries = goods(*(f"n{n} {price}" for n in range(len(texts))))
        return [
            (*row, f"2026-04-23 10:{minute}:07", text + more)
            for row, text in zip(entries, texts, strict=True)
        ]

    job.refresh(rows(5, 31, ""))
    with job.editing() as sheet:
        sheet["F1"], sheet["F2"], sheet["F3"] = "Twice", "=B2*2", "=B3*2"
        sheet.parent.create_sheet("Summary")["A1"] = "=SUM(Rows!B:B)"
    save_with_libreoffice(job.path, tmp_path)
    said = job.refresh(rows(6, 32, "!")[::-1])
    assert "corrected" not in said and "edited" not in said and "Ctrl+Shift+F9" in said
    assert [(price, at.minute, unescape(text)) for price, at, text in job.cells("Price", "At", "Text")] == [
        (6, 32, f"{text}!") for text in texts[::-1]
    ]
    assert job.cells("Twice") == [(f"=B{n}*2",) for n in range(2, 6)]
    assert_sound(job)


SHOP = st.dictionaries(st.sampled_from("abcdef"), ANY_TEXT, min_size=1)


@settings(max_examples=15, phases=[Phase.generate])
@given(st.lists(st.tuples(SHOP, st.sets(st.sampled_from("abcdef")), st.booleans()), min_size=2, max_size=4))
def test_every_note_is_on_its_row_however_the_site_and_the_order_change(tmp_path_factory, days):
    job = HandFedJob(
        tmp_path_factory.mktemp("notes") / "a.xlsx", (Column("Name"), Column("Text"), Column("Same"))
    )
    job.set(key=("Name",))
    noted = set()
    for shop, notes, sorts in days:
        job.refresh([(name, f"t{text}", "x") for name, text in shop.items()], accept=True)
        found = {name: (unescape(text), *rest[1:2]) for name, text, *rest in table_in(job.path)[1:]}
        assert found.keys() == shop.keys() | noted
        assert all(found[name][0] == f"t{text}" for name, text in shop.items())
        assert {name for name, row in found.items() if row[1:] == (f"on {name}",)} == noted
        noted |= notes & shop.keys()
        add_notes(job, **{name: f"on {name}" for name in noted})
        if sorts:
            with job.editing() as sheet:
                sort_rows(sheet, 0, reverse=True)
    assert_sound(job)


def test_times_whose_last_digits_another_program_changed_are_no_corrections(tmp_path):
    job = HandFedJob(tmp_path / "a.xlsx", (*GOODS, Column("At", type="date")))
    entries = goods(*(f"n{n} 5" for n in range(27)))

    def rows(minute):
        return [(*row, f"2026-04-23 10:{minute}:{second:02}") for second, row in enumerate(entries)]

    job.refresh(rows(31))
    with job.editing() as sheet:
        sheet["F1"] = "Note"
    assert "corrected" not in job.refresh(rows(32))
    assert {at.minute for (at,) in job.cells("At")} == {32}


def test_a_running_total_still_starts_in_the_first_row(job):
    job.refresh(goods("oak 5", "ash 8", "elm 3", "yew 2"))
    with job.editing() as sheet:
        sheet["D1"], sheet["D2"], sheet["E1"] = "So far", "=B2", "Step"
        for row in (3, 4, 5):
            sheet[f"D{row}"], sheet[f"E{row}"] = f"=D{row - 1}+B{row}", f"=B{row}-B{row - 1}"
    job.refresh(goods("fir 1", "oak 5", "ash 8", "elm 3", "yew 2"))
    assert job.cells("So far") == [("=B2",), *((f"=D{row - 1}+B{row}",) for row in range(3, 7))]
    assert job.cells("Name", "Step")[:2] == [("fir", None), ("oak", "=B3-B2")]


@pytest.mark.parametrize(
    ("formula", "names"), [("=Rows!$B$3*2", "fir ash oak elm"), ("=Rows!B2+Rows!B3", "fir oak ash elm")]
)
def test_a_row_that_another_sheet_picks_out_keeps_its_place(job, formula, names):
    with job.editing() as sheet:
        sheet.parent.create_sheet("Mine")["A1"] = formula
    job.refresh(goods("fir 1", "oak 5", "ash 8", "elm 3"))
    assert [name for (name,) in job.cells("Name")] == names.split()


@pytest.mark.parametrize("where", ["beside", "filled down", "name"])
def test_a_row_that_its_own_sheet_or_a_name_picks_out_keeps_its_place(job, where):
    with job.editing() as sheet:
        if where == "name":
            sheet.parent.defined_names["Base"] = DefinedName("Base", attr_text="Rows!$B$3")
        elif where == "beside":
            sheet["G1"] = "=B3"
        else:
            sheet["D1"], sheet["D2"], sheet["D3"], sheet["D4"] = "Index", *(f"=B{n}/$B$3" for n in (2, 3, 4))
    job.refresh(goods("fir 1", "oak 5", "ash 8", "elm 3"))
    assert job.cells("Name") == [("fir",), ("ash",), ("oak",), ("elm",)]
