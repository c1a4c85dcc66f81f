import json

import pytest
from driving import LEFT
from PySide6.QtTest import QTest
from running import run_to

from pagepluck.core.demo import serve
from pagepluck.core.demo.book_data import books
from sites.saved import table_in
from sites.server import Site


@pytest.fixture(scope="module")
def url():
    with serve() as address:
        yield address


def pick_in_tree(user, xpath):
    tree = user.window.tree
    user.state.select(user.node(xpath))
    middle = tree.visualRect(tree.currentIndex()).center()
    QTest.mouseClick(tree.viewport(), LEFT, pos=middle)
    user.press("Add as a column")
    user.settle()


def test_from_clicks_in_json_with_a_cursor_to_a_workbook(user, url, tmp_path):
    user.open(f"{url}api/stream")
    for target in ("//title", "//price", "//url", "/json/next_cursor"):
        user.click(target)
    assert run_to(user, tmp_path / "books.xlsx").complete
    assert table_in(tmp_path / "books.xlsx") == [
        ("Title", "Price", "URL"),
        *((book.title, book.price and float(book.price), url + book.path[1:]) for book in books()),
    ]


def test_clicks_in_nested_lists(user, url):
    user.open(f"{url}api/genres")
    user.click("//name")
    assert len(user.table()) == len({book.genre for book in books()})
    user.click("//title")
    assert sorted(user.table()) == sorted([book.genre, book.title] for book in books())


def test_keys_that_never_meet_in_a_row_are_still_two_columns(user):
    with Site({"/": '[{"debit": 1}, {"credit": 2}]'}) as site:
        user.open(site.url("/"))
    user.click("//debit")
    user.click("//credit")
    assert user.names() == ["Debit", "Credit"]


def test_clicks_on_a_feeds_attributes(user, url):
    user.open(f"{url}feed.xml")
    user.click("//entry/title")
    user.click("//shop:price", on="GBP")
    user.click("/feed/link", on="/feed.xml")
    assert user.table()[0] == [books()[0].title, "GBP"]
    assert user.state.preview.next_page.url == f"{url}feed.xml?page=2"


def test_a_shadow_root_that_the_server_wrote_is_shown_and_picked(user):
    style = "<style>h1 {{ display: none }}</style>"
    card = '<x-card><template shadowrootmode="open">' + style + "<b>{}</b><p>£5</p></template></x-card>"
    with Site({"/": "<h1>Shop</h1><div>" + "".join(map(card.format, ["Oak", "Ash", "Elm"]))}) as site:
        user.open(site.url("/"))
    assert user.script("document.querySelector('h1').checkVisibility()")
    user.click("//b")
    assert user.table() == [["Oak"], ["Ash"], ["Elm"]]


def test_json_inside_a_script_is_picked_in_the_tree(user):
    data = json.dumps({"@type": "ItemList", "items": [{"name": name, "sku": 10**18 + 1} for name in "ab"]})
    with Site({"/": f'<h1>Shop</h1><script type="application/ld+json">{data}</script>'}) as site:
        user.open(site.url("/"))
        pick_in_tree(user, "json(//script)//name")
        pick_in_tree(user, "json(//script)//sku")
    assert user.table() == [["a", "1000000000000000001"], ["b", "1000000000000000001"]]
