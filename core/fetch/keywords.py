"""The places where a keyword could go, each with the settings that put it there."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pagepluck.core.documents.page import Page
from pagepluck.core.documents.urls import WEB
from pagepluck.core.extract.forms import search_boxes
from pagepluck.core.fetch.drafts import encoding_of, query_of, with_query
from pagepluck.core.fetch.starts import uses_keyword
from pagepluck.core.model.requests import KEYWORD, Fetch, Search


class Place(NamedTuple):
    kind: Literal["kept", "box", "query", "field"]
    label: str
    starts: tuple[str, ...]
    fetch: Fetch


def keyword_places(page: Page | None, fetch: Fetch, starts: Sequence[str]) -> list[Place]:
    """The one in use first, then the page's search boxes, then the parts of the request."""
    places = []
    if starts and uses_keyword(fetch, starts[0]):
        places.append(Place("kept", fetch.search.field if fetch.search else KEYWORD, tuple(starts), fetch))
    places += _in_fields(fetch, tuple(starts))
    if page and page.url.startswith(WEB):
        plain = fetch.but(send=None, search=None)
        boxes = search_boxes(page) if page.kind == "html" else ()
        places += [Place("box", box.label, (page.url,), plain.but(search=Search(box.name))) for box in boxes]
        places += _in_query(page, fetch.but(search=None))
    return places


def _in_query(page: Page, fetch: Fetch) -> Iterator[Place]:
    encoding = encoding_of(page.url, page.encoding)
    entries = query_of(page.url, encoding)
    fetch = fetch.but(request_encoding=None if encoding == "utf-8" else encoding)
    for entry in sorted(entries, key=lambda entry: entry.value.isdecimal()):
        if not entry.secret:
            query = (other.but(value=KEYWORD) if other is entry else other for other in entries)
            yield Place(
                "query", f"{entry.name}={entry.value}", (with_query(page.url, query, encoding),), fetch
            )


def _in_fields(fetch: Fetch, starts: tuple[str, ...]) -> Iterator[Place]:
    if send := fetch.send:
        for pair in sorted(send.fields, key=lambda pair: pair.value.isdecimal()):
            if "{" not in pair.value:
                fields = tuple(other.but(value=KEYWORD) if other is pair else other for other in send.fields)
                changed = fetch.but(search=None, send=send.but(fields=fields))
                yield Place("field", f"{pair.name}={pair.value}", starts, changed)
