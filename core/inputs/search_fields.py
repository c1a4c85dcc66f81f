"""Finds the fields that a search's inputs could go in, and makes the settings for them."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from typing import Literal, NamedTuple

from pagepluck.core.document import WEB, Page
from pagepluck.core.errors import AddressError
from pagepluck.core.extract import FormField, search_forms
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.search_tables import likely_search_columns
from pagepluck.core.recipe import KEYWORD, Fetch, Pair, Search, inputs_of, inputs_wanted, keyword_of
from pagepluck.core.secrets import query_encoding, query_of, with_query


class Every(Enum):
    """Marks a dropdown that is searched once for each of its options."""

    OPTION = "option"


FieldSource = int | str | Every
"""What goes in a field: a column of the user's table, from 0, the same words each time, or every option."""


class SearchPlace(NamedTuple):
    """A set of fields that could take a search's inputs."""

    kind: Literal["form", "query", "fields", "marks"]
    """A form on the page, the address's query, the request's fields, or marks that were written by hand."""
    boxes: Sequence[FormField]
    starts: tuple[str, ...]
    fetch: Fetch
    sources: Mapping[str, FieldSource] = {}
    """By field name, if the recipe searches here already."""


def find_search_places(page: Page | None, fetch: Fetch, starts: Sequence[str]) -> list[SearchPlace]:
    """Return the place in use first, then the page's forms, then the parts of the request."""
    places = list(_request_places(page, fetch, tuple(starts)))
    if page and page.url.startswith(WEB):
        forms = [_form_place(page.url, boxes, fetch, tuple(starts)) for boxes in search_forms(page)]
        places = [*places, *forms] if fetch.send else [*forms, *places]
    return sorted(places, key=lambda place: not place.sources)


def search_settings(
    place: SearchPlace, sources: Mapping[str, FieldSource], table: Sequence[Sequence[str]]
) -> tuple[tuple[str, ...], Fetch]:
    """Return the start and settings that search once for each distinct row of the table."""
    typed = {name: column for name, column in sources.items() if isinstance(column, int)}
    rows = (tuple(row[n] if n < len(row) else "" for n in typed.values()) for row in table)
    keywords = tuple(dict.fromkeys(keyword_of(row) for row in rows if any(row)))
    fixed = {name: text for name, text in sources.items() if isinstance(text, str)}
    each = tuple(name for name, source in sources.items() if source is Every.OPTION)
    if not (keywords if typed else each):
        raise AddressError(tr("Type at least one search, and choose the field that it goes in."))
    fetch = place.fetch.but(keywords=keywords, search=None)
    if place.kind == "form":
        fields = tuple(Pair(*pair) for pair in fixed.items())
        return place.starts, fetch.but(send=None, search=Search(keyword_of(tuple(typed)), fields, each))
    values = fixed | {name: _placeholder(number) for number, name in enumerate(typed)}
    if place.kind == "query":
        encoding = fetch.request_encoding or "utf-8"
        query = (e.but(value=values.get(e.name, e.value)) for e in query_of(place.starts[0], encoding))
        return (with_query(place.starts[0], query, encoding), *place.starts[1:]), fetch
    if place.kind == "fields" and (send := fetch.send):
        fields = tuple(pair.but(value=values.get(pair.name, pair.value)) for pair in send.fields)
        return place.starts, fetch.but(send=send.but(fields=fields))
    if len(typed) < len(place.boxes):
        raise AddressError(tr("Choose a column for each input."))
    return place.starts, fetch


def guess_field_sources(
    boxes: Sequence[FormField], headings: Sequence[str], rows: Sequence[Sequence[str]]
) -> dict[str, FieldSource]:
    """Match each column to the field that its heading names, or the dropdown that offers its values."""
    width = max(map(len, (headings, *rows)))
    found: dict[str, FieldSource] = {}

    def offer(column: int, fitting: Iterator[FormField]) -> None:
        if column not in found.values() and (box := next((b for b in fitting if b.name not in found), None)):
            found[box.name] = column

    for column, heading in enumerate(headings):
        offer(column, (box for box in boxes if heading.casefold() in names_of(box)))
    for column in range(width):
        cells = [row[column] for row in rows if column < len(row) and row[column]]
        offer(column, (b for b in boxes if sum(bool(b.choice_for(c)) for c in cells) * 2 > len(cells)))
    # A column under a heading of its own, beside some that were recognised, may be the user's notes.
    if not (headings and any(not box.options for box in boxes if box.name in found)):
        for column in (
            (*likely_search_columns(headings, rows), *likely_search_columns((), rows)) if width else ()
        ):
            offer(column, (box for box in boxes if not box.options))
    return found


def names_of(box: FormField) -> set[str]:
    return {box.name.casefold(), box.label.casefold()}


def _placeholder(number: int) -> str:
    return f"{{keyword{number + 1}}}" if number else "{keyword}"


def _form_place(url: str, boxes: list[FormField], fetch: Fetch, starts: tuple[str, ...]) -> SearchPlace:
    search = fetch.search
    if not (search and {box.name for box in boxes}.issuperset(search.inputs)):
        return SearchPlace("form", boxes, (url,), fetch)
    sources: dict[str, FieldSource] = {pair.name: pair.value for pair in search.fields}
    hidden = [FormField(name, name) for name in sources if all(box.name != name for box in boxes)]
    sources |= {name: column for column, name in enumerate(inputs_of(search.field))}
    return SearchPlace(
        "form", boxes + hidden, starts, fetch, sources | dict.fromkeys(search.each, Every.OPTION)
    )


def _request_places(page: Page | None, fetch: Fetch, starts: tuple[str, ...]) -> Iterator[SearchPlace]:
    wanted = inputs_wanted(fetch.but(search=None), starts[0]) if starts else 0
    places = []
    if fetch.send:
        places.append(
            _place_from_pairs(
                "fields", [(pair.name, pair.value) for pair in fetch.send.fields], starts, fetch
            )
        )
    if page and page.url.startswith(WEB):
        here = starts if wanted else (page.url,)
        encoding = (wanted and fetch.request_encoding) or query_encoding(here[0], page.encoding)
        pairs = [(entry.name, entry.value) for entry in query_of(here[0], encoding) if not entry.secret]
        encoded = fetch.but(request_encoding=None if encoding == "utf-8" else encoding)
        places.append(_place_from_pairs("query", pairs, here, encoded))
    whole = [place for place in places if place.boxes and len(place.sources) == wanted]
    if wanted and not whole:
        boxes = [FormField(_placeholder(number), _placeholder(number)) for number in range(wanted)]
        yield SearchPlace("marks", boxes, starts, fetch, {box.name: n for n, box in enumerate(boxes)})
    yield from whole


def _place_from_pairs(
    kind: Literal["query", "fields"], pairs: list[tuple[str, str]], starts: tuple[str, ...], fetch: Fetch
) -> SearchPlace:
    marked = {name: int(found[1] or 1) - 1 for name, value in pairs if (found := KEYWORD.fullmatch(value))}
    usable = {name: value for name, value in pairs if name in marked or "{" not in value}
    names = sorted(usable, key=lambda name: usable[name].isdecimal())
    boxes = [FormField(name, name if name in marked else f"{name}={usable[name]}") for name in names]
    return SearchPlace(kind, boxes, starts, fetch, marked)
