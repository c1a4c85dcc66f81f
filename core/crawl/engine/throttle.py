"""How fast one site is asked, and how long it is given to recover from a fault."""

from collections import deque
from typing import TYPE_CHECKING

from pagepluck.core.crawl.task_types import Fault, Task
from pagepluck.core.recipe import Fetch

if TYPE_CHECKING:
    from pagepluck.core.fetch import RobotsRules

FIRST_WAIT = 0.25
LONGEST_WAIT = 4.0
LONGEST_RETRY_AFTER = 3600.0
LONGEST_OUTAGE = 1800.0
_RETRIES_UNREACHED = 2
_RETRIES_OF_OUR_OWN = 3
_RETRIES_OF_A_WRONG_PAGE = 2
_OUTAGE = (502, 503, 504)


class HostThrottle:
    """One host's queue, delay and back-off. Times are those of `time.monotonic`."""

    def __init__(self, fetch: Fetch) -> None:
        self.delay = fetch.delay
        self.connections = fetch.connections
        self.robots: RobotsRules | None = None
        self.needs_robots = fetch.robots
        self._retries = fetch.retries
        self.queue: deque[Task] = deque()
        self.busy = 0
        self.opens = 0.0
        """No request starts before this."""
        self._backoff = 0.0
        self._first_answer: float | None = None
        self._last_answer = 0.0
        self._retries_help = False

    @property
    def has_room(self) -> bool:
        return self.busy < (1 if self.needs_robots else self.connections)

    @property
    def has_answered(self) -> bool:
        return self._first_answer is not None

    def obey(self, robots: "RobotsRules") -> None:
        """Apply the rules and crawl delay of robots.txt."""
        self.robots, self.needs_robots = robots, False
        self.delay = max(self.delay, robots.delay or 0)

    def take(self, now: float) -> tuple[Task, bool]:
        """Return the next task, and whether robots.txt allows it.

        Only a request that is sent uses up a turn.
        """
        task = self.queue.popleft()
        task.delay = self.delay
        self.busy += 1
        allowed = self.robots is None or self.robots.allows(task.request.url)
        if allowed and not self.needs_robots:
            self.opens = now + self.delay + self._backoff
        return task, allowed

    def answered(self, now: float, tries: int) -> None:
        """Record an answer, and halve the back-off."""
        self._first_answer = now if self._first_answer is None else self._first_answer
        self._last_answer = now
        self._retries_help |= tries > 1
        self._backoff = self._backoff / 2 if self._backoff > FIRST_WAIT / 20 else 0

    def failed(self, now: float, tries: int, fault: Fault) -> float | None:
        """Slow down, and return the seconds until the request is tried again, or None to give up."""
        if fault.ours:
            return 0 if tries <= _RETRIES_OF_OUR_OWN else None
        asked = fault.retry_after or 0
        # A computer that has lost its network says "no such site", which is otherwise not worth a retry.
        outage = (fault.unsent or fault.status in _OUTAGE) and self._worth_waiting_for(now)
        if asked > LONGEST_RETRY_AFTER or not (fault.retry or outage):
            return None
        most = 30 if outage or fault.status == 429 else 1
        self._backoff = min(max(self._backoff * 2, FIRST_WAIT / 25), most * FIRST_WAIT)
        self.opens = max(self.opens, now + asked)
        if tries > self._retries_for(fault) and not (outage and self._retries):
            return None
        return max(asked, min(FIRST_WAIT * 2.0 ** min(tries - 1, 10), LONGEST_WAIT))

    def _retries_for(self, fault: Fault) -> int:
        """Return the retries allowed: few for a site that has never answered, double where they help."""
        if fault.heading is not None:
            return min(self._retries, _RETRIES_OF_A_WRONG_PAGE)
        if self._first_answer is None and fault.status is None:
            return min(self._retries, _RETRIES_UNREACHED)
        return self._retries * (2 if self._retries_help else 1)

    def _worth_waiting_for(self, now: float) -> bool:
        """Whether an outage is still shorter than the time for which the site had worked."""
        if self._first_answer is None:
            return False
        return now - self._last_answer < min(self._last_answer - self._first_answer, LONGEST_OUTAGE)
