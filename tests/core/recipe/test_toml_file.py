from pathlib import Path

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Column, Recipe, run
from pagepluck.core.crawl.store.past_runs import job_id
from pagepluck.core.errors import RecipeError
from pagepluck.core.recipe.columns import Replace
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.paging_rules import CounterPaging
from pagepluck.core.recipe.requests import Fetch, Search, Send
from pagepluck.core.recipe.row_rules import SiblingRows
from pagepluck.core.recipe.whole_site_settings import WholeSite

GOOD = (
    'format = 1\nstart = ["http://127.0.0.1/"]\nrows = "//li"\n[[columns]]\nname = "Café"\nxpath = ".//a"\n'
)


def load(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "recipe.toml").write_bytes(text.encode(encoding))
    return Recipe.load(path)


@given(name=st.text().map("a{}".format), find=st.text())
def test_a_saved_recipe_opens_equal(tmp_path_factory, name, find):
    below = Level(link=".//a", columns=(Column("Below", "//h1", cleanup=(Replace(find, name),)),))
    columns = (Column(name, ".", regex=r"(\d+)", type="number"),)
    recipe = Recipe(
        start=(name,), rows=SiblingRows("//dt"), next=CounterPaging("p"), columns=columns, follow=below
    )
    recipe.save(path := tmp_path_factory.getbasetemp() / "recipe.toml")
    assert Recipe.load(path) == recipe


def test_a_recipe_saved_on_windows_opens_the_same(tmp_path):
    assert load(tmp_path, GOOD.replace("\n", "\r\n"), "utf-8-sig") == load(tmp_path, GOOD)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rows", "row", 'unknown key "row". The nearest known key is "rows"'),
        ("xpath", "XPath", 'unknown key "XPath" in "columns 1". The nearest known key is "xpath"'),
        ('name = "Café"', "", 'lacks the key "name" in "columns 1"'),
        ("xpath =", 'type = "money"\nxpath =', 'Use one of: .*"number"'),
        ("xpath =", 'take = "colour"\nxpath =', "Use text, link"),
        ('"//li"', "3", 'wrong value in "rows"'),
        ('"//li"', '{kind = "grid"}', 'Use one of: "siblings", "table", "regex"'),
        ('".//a"', '".//a["', r'Column "Café": The XPath .//a\[ cannot be used: a \[ is never closed'),
        ("xpath =", 'regex = "("\nxpath =', 'Column "Café": The regex'),
        ('"//li"', "//li", r"not valid TOML: .*line 3"),
        ("format = 1", "format = 2", "Update PagePluck"),
        ("[[columns]]", '[[columns]]\nname = "Café"\nxpath = "."\n[[columns]]', '2 columns are named "Café"'),
        ("[[columns]]", "[[follow.columns]]", "has no link"),
        ("[[columns]]", "[fetch]\ndelai = 1\n[[columns]]", 'The nearest known key is "delay"'),
    ],
)
def test_a_broken_recipe_is_explained(tmp_path, old, new, message):
    with pytest.raises(RecipeError, match=message):
        load(tmp_path, GOOD.replace(old, new))


def test_a_missing_or_foreign_file_is_explained(tmp_path):
    with pytest.raises(RecipeError, match="cannot be opened"):
        Recipe.load(tmp_path / "none.toml")
    with pytest.raises(RecipeError, match="UTF-8"):
        load(tmp_path, GOOD, "cp1252")


def test_a_format_in_quotes_is_the_same_format(tmp_path):
    path = tmp_path / "quoted.toml"
    path.write_text('format = "1"\n[[columns]]\nname = "Title"\nxpath = "//h1"\n')
    assert Recipe.load(path).columns[0].name == "Title"


@pytest.mark.parametrize(
    ("name", "job"), [("browser", "a5aad5c6156aea16ff51"), ("requests", "4e459b39af2a85b6618b")]
)
def test_a_recipe_keeps_the_name_by_which_its_stored_runs_are_found(name, job):
    assert job_id(Recipe.load(Path(__file__).parents[2] / f"stored/format-1/{name}.toml"), None) == job


def test_a_recipe_with_a_very_long_number_runs(tmp_path):
    code = "1234567890" * 3
    (page := tmp_path / "page.html").write_text(f"<li><a>{code}</a><li><a>7</a>")
    rule = f'[[output.filters]]\ncolumn = "Café"\ntest = "is"\nvalue = {code}\n[watch]\nabove = 1e30\n'
    recipe = load(tmp_path, GOOD + rule).but(start=(str(page),))
    assert run(recipe, tmp_path / "rows.csv").rows == 1


@pytest.mark.parametrize(
    "settings", [{"site": WholeSite()}, {"fetch": Fetch(send=Send())}, {"fetch": Fetch(search=Search())}]
)
def test_a_table_with_only_its_usual_values_is_saved_too(tmp_path, settings):
    recipe = load(tmp_path, GOOD).but(**settings)
    recipe.save(tmp_path / "saved.toml")
    assert Recipe.load(tmp_path / "saved.toml") == recipe


def test_a_plain_run_is_not_refused_for_watch_settings_that_no_longer_fit(tmp_path):
    (page := tmp_path / "page.html").write_text("<li><a>8</a><li><a>7</a>")
    recipe = load(tmp_path, GOOD + '[watch]\nkey = ["Gone"]\nnumber = "Gone"\nbelow = 3\n').but(
        start=(str(page),)
    )
    assert [run(recipe, tmp_path / "rows.xlsx").rows for _ in range(2)] == [2, 2]
