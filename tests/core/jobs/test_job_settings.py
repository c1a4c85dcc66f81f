import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.jobs.job_settings import propose_key, propose_number

COLUMNS = {
    "Rank": (Column("Rank", "."), ["1", "2", "3", "4"]),
    "Place": (Column("Place", "."), ["#1", "#2", "#3", "#4"]),
    "Issue": (Column("Issue", "."), ["#431", "#430", "#427", "#426"]),
    "Chart": (Column("Chart", "."), ["Position 1", "Position 2", "Position 3", "Position 4"]),
    "From": (Column("From", "."), ["From £9.50", "From £12", "From £1,200", "From £7"]),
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
        ("Place Title", "Title"),
        ("Title Issue", "Issue"),
        ("Chart From Title", "Title"),
        ("Wood Chart", "Chart"),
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
