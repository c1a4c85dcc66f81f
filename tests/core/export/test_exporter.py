import csv
import errno
import json
import os
import re
import subprocess
import sys
from datetime import datetime
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given, settings, strategies as st

from pagepluck.core.errors import OutputError, RecipeError
from pagepluck.core.export.exporter import check_output, save
from pagepluck.core.export.file_or_database import public_name
from pagepluck.core.export.table_types import RowOrigin
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.output_settings import Filter, Output
from sites.tables import ANY_TEXT, table_of

BOOKS = {"Title": "text", "Price": "number", "Day": "date"}
ROWS = [
    ("Emma", "£1,234.50", "23/04/2026"),
    ("Dune", "Sold out", "03/04/2026 10:30"),
    ("Emma", "£5.00", None),
    (None, "£5.00", None),
    (None, None, None),
]
FILES = [".xlsx", ".csv", ".json", ".jsonl"]


def records(path):
    lines = path.read_text(encoding="utf-8").splitlines() if path.suffix == ".jsonl" else None
    return json.loads(f"[{','.join(lines)}]" if lines else path.read_bytes(), parse_float=Decimal)


def csv_rows(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter=separator))


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
def test_json_holds_exact_values(tmp_path, suffix):
    rows = [*ROWS[:2], ("a\ud800", "1234567890123456789.10", None)]
    saved = save(table_of(BOOKS, rows), tmp_path / f"a{suffix}")
    assert records(saved.paths[0]) == [
        {"Title": "Emma", "Price": Decimal("1234.50"), "Day": "2026-04-23"},
        {"Title": "Dune", "Price": "Sold out", "Day": "2026-04-03T10:30:00"},
        {"Title": "a\ud800", "Price": Decimal("1234567890123456789.10"), "Day": None},
    ]
    assert saved.notes == ('Column "Price": 1 kept as text, not being a number, such as "Sold out".',)


@settings(max_examples=40)
@given(ANY_TEXT, st.lists(ANY_TEXT, min_size=1, max_size=8))
def test_any_text_comes_back_from_json_and_csv(tmp_path_factory, name, texts):
    folder, table = tmp_path_factory.mktemp("text"), table_of({name: "text"}, [(text,) for text in texts])
    for suffix in (".json", ".jsonl"):
        assert records(save(table, folder / f"a{suffix}").paths[0]) == [{name: text} for text in texts]
    cells = csv_rows(save(table, folder / "a.csv", Output(separator=",")).paths[0])
    for (cell,), text in zip(cells, [name, *texts], strict=True):
        cell = re.sub("(?<=[;\r\n])'+", "", cell)
        text = re.sub("(?<=[;\r\n])'+", "", text)
        assert cell == text or (cell == f"'{text}" and (text[0].isspace() or text[0] in "=+-@＝＋－＠"))
        assert cell[0] not in "=+@\t\r"


def test_no_text_in_a_csv_is_a_formula(tmp_path):
    texts = ["=1+1", "+1", "-1+A1", "@SUM(1)", " =1", "-", "-5.5", "$12.50"]
    saved = save(table_of({"=a": "text"}, [(text,) for text in texts]), tmp_path / "a.csv")
    assert [cell for (cell,) in csv_rows(saved.paths[0])] == [
        "'=a",
        *(f"'{t}" for t in texts[:5]),
        *texts[5:],
    ]
    assert saved.paths[0].read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(("ours", "theirs"), [",;", ";,"])
def test_no_text_is_a_formula_to_an_excel_that_splits_at_the_other_separator(tmp_path, ours, theirs):
    risky = [f"x{theirs}=1+1", f'x{theirs}"=1+1"{theirs}', "x\n=1+1", f"x{theirs}+SUM(1){theirs}"]
    harmless = [f"12{theirs}-", f"a{theirs} b", "List:\n- one (big)"]
    rows = [(text, text) for text in (*risky, *harmless)]
    save(table_of({"A": "text", "B": "text"}, rows), tmp_path / "a.csv", Output(separator=ours))
    misread = [cell for row in csv_rows(tmp_path / "a.csv", theirs) for cell in row]
    assert not [cell for cell in misread if cell.startswith(("=", "+"))]
    read = csv_rows(tmp_path / "a.csv", ours)[1:]
    assert [tuple(cell.replace("'", "") for cell in row) for row in read] == rows
    assert read[0][0] == risky[0]
    assert [second for _, second in read[len(risky) :]] == harmless


