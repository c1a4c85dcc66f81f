"""Reads a level's rows from a tab: once, or again after each click or scroll."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagepluck.core.document import Page, visible_text
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import Row
from pagepluck.core.fetch.browser.new_rows import SeenRow, find_new_rows
from pagepluck.core.fetch.browser.pager_state import PagePosition, page_position
from pagepluck.core.fetch.browser.read_more_clicks import Expander
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.fetch.browser.snapshot_rows import SnapshotRows
from pagepluck.core.fetch.browser.step_runner import control_in, find_control
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.fetch.browser.virtual_list_rows import JoinedPage
from pagepluck.core.fetch.browser.waiting import (
    ABSENT,
    COMPLETE,
    MAY_NEVER_COME,
    PARTLY_THERE,
    Readiness,
    WaitLimits,
    holds_placeholder,
    judge_rows,
    settle,
)
from pagepluck.core.fetch.browser.xhr import XhrResponse
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import ClickPaging, Level, ScrollPaging, pages_in_browser

_ROWS_KEPT = 100
"""At each end of a growing list. Snapshots leave out the rows between, so each costs the same."""
_MOST_IDLE_SCREENS = 200
_SAMPLED_VIRTUAL_ROWS = 250
_CLICKS = 2
"""A click that leaves both the rows and the page's number as they were was not heard, and is repeated."""
_ALREADY_SHOWN = WaitLimits(idle=0.03, active=0.3, busy=3)
_AT_THE_END = WaitLimits(idle=1.5, active=6, busy=ABSENT.busy)
_NUMBER_UNCHANGED = WaitLimits(idle=0.3, active=3, busy=20)


class Rendered(NamedTuple):
    """One snapshot of a page, and which of its rows are new."""

    page: Page
    fresh: tuple[int, ...] | None = None
    """Which of the page's records have not come before. None stands for all."""
    responses: tuple[XhrResponse, ...] = ()
    gap: FetchError | None = None
    """Why a value may be missing: a cell is empty, and a request of the page's scripts has failed."""


class SkippedPages(FetchError):
    """A Next button led further than to the next page."""


def read_batches(tab: Tab, level: Level, delay: float, *, sample: bool = False) -> Iterator[Rendered]:
    """Yield the page's rows, then what each click or scroll adds.

    A `sample` reads only a virtual list's start.
    """
    if not level.columns and not level.follow:
        yield Rendered(settle(tab, judge_text).page, None, tab.responses())
        return
    reader = BatchReader(tab, level, sample=sample)
    yield reader.first_batch()
    if pages_in_browser(level) and reader.current.seen_rows:
        yield from reader.later_batches(delay)


def wait_for_rows(tab: Tab, level: Level) -> list[Row]:
    return BatchReader(tab, level).read(ABSENT).rows


def read_as_it_is(tab: Tab) -> Rendered:
    """Read a page that the user has been looking at, without waiting for its timers."""
    tab.do("forgetTimers")
    return Rendered(settle(tab, lambda snapshot: Readiness(_ALREADY_SHOWN)).page, None, tab.responses())


