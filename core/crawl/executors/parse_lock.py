"""The lock that lets threads fetch side by side, but parse one at a time."""

import threading
import time

_LONGEST_WAIT = 1.0


class ParseLock:
    """A lock that is held while a page is parsed and read, so that a process builds one tree at a time.

    lxml lets go of the interpreter at each XPath, so threads that read together would swap at every cell.
    """

    def __init__(self) -> None:
        self.lost = 0.0
        """Seconds in all that holders had work to do but no core to do it on."""
        self._lock = threading.Lock()
        self._threads: dict[int, tuple[bool, float]] = {}

    @property
    def wanted_by(self) -> int:
        """How many threads have their page, and now work on it or wait to."""
        return len(self._threads)

    def __enter__(self) -> None:
        self._threads[threading.get_ident()] = False, 0.0
        # A page with a hopelessly slow selector must not hold up the others.
        self._threads[threading.get_ident()] = self._lock.acquire(timeout=_LONGEST_WAIT), _idle_time()

    def __exit__(self, *_: object) -> None:
        held, idle = self._threads.pop(threading.get_ident())
        self.lost += _idle_time() - idle
        if held:
            self._lock.release()


def _idle_time() -> float:
    return time.perf_counter() - time.thread_time()