def test_a_csv_suits_a_computer_with_decimal_commas(tmp_path, monkeypatch):
    monkeypatch.setattr("locale.localeconv", lambda: {"decimal_point": ","})
    save(table_of(BOOKS, ROWS), tmp_path / "a.csv")
    assert csv_rows(tmp_path / "a.csv", ";")[1] == ["Emma", "1234,50", "2026-04-23"]


def test_the_last_row_decides_how_the_first_is_read(tmp_path):
    rows = [("a", "1.234", "03/04/2026")] * 2500 + [("z", "2.5", "04/13/2026")]
    save(table_of(BOOKS, rows), tmp_path / "a.jsonl")
    assert records(tmp_path / "a.jsonl")[0] == {"Title": "a", "Price": Decimal("1.234"), "Day": "2026-03-04"}


def test_extra_columns_say_where_and_when(tmp_path):
    origin = RowOrigin("https://shop.example/?page=2", 2, datetime(2026, 4, 3, 10, 30).timestamp() + 0.5)
    table = table_of({"Page number": "text"}, [("vii",)], origins=lambda: iter([origin]))
    save(table, tmp_path / "a.json", Output(extra=("address", "page", "time")))
    assert records(tmp_path / "a.json") == [
        {
            "Page number": "vii",
            "Source address": origin.address,
            "Page number 2": 2,
            "Collected at": "2026-04-03T10:30:00",
        }
    ]


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        (Output(), [0, 1, 2, 3, 4]),
        (Output(unique=("Title",)), [0, 1, 3, 4]),
        (Output(unique=("Price", "Day")), [0, 1, 2, 4]),
        (Output(filters=(Filter("Title", "contains", "MM"),)), [0, 2]),
        (Output(filters=(Filter("Title", "lacks", "mm"), Filter("Price", "filled"))), [1, 3]),
        (Output(filters=(Filter("Price", "is", "5"),)), [2, 3]),
        (Output(filters=(Filter("Price", "is not", "sold out"), Filter("Day", "empty"))), [2, 3, 4]),
        (Output(filters=(Filter("Price", "at least", "1,000"),)), [0]),
        (Output(filters=(Filter("Price", "at most", 5.125),), unique=("Title",)), [2, 3]),
        (Output(filters=(Filter("Day", "at most", "2026-04-03"),)), [1]),
    ],
)
def test_filters_and_repeats(tmp_path, options, kept):
    everything = records(save(table_of(BOOKS, ROWS), tmp_path / "all.json").paths[0])
    saved = save(table_of(BOOKS, ROWS), tmp_path / "a.json", options)
    assert records(saved.paths[0]) == [everything[place] for place in kept]
    left_out = [int(note.rstrip(".").split()[-1]) for note in saved.notes if "left out" in note]
    assert saved.rows == len(kept) == len(ROWS) - sum(left_out)


@pytest.mark.parametrize("value", [20, "20", "20%", "20 %", 0.2])
@pytest.mark.parametrize(("test", "kept"), [("at least", 3), ("at most", 2), ("is", 1)])
def test_a_percentage_is_the_same_with_and_without_its_sign(tmp_path, test, value, kept):
    table = table_of((Column("Off", type="number"),), [("7%",), ("20%",), ("35%",), ("150%",)])
    assert save(table, tmp_path / "a.json", Output(filters=(Filter("Off", test, value),))).rows == kept


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (Output(unique=("Name",)), "Choose from: Title, Price, Day"),
        (Output(filters=(Filter("Title", "at least", 1),)), "needs a number or a date"),
        (Output(filters=(Filter("Day", "at least", "soon"),)), "Write it like 2026"),
    ],
)
def test_wrong_options_are_refused_before_a_run(tmp_path, options, words):
    with pytest.raises(RecipeError, match=words):
        check_output(tmp_path / "a.csv", options, table_of(BOOKS, []).columns)