class BatchReader:
    """Reads a list, and presses its Next button or scrolls it."""

    current: SnapshotRows
    """The latest snapshot."""

    def __init__(self, tab: Tab, level: Level, *, sample: bool = False) -> None:
        self._tab = tab
        self._level = level
        self._sample = sample
        self._button = level.next.xpath if isinstance(level.next, ClickPaging) else ""
        self._expander = Expander(tab, level.steps)
        self._seen: Sequence[SeenRow] = ()
        self._earlier: deque[str] = deque(maxlen=2 * _ROWS_KEPT)
        self._grows = self._is_virtual = False
        self._digests: set[int] = set()
        self._scrolled_past: set[str] = set()
        """The rows of this page, if it is a virtual list. Drawn again, they are not the next page's."""

    def read(
        self, if_nothing_new: WaitLimits, *, clicked: bool = False, left: PagePosition | None = None
    ) -> SnapshotRows:
        """Wait for new rows. After a click on the page at `left`, also wait for the page's number to move."""

        def judge(snapshot: Snapshot) -> Readiness:
            self.current = SnapshotRows(snapshot, self._level)
            fresh = [row.values for row in self._fresh(clicked)] if self._seen else self.current.rows
            readiness = judge_rows(fresh, if_nothing_new)
            if left and fresh and self._position() == left:
                return readiness._replace(limits=_NUMBER_UNCHANGED)
            return readiness

        self._expander.expand(lambda: settle(self._tab, judge))
        return self.current

    def first_batch(self) -> Rendered:
        rows = self.read(ABSENT).rows
        if not any(map(any, rows)) and not self._read_grids_as_built():
            _raise_failure(self._tab)
        return self._batch(None, self.current.rows)

    def later_batches(self, delay: float) -> Iterator[Rendered]:
        tab = self._tab
        tab.do("forgetRequests")
        self._seen = self.current.seen_rows
        while True:
            tab.pause(delay)
            if not (fresh := self._next_rows()):
                _raise_failure(tab)
                return
            # The last page's Next may lead back to the first.
            if len(fresh) == len(self.current.seen_rows) and _digest(fresh) in self._digests:
                return
            self._digests.add(_digest(fresh))
            yield self._batch(tuple(row.record for row in fresh), [row.values for row in fresh])
            self._remember()

    def reread(self) -> None:
        """Read the list again, after something other than paging has changed the page."""
        self._seen = ()
        self.read(ABSENT)

    def advance(self, delay: float) -> bool:
        """Go on to the list's next screen or page, keeping every row in the snapshot. False at its end."""
        self._seen = self.current.seen_rows
        if self._rows_below():
            self._scrolled_past.update(row.content for row in self._seen)
            if self._scroll_a_screen(MAY_NEVER_COME):
                return True
        self._tab.pause(delay)
        fresh = self._next_rows() if pages_in_browser(self._level) else []
        self._scrolled_past = set()
        is_new = bool(fresh) and _digest(fresh) not in self._digests
        self._digests.add(_digest(fresh))
        return is_new

    def _read_grids_as_built(self) -> bool:
        """Look for the rows in the page's own markup, which a recipe may name though it reads `tr`."""
        tab = self._tab
        if not (tab.grids_as_tables and self._level.rows):
            return False
        tab.grids_as_tables = False
        snapshot = tab.snapshot()
        if snapshot and (found := SnapshotRows(snapshot, self._level)).seen_rows:
            self.current = found
            return True
        tab.grids_as_tables = True
        return False

    def _next_rows(self) -> list[SeenRow]:
        if not self._button:
            return self._scroll()
        # After one "Load more", many lists go on by themselves as they are scrolled.
        fresh = self._click() or (self._scroll() if self._grows else [])
        self._grows = len(fresh) < len(self.current.seen_rows)
        return fresh

    def _scroll_a_screen(self, limits: WaitLimits) -> list[SeenRow]:
        self._tab.do("forgetTimers")
        self._tab.do("scrollPast", self.current.nodes[-_ROWS_KEPT:])
        self.read(limits)
        fresh = self._fresh(clicked=False)
        self._is_virtual = self._is_virtual or bool(fresh)
        return fresh

    def _rows_below(self) -> int:
        return self._tab.rows_below(self.current.nodes[-_ROWS_KEPT:], self._is_virtual)

    def _batch(self, fresh: tuple[int, ...] | None, rows: Sequence[Row]) -> Rendered:
        page, gap = self.current.snapshot.page, _missing_value_error(self._tab, rows)
        if fresh is None and pages_in_browser(self._level):
            self._digests.add(_digest(self.current.seen_rows))
        if joined := self._join_screens():
            page, fresh = joined.page(), fresh and (*fresh, *joined.places())
        return Rendered(page, fresh, self._tab.responses(), gap)

    def _join_screens(self) -> JoinedPage | None:
        """Scroll through a virtual list and join its screens. Scroll paging yields each screen instead."""
        self._scrolled_past = set()
        if self._level.rows is None or isinstance(self._level.next, ScrollPaging):
            return None
        if not (hidden := self._rows_below()):
            return None
        joined = JoinedPage(self.current, self._level)
        # An endless list makes more room as it is scrolled.
        most = _SAMPLED_VIRTUAL_ROWS if self._sample else 4 * hidden + _SAMPLED_VIRTUAL_ROWS
        contents = {row.content for row in self.current.seen_rows}
        while hidden and joined.added < most:
            self._remember()
            if not (
                fresh := self._scroll_a_screen(
                    MAY_NEVER_COME if self._is_virtual and hidden > 1 else PARTLY_THERE
                )
            ):
                _raise_failure(self._tab)
                break
            joined.add(self.current, fresh)
            contents.update(row.content for row in fresh)
            hidden = self._rows_below()
        self._scrolled_past = contents if joined.added else set()
        return joined

    def _click(self) -> list[SeenRow]:
        """Press Next, and return the rows that it brings. The page's number, if shown, must rise by one."""
        left = self._position()
        for _ in range(_CLICKS):
            if not self._press():
                if left and left.has_later and not self._grows:
                    break
                return []
            self.read(ABSENT, clicked=True, left=left)
            fresh, now = self._fresh(clicked=True), self._position()
            if left and now and now.shown > left.shown + 1:
                text = tr("The next-page button of {} went from page {} to page {}. Pick another button.")
                raise SkippedPages(text.format(self._tab.url, left.shown, now.shown))
            if fresh or not (left and left.has_later):
                return self._reread_from_top(fresh)
            _raise_failure(self._tab)
            if now != left:
                break
        assert left
        text = tr("{} showed no new rows for page {}, which its pager lists. Try again later.")
        raise FetchError(text.format(self._tab.url, left.shown + 1), retry=True)

    def _press(self) -> bool:
        tab, xpath = self._tab, self._button
        control = control_in(tab, self.current.snapshot, xpath) or find_control(tab, xpath, MAY_NEVER_COME)
        tab.do("forgetTimers")
        while control and tab.act(control.number, "click") is None:
            control = find_control(tab, xpath, MAY_NEVER_COME)
        return control is not None

    def _reread_from_top(self, fresh: list[SeenRow]) -> list[SeenRow]:
        """Scroll a virtual list's new page to its top and return its first rows.

        The list may have kept the scroll position of the page before.
        """
        has_turned = bool(fresh) and len(fresh) == len(self.current.seen_rows)
        if not (self._scrolled_past and has_turned and self._tab.do("scrollToTop", self.current.nodes)):
            return fresh
        self._seen = ()
        return self.read(ABSENT).seen_rows

    def _position(self) -> PagePosition | None:
        return page_position(self.current.snapshot.page, self._button)

    def _scroll(self) -> list[SeenRow]:
        self._tab.do("forgetTimers")
        rows = self._seen
        for _ in range(_MOST_IDLE_SCREENS):
            moved = self._tab.do("scrollPast", [row.node for row in rows[-_ROWS_KEPT:] if row.node])
            if moved is None:
                self._tab.do("scrollToEnd")
            rows = self.read(COMPLETE if moved else _AT_THE_END).seen_rows
            if (fresh := self._fresh(clicked=False)) or not moved:
                return fresh
        return []

    def _fresh(self, clicked: bool) -> list[SeenRow]:
        rows = self.current.seen_rows
        if clicked and all(row.content in self._scrolled_past for row in rows):
            return []
        return find_new_rows(self._seen, rows, turns_pages=clicked, earlier=self._earlier)

    def _remember(self) -> None:
        rows = self.current.seen_rows
        kept_all = {row.node for row in self._seen} < {row.node for row in rows}
        self._earlier.extend(row.content for row in self._seen)
        self._seen = rows
        if kept_all and isinstance(self._level.rows, str) and len(rows) > 3 * _ROWS_KEPT:
            self._tab.do("skip", [row.node for row in rows[_ROWS_KEPT:-_ROWS_KEPT] if row.node])
            self._seen = [*rows[:_ROWS_KEPT], *rows[-_ROWS_KEPT:]]


def _raise_failure(tab: Tab) -> None:
    """Raise the failure of a request for the page's data, which is not the end of the list."""
    if failure := tab.failure():
        raise failure


def _missing_value_error(tab: Tab, rows: Sequence[Row]) -> FetchError | None:
    return None if all(all(row) and not holds_placeholder(row) for row in rows) else tab.failure()


def judge_text(snapshot: Snapshot) -> Readiness:
    """Judge a page with no column to wait for: it is ready when it has words and is at rest."""
    return Readiness(PARTLY_THERE if visible_text(snapshot.page.root) else MAY_NEVER_COME)


def _digest(rows: Sequence[SeenRow]) -> int:
    return hash(tuple(row.content for row in rows))
