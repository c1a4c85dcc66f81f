"""Each kind of row, as a recipe written by hand uses it."""

import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.errors import SelectorError
from pagepluck.core.recipe.row_rules import SiblingRows, TableRows
from sites.lists import URL, page_of, table


def read(markup, rows, *columns):
    return table(Recipe(rows=rows, columns=columns), page_of(markup))


@pytest.mark.parametrize(
    ("xpath", "values"),
    [
        ("following-sibling::dd", ["1", None, "3"]),
        ("following-sibling::dd[2]", ["2", None, None]),
        ("following-sibling::dd[@class='x'][1]", ["2", None, None]),
        ("following-sibling::dd[last()]", ["2", None, "3"]),
        ("following-sibling::*[1]/text()", ["1", None, "3"]),
    ],
)
def test_a_run_of_siblings_never_takes_the_next_rows_value(xpath, values):
    markup = "<dl><dt>a<dd>1<dd class=x>2<dt>b<dt>c<dd>3</dl>"
    assert read(markup, SiblingRows("//dt"), Column("Value", xpath)) == [(value,) for value in values]


def test_a_merged_cell_fills_every_place_that_it_covers():
    markup = "<table><tr><td rowspan=0>a<td colspan=2>b<tr><td>c<td>d<tr><td colspan=x>e</table>"
    columns = (Column(str(cell), cell=cell) for cell in (1, 2, 3))
    assert read(markup, TableRows("//tr"), *columns) == [("a", "b", "b"), ("a", "c", "d"), ("a", "e", None)]


def test_a_sideways_table_gives_a_row_for_each_column():
    markup = "<table><tr><th>Name<td>a<td>b<tr><th>Size<td colspan=2>9<tr><th>Note<td>new</table>"
    columns = (Column(str(cell), cell=cell) for cell in (1, 2, 3))
    assert read(markup, TableRows("//tr", sideways=True), *columns) == [("a", "9", "new"), ("b", "9", None)]


def test_columns_of_the_whole_page_beside_those_of_the_row():
    columns = Column("Top", "//h1"), Column("Either", "//h9 | ."), Column("Page", take="address")
    assert read("<p>a<p>b", "//p", *columns) == [("Hand tools", "a", URL), ("Hand tools", "b", URL)]


def test_rows_that_are_not_elements_are_refused():
    with pytest.raises(SelectorError, match="a row is an element"):
        read("<p>a", "//p/text()", Column("Value", "."))
