import csv
from datetime import datetime
from urllib.parse import unquote

import openpyxl
import psutil
import pytest
from hypothesis import given, settings, strategies as st
from openpyxl.utils.escape import unescape
from PIL import Image

from pagepluck.core.errors import OutputError
from pagepluck.core.export.exporter import save
from pagepluck.core.export.table_types import FailedPage
from pagepluck.core.export.xlsx import cell_encoder, writer
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.output_settings import Output
from sites.programs import libreoffice_convert
from sites.tables import ANY_TEXT, table_of

PRICES = ["£1,234.50", "1.234,50 €", "1 234,5", "12%", "(45.00)", "1.2万", "Sold out"]


@pytest.fixture
def saved(tmp_path):
    def save_and_open(columns, rows, output=None, **more):
        result = save(table_of(columns, rows, **more), tmp_path / "a.xlsx", output or Output())
        return openpyxl.load_workbook(tmp_path / "a.xlsx"), " ".join(result.notes)

    return save_and_open


def column_of(book, letter="A"):
    return book.active[letter][1:]


def test_the_rows_are_a_table_whose_header_is_bold_frozen_and_filters(saved):
    """The table rests on XlsxWriter's undocumented `tables`."""
    sheet = saved({"Title": "text", "N": "number"}, [("A long title of a book", "1"), ("绿茶" * 10, "2")])[
        0
    ].active
    assert (sheet["A1"].font.b, sheet.freeze_panes, sheet.tables["Rows"].autoFilter.ref) == (
        True,
        "A2",
        "A1:B3",
    )
    assert sheet.column_dimensions["A"].width > 40 > 10 > sheet.column_dimensions["B"].width


def test_numbers_keep_their_currency_as_the_format(saved):
    cells = column_of(saved({"Price": "number"}, [(price,) for price in PRICES])[0])
    assert [cell.value for cell in cells] == [1234.5, 1234.5, 1234.5, 0.12, -45, 12000, "Sold out"]
    formats = ['"£"#,##0.00', '#,##0.00" €"', "0.00", "0%", "0.00", "0.00", "General"]
    assert [cell.number_format for cell in cells] == formats


def test_what_excel_would_change_stays_text(saved):
    rows = [
        ("110105199003074518", "1899-12-31"),
        ("1" + "0" * 17, "2026-04-03T10:00+02:00"),
        (None, "1900-03-01"),
    ]
    book, notes = saved({"N": "number", "D": "date"}, rows)
    assert list(book.active.values)[1:] == [
        rows[0],
        (1e17, datetime(2026, 4, 3, 8)),
        (None, datetime(1900, 3, 1)),
    ]
    assert "kept as text: 2" in notes


def test_text_is_never_a_formula_a_link_or_a_number(saved):
    texts = ["=1+1", "{=1}", "+1", "-1", "@a", "00123", "1-2", "http://shop.example/", "<r>a</r>"]
    cells = column_of(saved({"Text": "text"}, [(text,) for text in [*texts, "a\ud800"]])[0])
    assert [(c.value, c.data_type, c.hyperlink) for c in cells] == [
        (t, "s", None) for t in [*texts, "a\ufffd"]
    ]


@settings(max_examples=30)
@given(ANY_TEXT, st.lists(ANY_TEXT, min_size=1, max_size=20), st.sampled_from(["text", "link"]))
def test_any_text_comes_back(tmp_path_factory, name, texts, kind):
    path = tmp_path_factory.mktemp("text") / "a.xlsx"
    save(table_of({name: kind}, [(text,) for text in texts]), path)
    assert [unescape(cell) for (cell,) in openpyxl.load_workbook(path).active.values] == [name, *texts]


def test_a_long_text_goes_on_in_the_next_columns(saved):
    text = "ab" + "😀" * 40_000
    book, notes = saved({"Text": "text", "After": "text"}, [("short", "a"), (text, "b")])
    header, short, long = book.active.values
    assert header == ("Text", "Text (continued)", "Text (continued) 2", "After")
    assert (short, "".join(long[:3]), long[3]) == (("short", None, None, "a"), text, "b")
    assert all(len(piece.encode("utf-16-le")) <= 2 * 32_767 for piece in long)
    assert "next column: 1" in notes


