"""A plain shop of any size, with list pages and detail pages, and the recipe that reads it."""

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch

QUICK = Fetch(delay=0, connections=8, robots=False)


def listing(names, more=""):
    return "<ul>" + "".join(f'<li><a href="/item/{name}">{name}</a>' for name in names) + f"</ul>{more}"


def next_link(address):
    return f'<a rel="next" href="{address}">Next</a>'


def catalogue(pages, per_page=3):
    """Routes: /list/1 and on, and /item/NAME for each name."""
    routes = {}
    for page in range(1, pages + 1):
        names = names_on(page, per_page)
        routes[f"/list/{page}"] = listing(names, next_link(f"/list/{page + 1}") if page < pages else "")
        routes |= {f"/item/{name}": f"<h1>About {name}</h1>" for name in names}
    return routes


def names_on(page, per_page=3):
    return [f"n{page}x{place}" for place in range(per_page)]


def all_names(pages, per_page=3):
    return [name for page in range(1, pages + 1) for name in names_on(page, per_page)]


def all_rows(pages, per_page=3):
    return [(name, f"About {name}") for name in all_names(pages, per_page)]


def list_recipe(site, start="/list/1", **changes):
    columns = (Column("Name", ".//a"),)
    recipe = Recipe(
        start=(site.url(start),), rows="//li", next="//a[@rel='next']", columns=columns, fetch=QUICK
    )
    return recipe.but(**changes)


def detail_recipe(site, start="/list/1", **changes):
    follow = Level(link=".//a", columns=(Column("About", "//h1"),))
    return list_recipe(site, start, **{"follow": follow, **changes})
