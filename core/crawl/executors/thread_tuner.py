"""How many threads it takes to keep one core busy, measured as a run goes."""

import time
from collections import deque

from pagepluck.core.crawl.scraper.parse_lock import ParseLock

_SAMPLE_SECONDS = 0.01
_IDLE_SHARE, _LOW_SHARE, _FULL_SHARE = 0.25, 0.6, 0.8


class ThreadTuner:
    """Widens a thread pool while the process waits for the site, and narrows it while the core is full."""

    def __init__(self, parse_lock: ParseLock) -> None:
        self._parse_lock = parse_lock
        self._cpu_bound: deque[bool] = deque(maxlen=50)
        """Whether each of the last rounds spent most of its time working rather than waiting."""

    def record_round(self, seconds: float, cpu_seconds: float) -> None:
        """Note how long a thread took to fetch and parse some pages."""
        self._cpu_bound.append(seconds < 1.5 * cpu_seconds)

    def measure_cpu_share(self) -> float:
        """Sleep for a moment, and return the share of it for which the process had work to do."""
        began, used = time.perf_counter(), self._work_seconds()
        time.sleep(_SAMPLE_SECONDS)
        return (self._work_seconds() - used) / (time.perf_counter() - began)

    def next_width(self, width: int, share: float, stuck: int, waiting: int, most: int) -> int:
        """Return how many threads should work at once.

        `stuck` rounds lasted the whole sample, and `waiting` tasks have no thread.
        """
        parsing = self._parse_lock.wanted_by
        # On a busy machine the share is low as well, but there some rounds take no longer than their work.
        if share > _FULL_SHARE or self._cpu_bound.count(True) > len(self._cpu_bound) / 10:
            stuck = max(stuck - parsing, 0)
            narrower = min(width, max(stuck + 1, width * 3 // 4))
            return stuck + 1 if stuck >= width and share < _LOW_SHARE else narrower
        if share < _LOW_SHARE and waiting and not parsing:
            return min(width * 2 if share < _IDLE_SHARE else width + 1, most)
        return width

    def _work_seconds(self) -> float:
        """Return the CPU time so far, with the time that other programs took away in the midst of it."""
        return time.process_time() + self._parse_lock.lost
