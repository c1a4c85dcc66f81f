"""The in-process schedule of checks, on APScheduler. It says when one is due, and runs none."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr

_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_INTERVAL = re.compile(
    r"(\d{1,9}(?:\.\d+)?)? ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)", re.IGNORECASE
)
_LONGEST = 366 * _UNITS["d"]
POLL_SECONDS = 30
"""Seconds between looks at the clock. A timer stands still while the computer sleeps, and would ring late."""


def parse_interval(interval: str) -> float:
    found = _INTERVAL.fullmatch(interval.strip())
    seconds = float(found[1] or 1) * _UNITS[found[2][0].lower()] if found else 0
    if not 1 <= seconds <= _LONGEST:
        raise PluckError(
            tr('"{}" is not a time from a second to a year. Write it like 30m, 6h, 1d or 1w.').format(
                interval
            )
        )
    return seconds


class Schedule:
    """Calls `due` with a name, from a thread of its own. Any number of missed times makes one call."""

    def __init__(self, due: Callable[[str], object]) -> None:
        from apscheduler.schedulers.background import BackgroundScheduler

        self._due = due
        options = {"coalesce": True, "misfire_grace_time": None}
        self._scheduler: Any = BackgroundScheduler(timezone=UTC, job_defaults=options)
        self._scheduler.add_job(lambda: None, "interval", seconds=POLL_SECONDS)
        self._scheduler.start()

    def add(self, name: str, seconds: float, last: float = 0) -> None:
        """Schedule a name every `seconds` from the time `last`, beginning at once if it is overdue."""
        now, interval = datetime.now(UTC), timedelta(seconds=seconds)
        first = min(max(now, datetime.fromtimestamp(last, UTC) + interval), now + interval)
        self._scheduler.add_job(
            self._due,
            "interval",
            (name,),
            id=name,
            replace_existing=True,
            seconds=seconds,
            next_run_time=first,
        )

    def remove(self, name: str) -> None:
        if job := self._scheduler.get_job(name):
            job.remove()

    def next_time(self, name: str) -> float | None:
        job = self._scheduler.get_job(name)
        return job.next_run_time.timestamp() if job else None

    def close(self) -> None:
        self._scheduler.shutdown(wait=False)
