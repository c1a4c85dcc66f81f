import re

import pytest
import requests
from lxml import etree

from pagepluck.core import Page
from pagepluck.core.demo import serve, shop_recipe
from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.web_framework import site_sections
from pagepluck.core.extract.level_rows import extract_rows


@pytest.fixture(scope="module")
def url():
    with serve() as address:
        yield address


def get(address):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(address, timeout=60)


def page_at(address):
    return Page.from_bytes(get(address).content, address)


def test_the_next_links_lead_through_every_book(url):
    recipe, rows, address = shop_recipe(url), [], url
    while address:
        page = page_at(address)
        rows += recipe.extract(page)
        address = next((page.absolute(link.get("href")) for link in page.xpath(recipe.next)), None)
    assert [(row["Title"], row["Price"], row["Rating"]) for row in rows] == [
        (book.title, book.price, book.rating) for book in books()
    ]
    assert len(rows) == 100
    assert None in [row["Price"] for row in rows[:20]]


def test_a_missing_fact_leaves_the_others_in_their_columns(url):
    book = next(book for book in books() if book.pages is None)
    rows = extract_rows(page_at(url + book.path[1:]), shop_recipe(url).follow)
    assert rows == [(book.genre, str(book.published), None, book.isbn)]


def test_every_cover_is_a_drawing_with_the_title(url):
    for book in books():
        lines = etree.fromstring(get(url + book.cover[1:]).content).xpath("//*[local-name()='text']/text()")
        assert "".join(lines[:-1]).replace(" ", "") == book.title.replace(" ", "")


@pytest.mark.parametrize("section", site_sections(), ids=lambda section: section.title)
def test_each_corner_is_in_the_menu_and_needs_no_other_site(url, section):
    assert section.path in page_at(url).xpath("//nav[@class='menu']/a/@href")
    page = page_at(url + section.path[1:])
    assert "No such page" not in page.title
    for address in page.xpath("//@src | //link/@href"):
        assert re.match(r"/\w", address)
        assert get(page.absolute(address)).ok


@pytest.mark.parametrize(
    "path", ["?page=6", "books/0", "books/101", "static/none.css", "static/..%2Fbooks.csv"]
)
def test_what_is_not_there_is_404(url, path):
    assert get(url + path).status_code == 404
