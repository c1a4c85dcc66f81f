"""The lock that lets threads fetch side by side, but parse one at a time."""

import threading
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_SLOWEST_PAGE = 2.0
"""Seconds. A page with a hopelessly slow selector must not hold up the others."""


class ParseLock:
    """A lock that is held while a page is parsed and read, so that a process builds one tree at a time.

    lxml lets go of the interpreter at each XPath, so threads that read together would swap at every cell.
    """

    def __init__(self) -> None:
        self.lost = 0.0
        """Seconds in all that holders had work to do but no core to do it on."""
        self._lock = threading.Lock()
        self._threads: dict[int, tuple[bool, float]] = {}
        self._page_began = 0.0

    @property
    def wanted_by(self) -> int:
        """How many threads have their page, and now work on it or wait to."""
        return len(self._threads)

    def __enter__(self) -> None:
        self._threads[threading.get_ident()] = False, 0.0
        while not (held := self._lock.acquire(timeout=_SLOWEST_PAGE / 4)):
            if time.monotonic() - self._page_began > _SLOWEST_PAGE:
                break
        self._threads[threading.get_ident()] = held, _idle_time()
        self.begin_page()

    def __exit__(self, *_: object) -> None:
        held, idle = self._threads.pop(threading.get_ident())
        self.lost += _idle_time() - idle
        if held:
            self._lock.release()

    def begin_page(self) -> None:
        """Show the waiting threads that the holder is not stuck."""
        if self._threads[threading.get_ident()][0]:
            self._page_began = time.monotonic()

    def released_during(self, wait: Callable[P, T]) -> Callable[P, T]:
        """Wrap a function that waits, so that a thread with the lock lets others parse meanwhile."""

        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            if threading.get_ident() not in self._threads:
                return wait(*args, **kwargs)
            self.__exit__()
            try:
                return wait(*args, **kwargs)
            finally:
                self.__enter__()

        return call


def _idle_time() -> float:
    return time.perf_counter() - time.thread_time()
