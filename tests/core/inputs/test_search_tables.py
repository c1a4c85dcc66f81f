import datetime

import openpyxl
import pytest

from pagepluck.core.errors import AddressError
from pagepluck.core.inputs.search_tables import keywords_in, read_searches

INPUTS = [["Trade", "txtWhat"], ["County"]]


def read_keywords(*arguments):
    return keywords_in(read_searches(*arguments))


@pytest.mark.parametrize(
    "text",
    [
        'Trade,County\n"Pen, ink",Kent\nPrinter,\n',
        "To call;;\n;;\nNote;COUNTY:;txtWhat\na;Kent ;Pen, ink\n;;\nb;;Printer\nc;Kent;Pen, ink\n",
        "\ufeffTrade\tCounty\r\nPen, ink\tKent\r\nPrinter\r\n",
    ],
)
def test_columns_are_found_by_their_headings(tmp_path, text):
    (tmp_path / "s.csv").write_text(text, encoding="utf-8")
    assert read_keywords(tmp_path / "s.csv", INPUTS) == [("Pen, ink", "Kent"), ("Printer", "")]


def test_a_missing_column_is_named(tmp_path):
    (tmp_path / "s.csv").write_text("Trade,Town\nPrinter,Deal\n")
    with pytest.raises(AddressError, match='no column headed "County"'):
        read_keywords(tmp_path / "s.csv", INPUTS)


def test_cells_are_read_as_the_spreadsheet_shows_them(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    book.active.append(["Notes"])
    for row in (["Trade", "County"], ["Printer", 1234], [None, datetime.date(2026, 1, 5)]):
        sheet.append(row)
    sheet.merge_cells("A2:A3")
    sheet["B2"].number_format = "00000"
    book.save(tmp_path / "s.xlsx")
    assert read_keywords(tmp_path / "s.xlsx", INPUTS) == [("Printer", "01234"), ("Printer", "2026-01-05")]


@pytest.mark.parametrize(
    "text",
    [
        "No.,Product\n1,tea\n2,ink\n",
        "Nr;Gesuchte Ware\n1;tea\n2;ink\n",
        "1,tea\n2,ink\n",
        "关键词\ntea\nink\n",
        "序号,搜索关键字,备注\n1,tea,a\n2,ink,b\n",
        "To buy\n\nSupplier,Item,Amount\nAnn,tea,5\nBob,ink,2\n",
    ],
)
def test_neither_a_heading_nor_a_row_number_is_searched_for(tmp_path, text):
    (tmp_path / "s.csv").write_text(text, encoding="utf-8")
    assert read_keywords(tmp_path / "s.csv") == ["tea", "ink"]


def test_a_table_with_several_likely_columns_is_not_guessed_at(tmp_path):
    (tmp_path / "s.csv").write_text("No.,Town,Trade\n1,Deal,Printer\n2,Rye,Baker\n")
    with pytest.raises(AddressError, match="Town, Trade"):
        read_keywords(tmp_path / "s.csv")
    assert read_keywords(tmp_path / "s.csv", [()], "trade") == ["Printer", "Baker"]
