import pytest

from pagepluck.core.convert.to_python import recipe_script
from pagepluck.core.errors import RecipeError
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.edits import for_trial
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.recipe.requests import Fetch

ITEMS = Level(link=".", rows="//li", columns=(Column("Item", "."),), deeper="//p/a")
NAME = Column("Name", "//h1", once=True, otherwise=("//div[@id='name']",))
REVIEWS = Level(
    link=".", rows="//li", next="//a[@rel='next']", columns=(NAME, Column("Stars", ".//b", "stars"))
)


def links(*names):
    return "<p>" + "".join(f"<a href=/{name}>{name}</a>" for name in names) + "</p>"


def menu_over(site, below, *names):
    site.routes["/"] = links(*names)
    columns = (Column("Category", ".", "path"),)
    return Recipe(start=(site.url("/"),), rows="//a", columns=columns, follow=below, fetch=Fetch(delay=0))


def cells(rows):
    return [tuple(row.values() if isinstance(row, dict) else row) for row in rows]


def test_a_category_adds_only_what_its_subcategories_lack(site, crawl):
    site.routes |= {"/a": links("b") + "<li>x<li>y<li>y<li>z", "/b": links("c") + "<li>x<li>y", "/c": "<li>x"}
    rows, summary = crawl(menu_over(site, ITEMS, "a"))
    assert cells(rows) == [("a > b > c", "x"), ("a > b", "y"), ("a", "y"), ("a", "z")]
    assert summary.complete
    assert summary.rows == 4


def test_categories_that_all_link_to_each_other_are_each_given_once(site, crawl):
    names = list("abcdefghijklmno")
    site.routes |= {f"/{n}": links(*(other for other in names if other != n)) + f"<li>{n}" for n in names}
    rows, _ = crawl(menu_over(site, ITEMS, "a"))
    assert sorted(item for _, item in cells(rows)) == names


def test_a_subcategory_that_fails_is_listed_and_an_empty_category_keeps_a_row(site, crawl):
    site.routes |= {"/a": links("gone", "b"), "/b": "<li>x", "/empty": "<h1>Nothing here yet</h1>"}
    rows, summary = crawl(menu_over(site, ITEMS, "a", "empty"))
    assert cells(rows) == [("a > b", "x"), ("empty", None)]
    assert not summary.complete


def test_a_trial_reads_only_the_first_categories(site, crawl):
    site.routes |= {f"/{name}": f"<li>{name}" for name in "abcd"}
    rows, _ = crawl(for_trial(menu_over(site, ITEMS, *"abcd"), 2), max_pages=2)
    assert cells(rows) == [("a", "a"), ("b", "b")]


def test_subcategories_do_not_make_up_for_rows_missing_from_a_stated_total(site, crawl):
    site.routes |= {"/a": "<h1>2 results</h1>" + links("b") + "<li>x", "/b": "<h1>1 result</h1><li>y"}
    _, summary = crawl(menu_over(site, ITEMS.but(total="//h1"), "a"))
    assert not summary.complete


def test_subcategories_need_a_menu_above():
    with pytest.raises(RecipeError, match="Move it into"):
        Recipe(columns=ITEMS.columns, deeper="//a").check()


@pytest.mark.parametrize("as_python", [False, True])
def test_a_products_own_values_are_in_each_of_its_rows(site, crawl, tmp_path, as_python):
    site.routes |= {
        "/a": "<h1>A</h1><li><b class=stars-4></b></li><a rel=next href=/a2>Next</a>",
        "/a2": "<h1>More about A</h1><li><b><i style='width:40%'></i></b>",
        "/b": "<div id=name>B</div>",
        "/c": "<h1>C</h1><a rel=next href=/c2>See the reviews</a>",
        "/c2": "<li><b aria-label='5 stars'></b>",
    }
    recipe = menu_over(site, REVIEWS, *"abc")
    if as_python:
        made = {"__name__": "copied"}
        exec(recipe_script(recipe, "out.xlsx"), made)
        recipe = made["recipe"]
    rows, _ = crawl(recipe)
    assert cells(rows) == [("a", "A", "4"), ("a", "A", "2"), ("b", "B", None), ("c", "C", "5")]
