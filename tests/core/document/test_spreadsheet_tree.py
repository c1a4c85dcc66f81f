import csv
import datetime
import io
import pickle
from decimal import Decimal

import pytest
import xlsxwriter
from hypothesis import given, strategies as st

from pagepluck.core import Column, Page, Recipe, RegexRows, run, suggest
from pagepluck.core.document.display_copy import display_html
from pagepluck.core.errors import PageError
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch
from sites.saved import table_in
from sites.server import Reply, Site

URL = "http://127.0.0.1/prices.csv"
ROWS = [
    {"Name": "Tea, grün", "Code": "007", "Price": Decimal("1.50")},
    {"Name": 'Ink "Noir"', "Code": "012", "Price": Decimal("20.25")},
]
CLEAN = 'Name,Code,Price\n"Tea, grün",007,1.50\n"Ink ""Noir""",012,20.25\n'


def read(data, url=URL, kind=None):
    page = Page.from_bytes(data, url, kind)
    return suggest(page)[0].extract(page)


def workbook(*sheets):
    with xlsxwriter.Workbook(data := io.BytesIO(), {"default_date_format": "dd.mm.yyyy"}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 1, row)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        f"```csv\n{CLEAN}Total,,21.75\n```\n",
        'Name;Code;Price\r\nTea, grün;007;1,50\r\n"Ink ""Noir""";012;20,25\r\n',
        'Name\tCode\tPrice\rTea, grün\t007\t1.50\r"Ink ""Noir"""\t012\t20.25',
        'sep=|\nName|Code|Price\nTea, grün|007|1.50\n\n||\n"Ink ""Noir"""|012|20.25\n',
        f"Price list, spring\nExported:,2026-01-05\n\n{CLEAN}\nSource: our own count\n",
        'Prices,,,\n,Name,Code,Price\n,"Tea, grün",007,1.50\n,Name,Code,Price\n,"Ink ""Noir""",012,20.25\n',
    ],
)
def test_separators_encodings_and_titles_give_the_same_table(text, encoding):
    assert read(text.encode(encoding)) == ROWS


@pytest.mark.parametrize(
    "kind", ["text/csv", "application/vnd.ms-excel", "text/plain", "application/octet-stream"]
)
def test_a_table_is_known_by_its_type_or_its_even_columns(kind):
    assert read((CLEAN + "Pen,013,3.00\n").encode(), "http://127.0.0.1/export", kind)[:2] == ROWS


@pytest.mark.parametrize(
    ("text", "url"),
    [("<html><p>Not found, sorry", URL), ("One, two.\nThree.\nFour, five, six.\nSeven.", URL[:-3] + "txt")],
)
def test_a_page_or_prose_is_no_table(text, url):
    assert not Page.from_bytes(text.encode(), url).is_table_file


def test_a_file_with_no_headings_keeps_its_first_row():
    assert read(b"Tea,1.5\nInk,2\n")[0] == {"Column 1": "Tea", "Column 2": Decimal("1.5")}
    assert list(read(b"Country,2024,2025\nChad,1,2\nPeru,3,4\n")[0]) == ["Country", "2024", "2025"]


def test_a_quote_that_is_never_closed_is_told():
    with pytest.raises(PageError, match="Line 2 "):
        read(b'Name,Price\n"Tea,1\nInk,2\nPen,3\n')


def test_a_workbook_keeps_its_types_and_sheets_with_the_same_headings_go_together():
    day = datetime.date(2026, 1, 2)
    first = [["Sales"], [], ["Name", "Price", "Day"], ["Tea", 1.234, day], ["Ink", 0.1 + 0.2, day]]
    data = workbook(first, [["Notes", "By"], ["a", "b"]], [["day", "PRICE", "Name"], [day, 1500, "Pen"]])
    rows = [tuple(row.values()) for row in read(data, "http://127.0.0.1/get")]
    assert rows == [("Tea", Decimal("1.234"), day), ("Ink", Decimal("0.3"), day), ("Pen", 1500, day)]
    page = pickle.loads(pickle.dumps(Page.from_bytes(data, URL)))
    assert len(suggest(page)) == 2 and ">Tea</td>" in display_html(page, lambda _: None)
    with pytest.raises(PageError, match="damaged"):
        read(data[:-200], URL[:-3] + "xlsx")


def test_a_regex_still_reads_the_files_own_text():
    recipe = Recipe(rows=RegexRows(r",(0\d+),"), columns=(Column("Code", group=1),))
    assert recipe.extract(Page.from_bytes(CLEAN.encode(), URL)) == [{"Code": "007"}, {"Code": "012"}]


@given(
    st.lists(st.lists(st.text('ab,;"|\t <&é', max_size=6), min_size=3, max_size=3), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
)
def test_what_a_csv_writer_wrote_is_read_back(rows, separator):
    rows = [[f"x{cell}x" for cell in row] for row in rows]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([["A", "B", "C"], *rows])
    page = Page.from_bytes(text.getvalue().encode(), URL, "text/csv; charset=utf-8")
    assert [[cell.text for cell in row] for row in page.xpath("//tbody/tr")] == rows


def test_linked_files_combine_by_their_headings(tmp_path):
    named = {"Content-Disposition": 'attachment; filename="march.csv"'}
    routes = {
        "/": "".join(f"<li><a href={link}>{link}</a>" for link in ("a.csv", "b.xlsx", "get")),
        "/a.csv": Reply("Name,Price\nTea,1.5\n", content_type="text/csv"),
        "/b.xlsx": Reply(workbook([["price", "Name"], [2, "Ink"]]), content_type="application/zip"),
        "/get": Reply("March\n\nNAME;Price:\nPen;3\n", headers=named),
    }
    table = suggest(Page.from_bytes(routes["/a.csv"].body.encode(), URL))[0]
    below = Level(link="a", rows=table.rows, columns=table.columns)
    with Site(routes) as site:
        recipe = Recipe(start=(site.url(),), rows="//li", follow=below, fetch=Fetch(delay=0))
        assert run(recipe, tmp_path / "all.xlsx").complete
    assert table_in(tmp_path / "all.xlsx") == [("Name", "Price"), ("Tea", 1.5), ("Ink", 2), ("Pen", 3)]
