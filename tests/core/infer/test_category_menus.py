# ruff: noqa: E501  (pages are easier to read with a statement a line)
import pytest

from pagepluck.core.document.page import Page
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.menu_paths import path_of, subcategory_links
from pagepluck.core.infer.category_menus import menus_at, with_subcategories
from pagepluck.core.preview.preview_table import row_links
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.edits import with_menu_above
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.recipe.requests import Request

HOME = "https://shop.test"
FOOTER = "<footer><ul><li><a href=/help>Help</a><li><a href=/jobs>Jobs</a></ul></footer>"


def page_of(markup, path="/tea"):
    return Page.from_bytes((markup + FOOTER).encode(), HOME + path)


def categories(markup, words, choice=0):
    page = page_of(markup)
    menu = menus_at(page, page.xpath(f"//a[contains(., '{words}')]")[0])[choice]
    recipe = with_menu_above(
        Recipe(columns=(Column("Title", "//h1"),)), Request(page.url), menu.rows, menu.link, menu.deeper
    )
    links = [link.url.removeprefix(HOME) for link in row_links(page, recipe)]
    return dict(zip((row["Category"] for row in recipe.extract(page)), links, strict=True))


@pytest.mark.parametrize(
    "markup",
    [
        "<nav><a href=/tea>Tea</a> | <a href=/jam>Jam (12)</a></nav>",
        "<div class=tiles><div><a href=/tea><img alt=Tea></a></div><div><a href=/jam>Jam</a></div></div>",
        "<ul id=m><li><a href=/tea>Tea</a><ul><li><a href=/green>Green</a></ul><li><a href=/jam>Jam</a></ul>",
        "<ul id=m><li><a href=/tea>Tea</a></li><ul><li><a href=/green>Green</a></ul><li><a href=/jam>Jam</a></ul>",
        "<ul id=m><li class=active><span>Tea</span><li><a href=/jam>Jam</a></ul>",
        "<ul id=m><li><a href=/tea>Tea</a><a href=# class=toggle>+</a><li><a href=/jam>Jam</a></ul>",
    ],
)
def test_a_link_gives_its_neighbours(markup):
    assert categories(markup, "Jam") == {"Tea": "/tea", "Jam": "/jam"}


def test_links_under_a_heading_that_leads_nowhere_are_first_level_ones():
    markup = """<ul id=m><li><a href=#>Drinks</a><div><ul><li><a href=/tea>Tea</a><li><a href=/ale>Ale</a></ul></div>
    <li><a href=/jam>Jam</a></ul>"""
    assert categories(markup, "Ale") == {"Drinks > Tea": "/tea", "Drinks > Ale": "/ale", "Jam": "/jam"}


def test_a_link_deep_in_a_menu_gives_its_neighbours_and_then_the_whole_menu():
    markup = """<ul id=m><li><a href=/drinks>Drinks</a><ul><li><a href=/tea>Tea</a><li><a href=/ale>Ale</a></ul>
    <li><a href=/jam>Jam</a></ul>"""
    assert list(categories(markup, "Ale")) == ["Drinks > Tea", "Drinks > Ale"]
    assert list(categories(markup, "Ale", -1)) == ["Drinks", "Jam"]


def test_a_menu_is_read_on_one_page_only():
    paged = Recipe(start=(HOME + "/tea?page=[1-9]",), columns=(Column("Title", "//h1"),))
    assert with_menu_above(paged, Request(HOME + "/tea?page=1"), "//a", ".", None).start == (
        HOME + "/tea?page=1",
    )


def test_a_lone_link_is_no_menu():
    page = Page.from_bytes(b"<p><a href=/tea>Tea</a>", HOME)
    with pytest.raises(LearnError, match="one of several links"):
        menus_at(page, page.xpath("//a")[0])


def test_an_unlinked_entry_has_its_subcategories():
    page = page_of("<ul id=m><li class=current><b>Tea</b><ul><li><a href=/green>Green</a></ul></ul>")
    assert [label for label, _ in subcategory_links(page, "//ul//ul//a", page.url)] == ["Green"]


def test_tiles_lead_down_unless_the_page_is_one_of_them():
    tiles = "<div class=tiles><a href=/green>Green</a><a href=/black>Black</a></div>"
    page, below = page_of(tiles), page_of(tiles, "/green")
    deeper = with_subcategories(page, page.xpath("//a")[0], "//ul//ul//a")
    assert [label for label, _ in subcategory_links(page, deeper, page.url)] == ["Green", "Black"]
    assert subcategory_links(below, deeper, below.url) == []


@pytest.mark.parametrize(
    "markup",
    [
        "<ol class=breadcrumb><li><a href=/>Home</a><li><a href=/d>Tea / coffee</a><li>Green</ol>",
        "<p id=breadcrumbs>You are here: <a href=/>Home</a> » <a href=/d>Tea / coffee</a> / Green</p>",
        "<nav aria-label=Breadcrumb><a href=/>Home</a><svg><title>next</title></svg><a href=/d>Tea / <b>coffee</b></a><i>›</i>Green</nav>",
    ],
)
def test_a_breadcrumb_is_one_path(markup):
    assert path_of(page_of(markup).xpath("//body/*")[0]) == "Home > Tea / coffee > Green"
