from pagepluck.core import Column, Page, Recipe
from pagepluck.core.recipe.edits import dropped_columns, with_column, with_replacement, with_start, with_table
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.output_settings import Filter, Output
from pagepluck.core.recipe.requests import Fetch
from pagepluck.core.recipe.watch_settings import Watch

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


def test_a_list_on_a_detail_page_keeps_the_pages_columns_in_every_row():
    below = Level(link=".//a", columns=(Column("Name", "//h1"), Column("Tags", ".//i", join=", ")))
    before = Recipe(rows="//li", columns=(Column("Link", ".//a", take="link"),), follow=below)
    after = with_table(before, 1, Level(rows="//p", columns=(Column("Name", "./b"),)))
    page = Page.from_bytes(b"<h1>Kettle</h1><i>red</i><i>big</i><p><b>Ann</b><p><b>Bo</b>")
    assert Recipe(rows=after.follow.rows, columns=after.follow.columns).extract(page) == [
        {"Name": "Kettle", "Tags": "red, big", "Name 2": reader} for reader in ("Ann", "Bo")
    ]
    assert dropped_columns(before, after) == []


def test_the_columns_that_go_with_the_old_rows_are_named():
    before = RECIPE.but(rows="//li")
    after = with_table(before, 0, Level(rows="//p", columns=(Column("B", ".//i"),)))
    assert dropped_columns(before, after) == ["A", "B", "File"]
