import pytest

from pagepluck.core.document.page import Page
from pagepluck.core.infer.category_choice import find_categories, with_categories
from pagepluck.core.infer.category_menus import menus_at
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.edits import with_menu_above
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.recipe.requests import Fetch, Request
from pagepluck.core.watch.refresh import Refresh


def menu_with(href, label):
    links = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("tea", "jam", "ale", "oil"))
    return f"<ul id=m>{links}<li><a href={href}>{label} (3)</a></ul>"


def choosing(site, label, *chosen):
    site.routes |= {path: f"<h1>{path}</h1>" for path in ("/tea", "/nuts", "/new")}
    page = Page.from_bytes(menu_with("/nuts", label).encode(), site.url("/"))
    menu = menus_at(page, page.xpath("//a")[0])[0]
    titles = Recipe(columns=(Column("Title", "//h1"),), fetch=Fetch(delay=0))
    recipe = with_menu_above(titles, Request(page.url), menu.rows, menu.link, menu.deeper)
    tree = find_categories(page, recipe)
    taken = frozenset(each.entry for each in tree.categories if each.label in chosen)
    return with_categories(recipe, tree._replace(taken=taken))


@pytest.mark.parametrize("label", ["Nuts", "Nuts | seeds or [more]", 'Ed\'s "nuts"'])
@pytest.mark.parametrize(
    ("href", "words", "is_found"), [("/new", None, True), ("/nuts", "Figs", True), ("/new", "Figs", False)]
)
def test_a_run_is_incomplete_without_a_chosen_category(site, crawl, label, href, words, is_found):
    recipe = choosing(site, label, "tea", label)
    site.routes["/"] = menu_with(href, words or label)
    rows, summary = crawl(recipe)
    assert (len(rows), summary.complete) == (1 + is_found, is_found)
    assert summary.list_counts.lost_categories == ([] if is_found else [label])
    assert summary.table.missing_rows != is_found


def test_the_only_chosen_category_is_named_too(site, crawl):
    recipe = choosing(site, "Nuts", "Nuts")
    site.routes["/"] = menu_with("/new", "Figs")
    _, summary = crawl(recipe)
    assert not summary.complete
    assert "“Nuts”" in " ".join(summary.remarks)


def test_a_refresh_names_the_category_and_calls_no_row_gone(site, tmp_path):
    recipe, output = choosing(site, "Nuts", "tea", "Nuts"), tmp_path / "shop.xlsx"
    for menu in (menu_with("/nuts", "Nuts"), menu_with("/new", "Figs")):
        site.routes["/"] = menu
        refresh = Refresh(recipe, output)
        refresh.execute()
    assert "not found: Nuts." in refresh.result.headline
    assert not refresh.result.changes.gone