def test_files_roll_over_with_their_header(tmp_path):
    (tmp_path / "a-4.csv").write_text("old")
    saved = save(table_of(BOOKS, ROWS), tmp_path / "a.csv", Output(split_rows=2, separator=","))
    assert [path.name for path in saved.paths] == ["a.csv", "a-2.csv", "a-3.csv"]
    assert [[row[0] for row in csv_rows(path)] for path in saved.paths[:2]] == [
        ["Title", "Emma", "Dune"],
        ["Title", "Emma", ""],
    ]
    assert "left from before: 1" in saved.notes[-1]
    saved = save(table_of(BOOKS, ROWS), tmp_path / "a.xlsx", Output(split_rows=4, split_into="files"))
    assert [openpyxl.load_workbook(path).sheetnames for path in saved.paths] == [["Rows"], ["Rows"]]


@pytest.fixture(params=FILES)
def old(request, tmp_path):
    path = tmp_path / f"old{request.param}"
    path.write_text("old")
    yield path
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_no_rows_leave_the_old_file(old):
    assert save(table_of(BOOKS, []), old).paths == ()


def test_a_file_that_excel_has_locked_is_left_and_explained(old, monkeypatch):
    def locked(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(OutputError, match="open in Excel"):
        save(table_of(BOOKS, ROWS), old)


def test_a_full_disk_leaves_the_old_file(old):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, limits[1]))
    try:
        with pytest.raises(OutputError, match="Free some space"):
            save(table_of(BOOKS, ROWS * 200), old)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a.xls", "End it in .xlsx"),
        ("no/a.csv", "does not exist"),
        ("folder.csv", "directory"),
        ("a" * 300 + ".csv", "Choose another folder or name" if os.name == "nt" else "too long"),
        pytest.param(
            "a?.csv",
            "Choose another folder or name",
            marks=pytest.mark.skipif(os.name != "nt", reason="Only Windows forbids the sign."),
        ),
    ],
    ids=["kind", "folder", "taken", "long", "sign"],
)
def test_an_unusable_name_is_refused(tmp_path, name, words):
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(OutputError, match=words):
        check_output(tmp_path / name)


@pytest.mark.parametrize(
    ("address", "public"),
    [
        ("mysql://anna:a@b/c:d@db.example:3306/shop", "mysql://anna@db.example:3306/shop"),
        ("redis://:secret@db.example/0", "redis://db.example/0"),
        (
            "postgresql://db.example:5432/shop?password=se@cret&user=anna",
            "postgresql://db.example:5432/shop?user=anna",
        ),
        (
            "postgresql://db.example:5432/shop?user=anna@work",
            "postgresql://db.example:5432/shop?user=anna@work",
        ),
        ("mysql://anna@db.example:3306/shop", "mysql://anna@db.example:3306/shop"),
    ],
)
def test_a_public_name_has_no_password(address, public):
    assert public_name(address) == public


def test_saving_plain_text_loads_nothing_heavy(tmp_path):
    script = (
        "import sys; from pagepluck.core.export.exporter import Column, Table, save;"
        "save(Table([Column('a')], lambda: iter([('b',)])), sys.argv[1]); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, tmp_path / "a.csv"], text=True).split()
    assert not {"xlsxwriter", "sqlalchemy", "babel", "price_parser", "PIL", "requests"} & set(loaded)


def test_the_whole_run_decides_a_guessed_type_and_the_summary_says_so(tmp_path):
    kinds = {"Area": "number", "Fee": "text", "Rent": "number"}
    columns = [Column(name, ".", type=kind, guessed=kind) for name, kind in kinds.items()]
    rows = [("10115", "n/a", "$950"), ("80331", "$5.00", "$900"), ("01067", "$6.00", "$900 - $1,200")]
    saved = save(table_of(columns, rows), tmp_path / "a.xlsx")
    assert list(openpyxl.load_workbook(tmp_path / "a.xlsx").active.values)[2] == ("80331", 5, 900)
    assert 'Column "Area" is saved as text, because of values such as "01067".' in saved.notes
    assert 'Column "Rent": 1 kept as text, not being a number, such as "$900 - $1,200".' in saved.notes
