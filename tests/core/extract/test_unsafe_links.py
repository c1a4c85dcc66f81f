import pytest

from pagepluck.core import Column, Fetch, Level, Recipe, run
from pagepluck.core.extract import is_unsafe_address
from pagepluck.core.recipe import WholeSite
from sites.server import Site

FETCH = Fetch(delay=0, robots=False)
TITLE = (Column("Title", "//h1"),)
MARKED = [
    '<a href="/x/1" data-method="DELETE">Futa</a>',
    '<a href="/x/1" data-turbo-confirm="Uhakika?">Futa</a>',
    """<a href="/x/1" onclick="return confirm('Uhakika?')">Futa</a>""",
    '<a href="/x/1/eliminar">Futa</a>',
]


@pytest.mark.parametrize(
    ("address", "is_unsafe"),
    [
        ("/post.php?post=9&action=trash&token=5f", True),
        ("/index.php?task=user.logout", True),
        ("/orders/12/delete/", True),
        ("/delete.php?id=4", True),
        ("/users/sign_out", True),
        ("/index.php?aktion=loeschen&nr=4", True),
        ("/liste?supprimer=12", True),
        ("/?logout", True),
        ("/konto/abmelden", True),
        ("/list?deleted=0&delete=0", False),
        ("/tienda/quitamanchas-eliminar-grasa", False),
        ("/post.php?post=9&action=edit", False),
        ("/docs/sql/delete", False),
        ("/blog/how-to-log-out", False),
        ("/search?q=delete", False),
        ("/list?mode=delivery", False),
    ],
)
def test_a_link_that_changes_something_is_told_by_its_address(address, is_unsafe):
    assert is_unsafe_address(f"https://shop.example{address}") == is_unsafe


def opened(markup, **recipe):
    with Site({"/": f"<h1>Home</h1>{markup}", "*": lambda seen: f"<h1>{seen.path}</h1>"}) as site:
        summary = run(Recipe(start=(site.url("/"),), **{"fetch": FETCH, **recipe}), None)
    return {seen.path for seen in site.log} - {"/"}, summary


@pytest.mark.parametrize(
    "link",
    [*MARKED, '<a href="/x?_wpnonce=5f">Futa</a>', '<a href="/x">退出</a>', '<a href="/x">Удалить</a>' * 2],
)
def test_a_whole_site_crawl_leaves_such_links_alone(link):
    safe = '<a href="/a">Delete</a> <a href="/b" data-method="get">Kiti</a>'
    assert opened(link + safe, columns=TITLE, site=WholeSite())[0] == {"/a", "/b"}


def test_a_token_in_every_link_marks_none():
    links = '<a href="/a?csrf=5f">A</a> <a href="/b?csrf=5f">B</a>'
    assert opened(links, columns=TITLE, site=WholeSite())[0] == {"/a", "/b"}


@pytest.mark.parametrize("link", MARKED)
def test_a_followed_link_that_changes_something_fails_unless_it_is_allowed(link):
    markup = f'<li><a href="/a">Kiti</a><li>{link}'
    level = {"rows": "//li", "columns": (Column("Name", "."),), "follow": Level(link=".//a", columns=TITLE)}
    paths, summary = opened(markup, **level)
    assert (paths, summary.complete) == ({"/a"}, False)
    assert "was not opened" in summary.failures[0].reason
    assert len(opened(markup, **level, fetch=FETCH.but(unsafe_links=True))[0]) == 2