@pytest.mark.parametrize(("length", "columns"), [(32_767, 1), (32_768, 2), (65_533, 2), (65_535, 3)])
def test_a_text_at_the_cells_limit_is_whole(saved, length, columns):
    _, row = saved({"Text": "text", "After": "text"}, [("a" * length, "b")])[0].active.values
    assert (len(row) - 1, "".join(row)) == (columns, "a" * length + "b")


@pytest.mark.parametrize(
    "column", [Column("A", type="link"), Column("A", take="link"), Column("A", take="image")]
)
def test_only_web_addresses_become_links(saved, column):
    texts = ["https://shop.example/a?b=1&c=é", "mailto:a@shop.example", "javascript:go()", "external:a.exe"]
    texts += ["file:///etc/hosts", "https://shop.example/" + "a" * 2100, "https://shop.example/" + "[" * 900]
    cells = column_of(saved([column], [(text,) for text in texts])[0])
    assert [cell.value for cell in cells] == texts
    assert [cell.hyperlink and cell.hyperlink.target for cell in cells] == [*texts[:2], *[None] * 5]


def test_only_a_valid_address_is_linked(saved):
    targets = {
        "https://www.müller.example/ü": "https://www.xn--mller-kva.example/ü",
        "mailto:a@müller.example": "mailto:a@xn--mller-kva.example",
        "http://firm.example:8080/a b%20c/50%": "http://firm.example:8080/a%20b%20c/50%25",
        "https://archive.example/2020/http://firm.example/": "https://archive.example/2020/http://firm.example/",
    }
    hosts = ["%20www.firm.example", " firm.example", "", "firm..example", "a.examplehttp://b.example"]
    hosts += ["a.example,b.example", "a.example/ http://b.example", "a.example/;http://b.example", "a:99999"]
    hosts += ["http://a.example", "a.example:port", "[a", "a\\b", "a@b@c", "\u202e.example"]
    texts = [*targets, *(f"http://{host}" for host in hosts), "mailto:a@b@c", "mailto:a(at)b.example"]
    cells = column_of(saved({"Link": "link"}, list(zip(texts)))[0])
    assert [cell.value for cell in cells] == texts
    assert {cell.value: cell.hyperlink.target for cell in cells if cell.hyperlink} == targets


@pytest.mark.parametrize("name", ["Tender #12.pdf", "50%20off.pdf"])
def test_a_files_link_names_the_whole_file(saved, tmp_path, name):
    (tmp_path / name).touch()
    (cell,) = column_of(saved([Column("File", download=True)], [(name,)], folder=tmp_path)[0])
    assert (unquote(cell.hyperlink.target), cell.hyperlink.location) == (name, None)


def test_a_finished_sheet_holds_no_file_open(tmp_path):
    """This rests on XlsxWriter's undocumented `fh` and `_opt_close`, and fails if they change."""
    counts = []

    def count_open_files(_):
        counts.append(len(psutil.Process().open_files()))

    count_open_files(None)
    table = table_of({"T": "text"}, list(zip("abcdefghij")), add_sheets=count_open_files)
    save(table, tmp_path / "a.xlsx", Output(split_rows=1))
    assert counts[1] - counts[0] < 5
    assert [sheet["A2"].value for sheet in openpyxl.load_workbook(tmp_path / "a.xlsx")] == list("abcdefghij")


def test_links_past_the_limit_stay_as_text(saved, monkeypatch):
    monkeypatch.setattr(cell_encoder, "MOST_LINKS", 2)
    book, notes = saved({"Link": "link"}, [(f"https://shop.example/{n}",) for n in range(3)])
    assert [(cell.value[-1], bool(cell.hyperlink)) for cell in column_of(book)] == [
        ("0", True),
        ("1", True),
        ("2", False),
    ]
    assert "kept as text: 1" in notes


