import tracemalloc

import pytest
import xlsxwriter

from pagepluck.core import Page
from pagepluck.core.errors import AddressError
from pagepluck.core.inputs.address_lists import (
    iter_addresses,
    page_address_table,
    parse_address_table,
    parse_pasted_addresses,
    read_address_table,
    read_addresses,
)
from pagepluck.core.inputs.search_tables import keywords_in, read_searches

A, B = "https://shop.example/a?ids=1,2;3", "https://shop.example/bücher"


def read_keywords(*arguments):
    return keywords_in(read_searches(*arguments))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        f"My addresses\r\n\r\n  {A} \r\nshop.example/bücher\r\n{A}\r\n",
        f"# to do\n1. {A}\n- {B}",
        f'Name,URL\n"Smith, A.","{A}"\nb.example,{B}\n',
        f'sep=;\nExport of 1.2.2026\n\nPrice;Picture;Link\n1,5;https://cdn.example/1;"{A}"\n2;;{B}\n',
        f"{A}\tann@shop.example\n{B}\t12.50\n",
        f"{A}, {B}",
    ],
)
def test_each_real_address_once(tmp_path, text, encoding):
    (tmp_path / "list.csv").write_bytes(text.encode(encoding))
    assert read_addresses(tmp_path / "list.csv") == [A, B]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("line", ["{}\r\n", '"{}","a"\r\n'])
def test_a_long_list_is_never_held_whole_and_its_last_line_may_tell_the_encoding(tmp_path, line, encoding):
    addresses = [*(f"https://shop.example/{number:0200}" for number in range(20_000)), B]
    (tmp_path / "list.csv").write_bytes("".join(map(line.format, addresses)).encode(encoding))
    tracemalloc.start()
    same = all(
        read == given for read, given in zip(iter_addresses(tmp_path / "list.csv"), addresses, strict=True)
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert same and peak < 2_500_000


def test_a_stray_quote_in_a_table_takes_no_rows(tmp_path):
    text = f'Name,URL\nTea,"{A}"\n"Smith, A." ,{B}\n"Open,https://shop.example/3\nx,https://shop.example/4\n'
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    assert read_addresses(tmp_path / "list.csv") == [A, B, "https://shop.example/3", "https://shop.example/4"]


def test_a_workbook_with_links_behind_words(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "list.xlsx") as book:
        book.add_worksheet("Notes").write("A1", "See the next sheet")
        sheet = book.add_worksheet()
        sheet.write_row("B3", ["Number", "Product"])
        sheet.write_column("B4", [1, 2, 3])
        sheet.write_url("C4", A, string="First")
        sheet.write_formula("C5", f'=HYPERLINK("{B}","Second")', value="Second")
        sheet.write_formula("C6", '="shop.example/"&B6', value="shop.example/3")
    assert read_addresses(tmp_path / "list.xlsx") == [A, B, "https://shop.example/3"]


def test_files_are_found_beside_their_list(tmp_path):
    (tmp_path / "one.html").touch()
    (tmp_path / "list.txt").write_text("one.html\n")
    assert read_addresses(tmp_path / "list.txt") == [str(tmp_path / "one.html")]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Name\nAnn\n", "no addresses"),
        (b"PK\3\4broken", "Save it as"),
        (b"\xd0\xcf\x11\xe0\0\0", "Save it as"),
    ],
)
def test_a_file_that_is_no_list(tmp_path, data, words):
    (tmp_path / "list.xlsx").write_bytes(data)
    with pytest.raises(AddressError, match=words):
        read_addresses(tmp_path / "list.xlsx")


def test_pasted_text_tells_what_was_left_out():
    assert parse_pasted_addresses("Links\nshop.example/[1-5]\n\n") == (
        ["https://shop.example/[1-5]"],
        ["Links"],
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("k.txt", "green tea\n\n茶, black\ngreen  tea\n"),
        ("k.csv", 'Keyword\ngreen tea\n"茶, black"\n'),
        ("k.csv", "Id;Search term\n1;green tea\n2;茶, black\n"),
    ],
)
def test_keywords(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read_keywords(tmp_path / name) == ["green tea", "茶, black"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_quoted_line_break_stays_in_its_cell_and_a_stray_quote_takes_no_lines(tmp_path, end):
    lines = ["Keyword", '"green\n""tea"""', '"open', "ink", '"pen" case', '"black\ntea"']
    (tmp_path / "k.csv").write_bytes(end.join(lines).encode())
    assert read_keywords(tmp_path / "k.csv") == ['green "tea"', '"open', "ink", '"pen" case', "black tea"]


@pytest.mark.parametrize(
    "text",
    [
        f'Image URL,Product URL\nhttps://cdn.example/1,"{A}"\nhttps://cdn.example/2,{B}\n',
        f"https://cdn.example/1.jpg\t{A}\nhttps://cdn.example/2.png?w=9\t{B}\n",
        f'- [Tea]({A})\n- [Books, old]({B} "Title")\n',
        f"[Tea]({A}) and [Books]({B})\n",
    ],
)
def test_pictures_are_passed_over_and_markdown_links_are_read(tmp_path, text):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    assert read_addresses(tmp_path / "list.csv") == [A, B]
    assert [row[-1] for row in read_address_table(tmp_path / "list.csv").for_recipe(list).rows] == [A, B]


@pytest.mark.parametrize(
    ("text", "names", "first"),
    [
        (f"My list\n\nURL\n{B}\n", ["URL"], (B,)),
        (f"My list of the pages that I want\n{B}\n", ["Address"], (B,)),
        (f"Order 7\nWho\tWhere\nAnn\tnone yet\nBob\t{B}\n", ["Who", "Where"], ("Ann", "none yet")),
        (f"```\nWho, Note, Where\nAnn, new, {B}\n```", ["Who", "Note", "Where"], ("Ann", "new", B)),
        (f"{B}\t12\n{A}\t13\n", ["Column 2", "Address"], ("12", B)),
        (f"Order 7\n1\t\n2\t{B}\n3\t{A}\n", ["Column 1", "Address"], ("2", B)),
    ],
)
def test_the_headings_of_a_table_of_addresses(text, names, first):
    table = parse_address_table(text).for_recipe(list)
    assert ([column.name for column in table.columns], table.rows[0]) == (names, first)


def test_a_table_from_a_site_names_no_local_file_and_no_secret(tmp_path):
    (local := tmp_path / "private.html").touch()
    text = f"Link\n{B}\n{local.as_uri()}\n{local}\nhttps://shop.example/?k={{secret:password}}\n"
    table = page_address_table(Page.from_bytes(text.encode(), "http://127.0.0.1/list.csv"))
    assert table.for_recipe(list).rows == ((B,), ("",), ("",), ("",))
