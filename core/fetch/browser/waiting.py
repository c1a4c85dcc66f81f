"""Waiting until a page has what the recipe reads, or has clearly stopped working towards it."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from typing import NamedTuple

from pagepluck.core.extract import Row
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.fetch.browser.tab import Activity, Tab

_POLL_SECONDS = 0.015
_LONGEST_GAP = 0.15
_PLACEHOLDER = re.compile(r"(?:loading|please wait|加载中)\W*|.{0,16}(?:\.\.\.|…)", re.IGNORECASE)


class PageState(Enum):
    IDLE = "nothing is under way"
    STIRRING = "timers run, or the DOM changes"
    BUSY = "a request awaits its answer"


class WaitLimits(NamedTuple):
    """How many seconds a page may spend in each mood, with no progress, before it is taken as it is."""

    idle: float
    stirring: float
    busy: float

    def with_mood(self, mood: PageState) -> float:
        return {PageState.IDLE: self.idle, PageState.STIRRING: self.stirring, PageState.BUSY: self.busy}[mood]


FOREVER = float("inf")
COMPLETE = WaitLimits(idle=0.03, stirring=1, busy=5)
PARTLY_THERE = WaitLimits(idle=0.3, stirring=3, busy=10)
ABSENT = WaitLimits(idle=4, stirring=10, busy=FOREVER)
MAY_NEVER_COME = WaitLimits(idle=1, stirring=5, busy=FOREVER)


class Readiness(NamedTuple):
    patience: WaitLimits
    progress: Hashable = None
    """A change in this starts the wait anew."""


def judge_rows(rows: Sequence[Row], if_none: WaitLimits = ABSENT) -> Readiness:
    filled = [sum(map(bool, column)) for column in zip(*rows, strict=True)]
    if not any(filled):
        return Readiness(if_none)
    unfinished = not all(filled) or not all(map(any, rows)) or any(map(holds_placeholder, rows))
    return Readiness(PARTLY_THERE if unfinished else COMPLETE, (len(rows), *filled))


def holds_placeholder(row: Row) -> bool:
    return any(value and _PLACEHOLDER.fullmatch(value) for value in row)


def settle(tab: Tab, judge: Callable[[Snapshot], Readiness]) -> Snapshot:
    """The page once `judge` has no more patience with it. A page that is still busy at the timeout fails."""
    deadline = time.monotonic() + tab.timeout
    spent: dict[PageState, float] = defaultdict(float)
    snapshot, finding = None, Readiness(ABSENT)
    before, then = Activity(), time.monotonic()
    while True:
        activity = tab.activity()
        mood = _state_of(activity, before)
        # After a long gap the machine is overloaded, and the page has had little time either.
        spent[mood] += min(time.monotonic() - then, _LONGEST_GAP)
        if mood is not PageState.IDLE:
            spent[PageState.IDLE] = 0
        if activity.reading:
            snapshot = None
        elif snapshot is None or activity.version != before.version:
            earlier = finding if snapshot else None
            if (snapshot := tab.snapshot()) and (finding := judge(snapshot)) != earlier:
                spent.clear()
        patience = finding.patience.with_mood(mood)
        late = time.monotonic() > deadline
        if snapshot and (spent[mood] >= patience or (late and patience != FOREVER)):
            return snapshot
        if late:
            raise tab.too_slow()
        before, then = activity, time.monotonic()
        tab.pause(_POLL_SECONDS * (1 if spent[mood] < 0.3 else 4))


def _state_of(activity: Activity, before: Activity) -> PageState:
    if activity.requests:
        return PageState.BUSY
    return PageState.STIRRING if activity.timers or activity != before else PageState.IDLE
