"""Reading a level's rows from a tab: once, or again after each click or scroll."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pagepluck.core.document import Page, visible_text
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import (
    Record,
    RegexMatch,
    Row,
    SiblingRun,
    columns_and_link,
    find_records,
    read_rows,
)
from pagepluck.core.fetch.browser.click_all import Expander
from pagepluck.core.fetch.browser.new_rows import SeenRow, find_new_rows
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.fetch.browser.steps import control_in, find_control
from pagepluck.core.fetch.browser.tab import Tab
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
from pagepluck.core.recipe import ClickPaging, Level, ScrollPaging

_ROWS_KEPT = 100
"""At each end of a growing list. Snapshots leave out the rows between, so each costs the same."""
_MOST_IDLE_SCREENS = 200
_AT_A_GLANCE = WaitLimits(idle=0.03, active=0.3, busy=3)
_AT_THE_END = WaitLimits(idle=1.5, active=6, busy=ABSENT.busy)


class Rendered(NamedTuple):
    """One snapshot of a page, and which of its rows are new."""

    page: Page
    fresh: tuple[int, ...] | None = None
    """Which of the page's records have not come before. None stands for all."""
    responses: tuple[XhrResponse, ...] = ()
    gap: FetchError | None = None
    """Why a value may be missing: a cell is empty, and a request of the page's scripts has failed."""


class _SnapshotRows:
    """A level's rows in one snapshot."""

    def __init__(self, snapshot: Snapshot, level: Level) -> None:
        self.snapshot = snapshot
        self._records = find_records(snapshot.page, level.rows)
        self.rows: list[Row] = read_rows(snapshot.page, self._records, columns_and_link(level))

    @cached_property
    def seen_rows(self) -> list[SeenRow]:
        """A row with no value at all holds a place for one that is still to come."""
        return [
            SeenRow(place, self._node(record), _content(record), row)
            for place, (record, row) in enumerate(zip(self._records, self.rows, strict=True))
            if any(row)
        ]

    def _node(self, record: Record) -> str | None:
        return None if isinstance(record, RegexMatch) else self.snapshot.number_of(record.element)


def read_batches(tab: Tab, level: Level, delay: float) -> Iterator[Rendered]:
    if not level.columns and not level.follow:
        yield Rendered(settle(tab, _judge_text).page, None, tab.responses())
        return
    reader = _BatchReader(tab, level)
    reading = reader.read(ABSENT)
    if not any(map(any, reading.rows)):
        _raise_failure(tab)
    yield Rendered(reading.snapshot.page, None, tab.responses(), _gap(tab, reading.rows))
    if isinstance(level.next, ClickPaging | ScrollPaging) and reading.seen_rows:
        yield from reader.further(reading, delay)


def wait_for_rows(tab: Tab, level: Level) -> list[Row]:
    return _BatchReader(tab, level).read(ABSENT).rows


def read_as_it_is(tab: Tab) -> Rendered:
    """Read a page that the user has been looking at, without waiting for its timers."""
    tab.do("forgetTimers")
    return Rendered(settle(tab, lambda snapshot: Readiness(_AT_A_GLANCE)).page, None, tab.responses())


class _BatchReader:
    def __init__(self, tab: Tab, level: Level) -> None:
        self._tab = tab
        self._level = level
        self._button = level.next.xpath if isinstance(level.next, ClickPaging) else None
        self._expander = Expander(tab, level.steps)
        self._seen: Sequence[SeenRow] = ()
        self._earlier: deque[str] = deque(maxlen=2 * _ROWS_KEPT)

    def read(self, if_nothing_new: WaitLimits) -> _SnapshotRows:
        readings: list[_SnapshotRows] = []

        def judge(snapshot: Snapshot) -> Readiness:
            readings[:] = [reading := _SnapshotRows(snapshot, self._level)]
            rows = [row.values for row in self._fresh(reading)] if self._seen else reading.rows
            return judge_rows(rows, if_nothing_new)

        self._expander.expand(lambda: settle(self._tab, judge))
        return readings[0]

    def further(self, reading: _SnapshotRows, delay: float) -> Iterator[Rendered]:
        tab = self._tab
        tab.do("forgetRequests")
        self._seen = reading.seen_rows
        shown = {_digest(self._seen)}
        while True:
            tab.pause(delay)
            found = self._click(reading, self._button) if self._button else self._scroll()
            if found is None or not (fresh := self._fresh(found)):
                _raise_failure(tab)
                return
            # The last page's Next may lead back to the first.
            if len(fresh) == len(found.seen_rows) and _digest(fresh) in shown:
                return
            shown.add(_digest(fresh))
            reading = found
            gap = _gap(tab, [row.values for row in fresh])
            yield Rendered(reading.snapshot.page, tuple(row.record for row in fresh), tab.responses(), gap)
            self._remember(reading.seen_rows)

    def _click(self, reading: _SnapshotRows, xpath: str) -> _SnapshotRows | None:
        tab = self._tab
        control = control_in(tab, reading.snapshot, xpath) or find_control(tab, xpath, MAY_NEVER_COME)
        tab.do("forgetTimers")
        while control and tab.do("act", control.number, "click") is None:
            control = find_control(tab, xpath, MAY_NEVER_COME)
        return self.read(ABSENT) if control else None

    def _scroll(self) -> _SnapshotRows | None:
        self._tab.do("forgetTimers")
        rows = self._seen
        for _ in range(_MOST_IDLE_SCREENS):
            moved = self._tab.do("scrollPast", [row.node for row in rows[-_ROWS_KEPT:] if row.node])
            if moved is None:
                self._tab.do("scrollToEnd")
            reading = self.read(COMPLETE if moved else _AT_THE_END)
            if not moved or self._fresh(reading):
                return reading
            rows = reading.seen_rows
        return None

    def _fresh(self, reading: _SnapshotRows) -> list[SeenRow]:
        return find_new_rows(
            self._seen, reading.seen_rows, turns_pages=self._button is not None, earlier=self._earlier
        )

    def _remember(self, rows: Sequence[SeenRow]) -> None:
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


def _gap(tab: Tab, rows: Sequence[Row]) -> FetchError | None:
    return None if all(all(row) and not holds_placeholder(row) for row in rows) else tab.failure()


def _judge_text(snapshot: Snapshot) -> Readiness:
    """Judge a page with no column to wait for: it is ready when it has words and is at rest."""
    return Readiness(PARTLY_THERE if visible_text(snapshot.page.root) else MAY_NEVER_COME)


def _content(record: Record) -> str:
    if isinstance(record, RegexMatch):
        return record.match.group()
    members = record.members if isinstance(record, SiblingRun) else [record.element]
    elements = [member for member in members if isinstance(member.tag, str)]
    links = [link.get("href", "") for element in elements for link in element.iter("a")]
    text = "\n".join([*map(visible_text, elements), *links])
    return text or " ".join(image.get("src", "") for element in elements for image in element.iter("img"))


def _digest(rows: Sequence[SeenRow]) -> int:
    return hash(tuple(row.content for row in rows))
