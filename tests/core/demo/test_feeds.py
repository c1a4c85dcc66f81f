import pytest

from pagepluck.core import learn_next, run, suggest
from pagepluck.core.demo import serve
from pagepluck.core.demo.book_data import books
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.requests import Fetch
from sites.saved import table_in


def crawled(path, output):
    with serve() as url:
        page = open_page(url + path).page()
        summary = run(suggest(page)[0].but(next=learn_next(page), fetch=Fetch(delay=0)), output)
    assert summary.complete
    header, *rows = table_in(output)
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("path", ["api/books", "api/books?page=1", "api/stream", "feed.xml"])
def test_each_kind_of_paging_gives_every_book_with_no_click(path, tmp_path):
    rows = crawled(path, tmp_path / "books.xlsx")
    assert [(row["Title"], row["Price"]) for row in rows] == [
        (book.title, book.price and float(book.price)) for book in books()
    ]


def test_json_ld_is_suggested_after_the_pages_own_list():
    with serve() as url:
        page = open_page(f"{url}data/described").page()
    own, *_, described = suggest(page)
    assert len(own.extract(page)) == 20
    assert [row["ISBN"] for row in described.extract(page)] == [book.isbn for book in books()[:20]]


def test_each_book_gets_its_genre(tmp_path):
    rows = crawled("api/genres", tmp_path / "books.xlsx")
    assert {row["Title"]: row["Name"] for row in rows} == {book.title: book.genre for book in books()}
