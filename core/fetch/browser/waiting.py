"""Waits until a page has what the recipe reads, or has stopped loading and changing."""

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
_BUSY_BEFORE_A_LOOK = 0.25
"""A snapshot taken while a quick request is open would only have to be taken again."""
_PLACEHOLDER = re.compile(r"(?:loading|please wait|加载中)\W*|.{0,16}(?:\.\.\.|…)", re.IGNORECASE)


class PageState(Enum):
    IDLE = "nothing is under way"
    ACTIVE = "timers run, or the DOM changes"
    BUSY = "a request awaits its answer"


class WaitLimits(NamedTuple):
    """How many seconds a page may spend in each state, with no progress, before it is taken as it is."""

    idle: float
    active: float
    busy: float

    def for_state(self, state: PageState) -> float:
        return {PageState.IDLE: self.idle, PageState.ACTIVE: self.active, PageState.BUSY: self.busy}[state]


FOREVER = float("inf")
COMPLETE = WaitLimits(idle=0.03, active=1, busy=5)
PARTLY_THERE = WaitLimits(idle=0.3, active=3, busy=10)
ABSENT = WaitLimits(idle=4, active=10, busy=FOREVER)
MAY_NEVER_COME = WaitLimits(idle=1, active=5, busy=FOREVER)


class Readiness(NamedTuple):
    """The limits for waiting on a snapshot, and a measure of the page's progress."""

    limits: WaitLimits
    progress: Hashable = None
    """A change in this starts the wait anew."""


def judge_rows(rows: Sequence[Row], if_none: WaitLimits = ABSENT) -> Readiness:
    """Choose the wait limits for rows: short if every column has values, longer if some may yet come."""
    filled = [sum(map(bool, column)) for column in zip(*rows, strict=True)]
    if not any(filled):
        return Readiness(if_none)
    unfinished = not all(filled) or not all(map(any, rows)) or any(map(holds_placeholder, rows))
    return Readiness(PARTLY_THERE if unfinished else COMPLETE, (len(rows), *filled))


def holds_placeholder(row: Row) -> bool:
    return any(value and _PLACEHOLDER.fullmatch(value) for value in row)


def settle(tab: Tab, judge: Callable[[Snapshot], Readiness]) -> Snapshot:
    """Poll the page until the limit that `judge` sets has passed, and return its snapshot.

    A page that is still busy at the timeout raises an error.
    """
    deadline = time.monotonic() + tab.timeout
    spent: dict[PageState, float] = defaultdict(float)
    snapshot, readiness = None, Readiness(ABSENT)
    version: object = None
    before, then = Activity(), time.monotonic()
    while True:
        activity = tab.activity()
        state = _state_of(activity, before)
        # After a long gap the machine is overloaded, and the page has had little time either.
        spent[state] += min(time.monotonic() - then, _LONGEST_GAP)
        if state is not PageState.IDLE:
            spent[PageState.IDLE] = 0
        if activity.reading:
            snapshot = None
        elif state is PageState.BUSY and spent[state] < _BUSY_BEFORE_A_LOOK and version is None:
            pass
        elif snapshot is None or activity.version != version:
            version = activity.version
            earlier = readiness if snapshot else None
            if (snapshot := tab.snapshot()) and (readiness := judge(snapshot)) != earlier:
                spent.clear()
        limit = readiness.limits.for_state(state)
        late = time.monotonic() > deadline
        if snapshot and (spent[state] >= limit or (late and limit != FOREVER)):
            return snapshot
        if late:
            raise tab.too_slow()
        before, then = activity, time.monotonic()
        if snapshot and readiness.limits.idle <= COMPLETE.idle and not (activity.requests or activity.timers):
            # The page counts its changes, so one look at the end shows whether it stayed idle.
            tab.pause(readiness.limits.idle - spent[PageState.IDLE])
        else:
            tab.pause(_POLL_SECONDS * (1 if spent[state] < 0.3 else 4))


def _state_of(activity: Activity, before: Activity) -> PageState:
    if activity.requests:
        return PageState.BUSY
    return PageState.ACTIVE if activity.timers or activity != before else PageState.IDLE
