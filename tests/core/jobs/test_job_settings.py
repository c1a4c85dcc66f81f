import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.jobs.job_settings import propose_key, propose_number

COLUMNS = {
    "Rank": (Column("Rank", "."), ["1", "2", "3", "4"]),
    "Price": (Column("Price", ".", type="number"), ["£1", "£2", "£3", "£4"]),
    "Stars": (Column("Stars", ".", type="number"), ["1", "2", "3", "4"]),
    "Title": (Column("Title", "."), ["Oak", "Ash", "Elm", "Fir"]),
    "Wood": (Column("Wood", "."), ["Oak", "Oak", "Elm", "Elm"]),
    "Size": (Column("Size", "."), ["Big", "Small", "Big", "Small"]),
    "Link": (Column("Link", ".", take="link"), [f"http://a/{n}" for n in range(4)]),
    "Tracked": (Column("Tracked", ".", take="link"), [f"http://a/?p={n}&visit=81" for n in range(4)]),
    "Year": (Column("Year", ".", type="number"), ["2025", "2026", "2025", "2026"]),
    "SKU": (Column("SKU", "."), ["11", "12", "13", "14"]),
    "ISBN": (Column("ISBN", "."), ["11", None, None, "14"]),
}


def table(names):
    columns, cells = zip(*(COLUMNS[name] for name in names.split()), strict=True)
    return Recipe(rows="//li", columns=columns), list(zip(*cells, strict=True))


@pytest.mark.parametrize(
    ("names", "key"),
    [
        ("Rank Price Title", "Title"),
        ("Title Link", "Link"),
        ("Title Link SKU", "SKU"),
        ("ISBN Title", "Title"),
        ("Tracked Title", "Title"),
        ("Price Wood Size", "Wood Size"),
        ("Price Wood", "Wood"),
        ("Price Wood Year", "Wood Year"),
        ("Price", "Price"),
    ],
)
def test_the_key_is_what_lasts_and_tells_rows_apart(names, key):
    assert propose_key(*table(names)) == tuple(key.split())


@pytest.mark.parametrize(
    ("names", "number"), [("Stars Price", "Price"), ("Rank Stars", "Stars"), ("Title", None)]
)
def test_the_number_is_a_price_if_there_is_one(names, number):
    recipe, rows = table(names)
    assert propose_number(recipe.columns, rows) == number
