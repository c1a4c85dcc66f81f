"""Setting up a recipe's searches from typed lines and the fields that they go in."""

from collections.abc import Mapping, Sequence

from pagepluck.core.document import Page
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.input_tables import UserTable, with_search_table
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.inputs.search_fields import (
    Every,
    FieldSource,
    SearchPlace,
    find_search_places,
    search_settings,
)
from pagepluck.core.inputs.search_tables import parse_pasted_table
from pagepluck.core.recipe import (
    Recipe,
    Request,
    first_url,
    input_headings,
    input_names,
    inputs_of,
    with_input_columns,
)


def load_search_places(page: Page | None, recipe: Recipe) -> list[SearchPlace]:
    """Return the forms and addresses to search. If `page` has results, the form's page is fetched."""
    if recipe.fetch.search and page and page.keyword is not None:
        start = Request(first_url(recipe.start[0]))
        page = open_page(start, recipe.fetch, recipe.start).page(recipe.fetch.encoding)
    return find_search_places(page, recipe.fetch, recipe.start)


def with_searches(
    recipe: Recipe,
    lines: Sequence[str],
    place: SearchPlace | None,
    sources: Mapping[str, FieldSource],
    *,
    headed: bool,
    as_column: bool,
    keep: bool,
) -> Recipe:
    """Return the recipe with a search for each line, or without its searches if none is left.

    `headed`: the first line holds headings. `as_column`: each input gets a column. `keep`: the table's other
    columns stay beside the results.
    """
    table = parse_pasted_table(lines)
    is_marked = place is not None and place.kind != "form" and bool(place.sources)
    if recipe.fetch.searches and not (table or is_marked or Every.OPTION in sources.values()):
        return with_input_columns(recipe.but(fetch=recipe.fetch.but(keywords=(), search=None)), ())
    if place is None:
        raise no_search_form_error()
    starts, fetch = search_settings(place, sources, table[headed:])
    names = _column_names(recipe, place, sources, table[0] if headed and table else [])
    found = with_input_columns(recipe.but(start=starts, fetch=fetch), names if as_column else ())
    typed = tuple(source for source in sources.values() if isinstance(source, int))
    if keep and headed and typed and len(table[0]) > len(set(typed)):
        return with_search_table(found, UserTable(table[0], table[1:], typed))
    is_same = fetch.keywords == recipe.fetch.keywords and len(table[0] if table else ()) <= len(typed)
    return found if is_same else found.but(input_table=None)


def search_lines(recipe: Recipe, most: int | None = None) -> list[str]:
    """Return a recipe's searches as the lines that `with_searches` takes."""
    headings = [names[0] for names in input_headings(recipe)]
    rows = map(inputs_of, recipe.fetch.keywords[:most])
    return ["\t".join(row) for row in ((headings, *rows) if len(headings) > 1 else rows)]


def no_search_form_error() -> AddressError:
    """Return the error for a page that has nothing to search with."""
    return AddressError(
        tr(
            "This page has no search form. Open the site's search page first, "
            "or search once in your browser and open the address of the results."
        )
    )


def _column_names(
    recipe: Recipe, place: SearchPlace, sources: Mapping[str, FieldSource], headings: Sequence[str]
) -> list[str]:
    """Return each input's name: its heading, or the name that its column had, or the field's label."""
    was = sorted(place.sources.items(), key=lambda pair: pair[1] if isinstance(pair[1], int) else 100)
    inputs = [name for name, source in was if not isinstance(source, str)]
    names = {box.name: box.label if place.kind == "form" else box.name for box in place.boxes}
    if len(place.boxes) == 1 and not place.boxes[0].options:
        names = dict.fromkeys(names, tr("Keyword"))
    names |= {name: input_names(recipe, number)[0] for number, name in enumerate(inputs, 1)}
    typed = [
        "".join(headings[source : source + 1]) or names[name]
        for name, source in sources.items()
        if isinstance(source, int)
    ]
    return typed + [names[name] for name, source in sources.items() if source is Every.OPTION]
