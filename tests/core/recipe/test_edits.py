from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.edits import with_column, with_replacement, with_start
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.output import Filter, Output
from pagepluck.core.recipe.requests import Fetch
from pagepluck.core.recipe.watch import Watch

RECIPE = Recipe(
    columns=(Column("A", take="keyword"), Column("B", ".//b")),
    follow=Level(link=".//a", columns=(Column("File", "//a", take="link", download=True, name_column="A"),)),
    output=Output(unique=("A", "B"), key=("B",), filters=(Filter("A", "filled"),)),
    watch=Watch(key=("A", "B"), number="A"),
)


def test_settings_follow_a_renamed_column():
    recipe = with_replacement(RECIPE, "A", Column("C", take="keyword"))
    assert recipe.output == Output(unique=("C", "B"), key=("B",), filters=(Filter("C", "filled"),))
    assert recipe.watch == Watch(key=("C", "B"), number="C")
    assert recipe.follow.columns[0].name_column == "C"


def test_settings_forget_a_column_that_is_deleted_or_goes_with_its_search():
    for recipe in (with_replacement(RECIPE, "A", None), with_start(RECIPE, "http://127.0.0.1/")):
        recipe.check()
        assert [column.name for column in recipe.all_columns] == ["B", "File"]
        assert (recipe.output, recipe.watch) == (Output(key=("B",)), Watch())


def test_a_start_on_another_site_gets_none_of_the_last_sites_headers():
    fetch = Fetch(referer="http://127.0.0.1:1/account", cookies="a=1", basic_user="ann", delay=3)
    recipe = Recipe(start=("http://127.0.0.1:1/",), fetch=fetch)
    assert with_start(recipe, "http://127.0.0.1:1/books").fetch == fetch
    assert with_start(recipe, "http://127.0.0.1:2/").fetch == Fetch(delay=3)


def test_a_new_column_differs_from_the_others_by_more_than_capitals():
    assert with_column(RECIPE, 0, Column("file", ".")).columns[-1].name == "file 2"
