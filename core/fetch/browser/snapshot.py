"""Parses a browser's DOM at one moment as a `Page` whose elements can be found again in the browser."""

import re
from collections.abc import Iterable
from functools import cached_property

import msgspec

from pagepluck.core.document import Element, Page, SheetTexts
from pagepluck.core.fetch.linked_sheets import FetchSheets

_ATTRIBUTE = "data-pluck-node"
_NUMBER = re.compile(rf' {_ATTRIBUTE}="[^"]*"')
_FRAME = re.compile(r"<!--pluck-frame (\S*)-->")


class Frame(msgspec.Struct):
    """One frame's HTML, as snapshot.js writes it. The top frame's path is empty."""

    path: str
    url: str
    html: str
    size: int
    """The length of `html`, which is left empty past the limit for a page."""
    redraws: bool = False
    """A data grid was widened, and has yet to draw the columns that were out of view."""


class Snapshot:
    """The DOM of all of a page's frames, the top one first, joined into one document."""

    def __init__(self, frames: Iterable[Frame], fetch_sheets: FetchSheets | None = None) -> None:
        self._fetch_sheets = fetch_sheets
        waiting = {frame.path: frame for frame in frames}
        top = waiting.pop(next(iter(waiting)))
        self.url = top.url
        self._html = _with_frames(top.html, waiting)

    @cached_property
    def page(self) -> Page:
        data = _NUMBER.sub("", self._html).encode()
        return self._read(data, self._fetch_sheets(data, self.url) if self._fetch_sheets else {})

    def number_of(self, element: Element) -> str | None:
        """Return the browser's number for an element of `page`. None for one that only the parser implied."""
        return self._numbers.get(element)

    def element(self, number: str) -> Element | None:
        return next((element for element, found in self._numbers.items() if found == number), None)

    @cached_property
    def _numbers(self) -> dict[Element, str]:
        # The numbers stay out of `page`, where a column that takes HTML would keep them.
        twins = zip(self.page.nodes, self._read(self._html.encode(), {}).nodes, strict=False)
        return {element: number for element, twin in twins if (number := twin.get(_ATTRIBUTE))}

    def _read(self, data: bytes, sheets: SheetTexts) -> Page:
        return Page(data, self.url, "text/html; charset=utf-8", None, style_sheets=sheets)


def _with_frames(html: str, waiting: dict[str, Frame]) -> str:
    def content(place: re.Match[str]) -> str:
        frame = waiting.pop(place[1], None)
        return _with_frames(frame.html, waiting) if frame else ""

    return _FRAME.sub(content, html)
