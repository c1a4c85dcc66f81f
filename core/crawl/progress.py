"""What a run tells the user while it goes."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Literal, NamedTuple

from pagepluck.core.crawl.store.ordered_rows import OrderedRow, Values
from pagepluck.core.i18n import format_pages, format_rows, tr

if TYPE_CHECKING:
    from pagepluck.core.crawl.engine.loop import Engine

Phase = Literal["running", "paused", "waiting", "saving"]
_LIVE_ROWS_AT_ONCE = 2000
_RATE_SAMPLES = 300


class Progress(NamedTuple):
    """How far a run has got."""

    pages: int
    rows: int
    failed: int
    known: int = 0
    """Pages that were found and are not yet read."""
    left: int | None = None
    """Pages still to read, or None while paging or links may lead to any number more."""
    seconds_left: float | None = None
    phase: Phase = "running"
    """`waiting` is for a site that failed or asked for a pause."""
    new_rows: tuple[Values, ...] = ()
    """In a run with `live_rows`: the rows that were completed since the last time, in the site's order."""
    language: str | None = None

    def __str__(self) -> str:
        parts = [format_pages(self.pages), format_rows(self.rows)]
        if self.failed:
            parts.append(tr("{:,} failed").format(self.failed))
        if self.phase != "running":
            phases = {"paused": tr("paused"), "waiting": tr("waiting for the site"), "saving": tr("saving")}
            parts.append(phases[self.phase])
        elif self.seconds_left is not None:
            parts.append(tr("about {} left").format(format_duration(self.seconds_left)))
        return ", ".join(parts)


ProgressListener = Callable[[Progress], None]


class ProgressMeter:
    """Reads an engine's progress. `starts` is how many start addresses there are, as far as is known."""

    def __init__(self, engine: "Engine", starts: int, live: Iterable[OrderedRow | None] | None) -> None:
        self._engine = engine
        self._starts = starts
        self._live = iter(live or ())
        self._shown = 0 if live else None
        self._samples: deque[tuple[float, int]] = deque(maxlen=_RATE_SAMPLES)

    def read(self, phase: Phase | None = None) -> Progress:
        recorder = self._engine.recorder
        phase = phase or self._phase()
        left = self._engine.scheduler.pages_left(self._starts)
        ready = takewhile(bool, islice(self._live, _LIVE_ROWS_AT_ONCE))
        rows = tuple(row.values for row in ready if row)
        seconds = self._seconds_for(left, recorder.pages + recorder.failed)
        if self._shown is not None:
            self._shown += len(rows)
        counts = (
            recorder.pages,
            recorder.rows if self._shown is None else self._shown,
            recorder.failed,
            recorder.waiting,
        )
        return Progress(*counts, left, seconds, phase, rows, recorder.language)

    def _phase(self) -> Phase:
        if self._engine.controls.paused:
            self._samples.clear()
            return "paused"
        return "waiting" if self._engine.frontier.is_backing_off(time.monotonic()) else "running"

    def _seconds_for(self, left: int | None, done: int) -> float | None:
        self._samples.append((time.monotonic(), done))
        (then, before), (now, _) = self._samples[0], self._samples[-1]
        return left * (now - then) / (done - before) if left and now - then > 1 and done > before else None


def format_duration(seconds: float) -> str:
    if seconds < 90:
        return tr("1 second") if seconds < 1.5 else tr("{:.0f} seconds").format(seconds)
    return (
        tr("{:.0f} minutes").format(seconds / 60)
        if seconds < 5400
        else tr("{:.1f} hours").format(seconds / 3600)
    )