@pytest.mark.parametrize("size", [2, None, 5])
def test_sheets_roll_over_with_their_header_before_the_failures(saved, monkeypatch, size):
    monkeypatch.setattr(writer, "SHEET_ROWS", 3 if size == 2 else 2)
    failures = [FailedPage("https://shop.example/3", "=404")]
    book, _ = saved({"T": "text"}, list(zip("abcd")), Output(split_rows=size), failures=failures)
    assert {sheet.title: list(sheet.values) for sheet in book} == {
        "Rows": list(zip("Tab")),
        "Rows 2": list(zip("Tcd")),
        "Failed pages": [("Address", "Reason"), *failures],
    }


def test_too_many_sheets_or_columns_are_refused(saved, monkeypatch):
    monkeypatch.setattr(writer, "MOST_SHEETS", 2)
    with pytest.raises(OutputError, match="Allow more rows"):
        saved({"T": "text"}, list(zip("abc")), Output(split_rows=1))
    with pytest.raises(OutputError, match="column 16,385"):
        saved({str(n): "text" for n in range(16_385)}, [("a",) * 16_385])


def test_downloaded_pictures_get_links_and_thumbnails(saved, tmp_path):
    folder = tmp_path / "a_files"
    folder.mkdir()
    Image.new("RGBA", (800, 400), "red").save(folder / "cover.webp")
    (folder / "notes.pdf").write_text("no picture")
    names = [
        "a_files/cover.webp",
        "a_files/notes.pdf",
        "https://shop.example/failed.png",
        "../../../../etc/hosts",
    ]
    columns = [Column("Cover", take="image", download=True), Column("After")]
    book, notes = saved(columns, [(name, "x") for name in names], Output(thumbnails=True), folder=tmp_path)
    assert list(book.active.values) == [
        ("Cover", "Cover (picture)", "After"),
        *((n, None, "x") for n in names),
    ]
    assert [cell.hyperlink and cell.hyperlink.target.replace("\\", "/") for cell in column_of(book)] == [
        *names[:3],
        None,
    ]
    (picture,) = book.active._images
    assert (picture.width, picture.height, picture.anchor._from.row, picture.anchor._from.col) == (
        96,
        48,
        1,
        1,
    )
    assert "no thumbnail: 1" in notes


def test_a_drawing_gets_a_thumbnail_that_shows_no_local_file(saved, tmp_path):
    Image.new("RGB", (10, 10), "red").save(tmp_path / "private.png")
    shapes = f'<rect width="9" height="9" fill="blue"/><image href="{tmp_path}/private.png"/>'
    (tmp_path / "a.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{shapes}</svg>'
    )
    (tmp_path / "b.svg").write_text("<svg")
    rows = [("a.svg",), ("b.svg",)]
    book, _ = saved([Column("Logo", download=True)], rows, Output(thumbnails=True), folder=tmp_path)
    (picture,) = book.active._images
    assert Image.open(picture.ref).getpixel((40, 40)) == pytest.approx((0, 0, 255), abs=5)


def test_libreoffice_opens_the_workbook_and_sums_its_prices(tmp_path):
    texts = ["=1+1", "a\x01b", "00123", "绿茶 😀", "two\nlines", "_x0041_x0042_", "x" * 40_000]
    save(
        table_of({"Price": "number", "Text": "text"}, list(zip(PRICES, texts, strict=True))),
        tmp_path / "a.xlsx",
    )
    libreoffice_convert(tmp_path / "a.xlsx", "csv:Text - txt - csv (StarCalc):44,34,76", tmp_path)
    with (tmp_path / "a.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    assert [row[0] for row in rows] == [
        "£1,234.50",
        "1,234.50 €",
        "1234.50",
        "12%",
        "-45.00",
        "12000.00",
        "Sold out",
    ]
    assert [row[1] + row[2] for row in rows] == texts
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    book.active["A9"] = "=SUM(A2:A8)"
    book.active.delete_cols(2, 2)
    book.save(tmp_path / "sum.xlsx")
    libreoffice_convert(tmp_path / "sum.xlsx", "xlsx", tmp_path / "out")
    total = openpyxl.load_workbook(tmp_path / "out" / "sum.xlsx", data_only=True).active["A9"].value
    assert total == pytest.approx(3 * 1234.5 + 0.12 - 45 + 12_000)
