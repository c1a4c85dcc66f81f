# ruff: noqa: E501  (pages are easier to read with a statement a line)
import pytest

from pagepluck.core.document.page import Page
from pagepluck.core.errors import LearnError
from pagepluck.core.infer.category_choice import find_categories, with_categories
from pagepluck.core.infer.category_menus import menus_at
from pagepluck.core.preview.preview_table import row_links
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.edits import with_menu_above
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.recipe.requests import Request

HOME = "https://shop.test"
NESTED = "<ul id=m><li><a href=/drinks>Drinks</a><ul>{}<li><a href=/ale>Ale</a></ul><li><a href=/jam>Jam</a><li><a href=/nuts>Nuts</a></ul>"
LINKED = NESTED.format("<li><a href=/tea>Tea</a>")
DEEP = NESTED.format(
    "<li><a href=/tea>Tea</a><ul><li><a href=/green>Green</a><li><a href=/black>Black</a></ul>"
)


def page_of(markup):
    return Page.from_bytes(markup.encode(), HOME + "/tea")


def without(page, *labels):
    """A recipe for Jam's menu, from which the categories are left out one after another."""
    menu = menus_at(page, page.xpath("//a[.='Jam']")[0])[0]
    titles = Recipe(columns=(Column("Title", "//h1"),))
    recipe = with_menu_above(titles, Request(page.url), menu.rows, menu.link, menu.deeper)
    for label in labels:
        tree = find_categories(page, recipe)
        [category] = (each for each in tree.categories if each.label == label)
        recipe = with_categories(recipe, tree._replace(taken=tree.taken - category.ends))
    return recipe


def links(page, recipe):
    return " ".join(link.url.removeprefix(HOME) for link in row_links(page, recipe))


@pytest.mark.parametrize(
    ("markup", "left_out", "read"),
    [
        (LINKED, ["Jam"], "/drinks /nuts"),
        (LINKED, ["Ale"], "/tea /jam /nuts"),
        (LINKED, ["Ale", "Jam", "Nuts"], "/tea"),
        (LINKED, ["Ale", "Drinks"], "/jam /nuts"),
        (DEEP, ["Green"], "/black /ale /jam /nuts"),
        (NESTED.format("<li class=active><span>Tea</span>"), ["Ale", "Jam"], "/tea /nuts"),
        ("<ul id=m><li class=active><span>Tea</span><li><a href=/jam>Jam</a><li><a href=/ale>Ale</a></ul>", ["Tea"], "/jam /ale"),
        ("<ul id=m><li class=active><span>Tea</span><li><a href=/jam>Jam</a><li><a href=/ale>Ale</a></ul>", ["Jam", "Ale"], "/tea"),
        ("""<nav><a href="/it's">Tea</a> <a href=/jam>Jam</a> <a href=/ale>Ale</a></nav>""", ["Tea"], "/jam /ale"),
    ],
)  # fmt: skip
def test_a_category_is_left_out_with_the_pages_that_may_list_its_products(markup, left_out, read):
    page = page_of(markup)
    assert links(page, without(page, *left_out)) == read


def test_a_new_category_joins_only_a_choice_of_most():
    later = page_of(LINKED.replace("<li><a href=/jam>", "<li><a href=/oil>Oil</a><li><a href=/jam>"))
    assert links(later, without(page_of(LINKED), "Jam")) == "/drinks /oil /nuts"
    assert links(later, without(page_of(LINKED), "Jam", "Nuts")) == "/drinks"


@pytest.mark.parametrize(
    ("entry", "later"),
    [
        ("<a href=/nuts>Nuts</a>", "<a href=/new>Nuts</a>"),
        ("<a href=/nuts>Nuts</a>", "<a href=/nuts>Seeds</a>"),
        ("<a href=/nuts>Nuts (12)</a>", "<a href=/new>Nuts (9)</a>"),
        ("<a href=/nuts><img alt=Nuts></a>", "<a href=/new><img alt=Nuts></a>"),
    ],
)
def test_a_category_is_known_by_its_address_or_its_label(entry, later):
    before, after = (page_of(LINKED.replace("<a href=/nuts>Nuts</a>", each)) for each in (entry, later))
    assert links(after, without(before, "Nuts")) == "/drinks /jam"
    assert links(after, without(before, "Drinks", "Jam")) == ("/new" if "/new" in later else "/nuts")


def test_a_label_that_two_categories_share_counts_with_the_one_above():
    markup = LINKED.replace("Jam</a>", "Jam</a><ul><li><a href=/fig>Fig</a><li><a href=/tea2>Tea</a></ul>")
    page = page_of(markup)
    recipe = without(page, "Ale", "Jam", "Nuts")
    assert links(page_of(markup.replace("=/tea", "=/new")), recipe) == "/new"


def test_a_new_category_with_a_chosen_label_is_not_taken():
    later = page_of(LINKED.replace("Jam</a>", "Jam</a><ul><li><a href=/tea2>Tea</a></ul>"))
    assert links(later, without(page_of(LINKED), "Ale", "Jam", "Nuts")) == "/tea"


def test_categories_can_be_chosen_again_when_the_chosen_one_has_gone():
    recipe = without(page_of(LINKED), "Drinks", "Jam")
    tree = find_categories(page_of(LINKED.replace("/nuts>Nuts", "/figs>Figs")), recipe)
    assert ([each.label for each in tree.top], tree.chosen()) == (["Drinks", "Jam", "Figs"], [])


def test_the_last_category_stays():
    with pytest.raises(LearnError, match="no category"):
        without(page_of(LINKED), "Drinks", "Jam", "Nuts")
