"""Navigates a single-page app by its own router, which avoids loading its scripts for every page.

Each such page must prove that its content belongs to its address, and some are also loaded in full and
compared. The first difference ends the shortcut.
"""

import re
import threading
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from pagepluck.core.document import WEB
from pagepluck.core.errors import FetchError, RequestCancelled
from pagepluck.core.extract import Row
from pagepluck.core.fetch.browser.row_batches import Rendered
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.fetch.browser.snapshot_rows import SnapshotRows
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.fetch.browser.waiting import (
    FOREVER,
    Readiness,
    WaitLimits,
    holds_placeholder,
    judge_rows,
    settle,
)
from pagepluck.core.fetch.browser.xhr import XhrResponse
from pagepluck.core.recipe import Level, Request

_FIRST_COMPARED = 3
_THEN_EVERY = 50
_MISSES_ALLOWED = 2
"""More than the pages that were proved. Beyond that the site is no such app, or gives too little proof."""
_UNCHANGED = WaitLimits(idle=0.1, active=1, busy=FOREVER)
_SECONDS_TO_ROUTE = 0.012
"""A look at the page any sooner would only find it busy."""
_WORD = re.compile(r"[^\W_]+")


class OpenPage(NamedTuple):
    """The address that a tab shows, and the row that was read from it."""

    url: str
    row: Row


def can_navigate_in_page(request: Request, level: Level) -> bool:
    """Whether a request is for one of many like pages that each give one row, with no steps."""
    is_plain = level.rows is None and level.next is None and not (level.steps or level.click)
    return is_plain and bool(level.columns) and request.method == "GET" and request.url.startswith(WEB)


class InPageNavigation:
    """Navigates by the router for one level on one origin, and tracks whether that is reliable.

    The tabs share one.
    """

    def __init__(self, level: Level) -> None:
        self._level = level
        self._lock = threading.Lock()
        self._proved = self._missed = self._agreed = 0
        self._differed = False
        self._loaded: list[Row] = []
        """The rows of the latest pages that were loaded in full."""

    @property
    def is_usable(self) -> bool:
        return not self._differed and self._missed < self._proved + _MISSES_ALLOWED

    def navigate(self, tab: Tab, shown: OpenPage, url: str) -> tuple[Rendered, Row] | None:
        """Go to an address by the router, and return the page and its row. None if it has to be loaded."""
        try:
            found = self._navigate(tab, shown, url) if url != shown.url else None
        except RequestCancelled:
            raise
        except FetchError:
            found = None
        with self._lock:
            self._proved += found is not None
            self._missed += found is None
        return found

    def needs_comparing(self) -> bool:
        """Whether the page that was just proved must also be loaded, and given to `compare`."""
        return self._differed or self._agreed < _FIRST_COMPARED or self._proved % _THEN_EVERY == 0

    def compare(self, quick: Row | None, loaded: Row) -> None:
        """Record the row of a fully loaded page, and compare it with the router's row, if there is one."""
        with self._lock:
            self._loaded = [*self._loaded[-20:], loaded]
            if quick is not None:
                self._agreed += quick == loaded
                self._differed = self._differed or quick != loaded

    def _navigate(self, tab: Tab, shown: OpenPage, url: str) -> tuple[Rendered, Row] | None:
        row = shown.row

        def judge(snapshot: Snapshot) -> Readiness:
            nonlocal row
            [row] = SnapshotRows(snapshot, self._level).rows
            readiness = Readiness(_UNCHANGED) if row == shown.row else judge_rows([row], _UNCHANGED)
            return readiness._replace(limits=readiness.limits._replace(busy=FOREVER))

        tab.url = url
        if not tab.do("navigate", url):
            return None
        tab.pause(_SECONDS_TO_ROUTE)
        snapshot = settle(tab, judge)
        responses, refused = tab.responses(), tab.latest.refusals
        if refused or snapshot.url != url or not any(row) or holds_placeholder(row):
            return None
        return (
            (Rendered(snapshot.page, None, responses), row)
            if self._belongs_to_address(shown, url, row, responses)
            else None
        )

    def _belongs_to_address(
        self, shown: OpenPage, url: str, row: Row, responses: Sequence[XhrResponse]
    ) -> bool:
        """Whether no value can be left over from the page before.

        Each has changed, or is in an answer to a request that names this page, or is the same on every page.
        """
        own = _words(url) - _words(shown.url)
        answers = [
            each.data.decode(errors="replace") for each in responses if own & _words(_request_text(each))
        ]
        if responses and not answers:
            return False
        stayed = [
            (place, value)
            for place, (value, before) in enumerate(zip(row, shown.row, strict=True))
            if value and value == before
        ]
        return row != shown.row and all(
            any(value in answer for answer in answers) or self._is_constant(place, value)
            for place, value in stayed
        )

    def _is_constant(self, place: int, value: str) -> bool:
        loaded = self._loaded
        return len(set(loaded)) > 1 and all(row[place] == value for row in loaded)


def _request_text(response: XhrResponse) -> str:
    return f"{response.request.url} {(response.request.body or b'').decode(errors='replace')}"


def _words(text: str) -> set[str]:
    """Return the words of an address without its host, whose numbers are the same for every page."""
    return set(_WORD.findall(unquote(text).split("/", 3)[-1].casefold()))
