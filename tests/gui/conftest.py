import pytest

from pagepluck.core import Column, Recipe
from sites.server import Site

STOCK = [
    ("Oak stool", "£12.50", "3 kg", "03/04/2026"),
    ("Pine shelf", "£130.00", "12 kg", "05/06/2026"),
    ("Oak stool", "£9.00", None, "07/08/2026"),
]
NAMES = ("Name", "Price", "Weight", "Added")


@pytest.fixture
def stock(user):
    """A page of stock, open in the window with a recipe for it."""
    rows = "".join("<tr>" + "".join(f"<td>{cell or ''}" for cell in row) for row in STOCK)
    with Site({"/": f'<html lang="en"><table>{rows}</table>'}) as site:
        user.open(site.url("/"))
        columns = [Column(name, f"td[{place}]") for place, name in enumerate(NAMES, 1)]
        columns[1] = columns[1].but(type="number")
        user.state.edit("Stock", Recipe(start=(site.url("/"),), rows="//tr", columns=tuple(columns)))
        user.settle()
        yield site
