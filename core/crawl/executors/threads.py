"""Running tasks on threads of this process."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeVar

from pagepluck.core.crawl.executors.thread_tuner import ThreadTuner
from pagepluck.core.crawl.scraper.scraper import ParseStep, Scraper
from pagepluck.core.crawl.task_types import Reporter, Task, TaskReport

Item = TypeVar("Item")

_SECONDS_OF_FETCHING = 0.006


class ThreadExecutor:
    """Runs tasks on daemon threads, of which only as many work at once as keep a core busy.

    Threads hide a site's delay, but on a quick site they only fight for the interpreter, which costs a third
    of the CPU time. `ThreadPoolExecutor` would also join its threads at exit, so Stop would wait for them.

    A thread works in rounds: it fetches for a moment, parses all that has come, and reports. A round is one
    page of a slow site. On a quick one it is many, which keeps the processor's caches warm.
    """

    def __init__(self, scraper: Scraper, report: Reporter) -> None:
        self.load = 0
        """Tasks that were submitted and are not yet reported."""
        self._scraper = scraper
        self._report = report
        self._cancel = threading.Event()
        self._parse_lock = scraper.parse_lock
        lock = threading.Lock()
        self._ready, self._backlog = threading.Condition(lock), threading.Condition(lock)
        self._sending = threading.Lock()
        # Any thread takes from these, so one that is stuck holds up only its own page.
        self._tasks: deque[Task] = deque()
        self._fetched: deque[ParseStep] = deque()
        self._reports: deque[TaskReport] = deque()
        self._rounds: dict[int, float] = {}
        """When each thread's round under way began."""
        self._tuner = ThreadTuner(self._parse_lock)
        self._threads = 0
        self._width = 1
        """How many threads may work at once."""
        # Requests that the engine has spaced out must not bunch up in the queue.
        self._paced = scraper.recipe.fetch.delay > 0
        threading.Thread(target=self._adjust, name="pagepluck-width", daemon=True).start()

    def submit(self, tasks: list[Task]) -> None:
        with self._ready:
            for task in tasks:
                # Everything after a list's next page waits for it.
                (self._tasks.appendleft if task.is_later_page else self._tasks.append)(task)
            self.load += len(tasks)
            self._width = max(self._width, self.load if self._paced else 1)
            self._wake()
            self._backlog.notify()

    def close(self) -> None:
        with self._ready:
            self._cancel.set()
            self._ready.notify_all()
            self._backlog.notify()

    @property
    def _waiting(self) -> int:
        return len(self._tasks) + len(self._fetched)

    def _wake(self) -> None:
        wanted = min(self._waiting, self._width - len(self._rounds))
        self._ready.notify(max(wanted, 0))
        while self._threads < len(self._rounds) + wanted:
            self._threads += 1
            threading.Thread(target=self._serve, name="pagepluck-page", daemon=True).start()

    def _serve(self) -> None:
        while self._begin_round():
            began, used = time.perf_counter(), time.thread_time()
            self._fetch_until(began + _SECONDS_OF_FETCHING)
            self._parse()
            self._tuner.record_round(time.perf_counter() - began, time.thread_time() - used)

    def _begin_round(self) -> bool:
        with self._ready:
            self._rounds.pop(threading.get_ident(), None)
            while not self._cancel.is_set():
                if self._waiting and len(self._rounds) < self._width:
                    self._rounds[threading.get_ident()] = time.perf_counter()
                    return True
                self._ready.wait()
        return False

    def _fetch_until(self, end: float) -> None:
        for task in _drain(self._tasks):
            parse = self._scraper.fetch(task, self._cancel, self._send)
            (self._fetched.appendleft if task.is_later_page else self._fetched.append)(parse)
            # Some tasks are left for the next round, which then need not wait for the engine.
            has_enough = len(self._fetched) >= 3 * len(self._tasks) or time.perf_counter() > end
            if has_enough or task.is_later_page or self._cancel.is_set():
                break

    def _parse(self) -> None:
        with self._parse_lock:
            for parse in _drain(self._fetched):
                self._parse_lock.begin_page()
                if not isinstance(report := parse(), TaskReport):
                    self._fetched.append(report)
                    continue
                self._reports.append(report)
                if report.batch and report.batch.next:
                    self._flush()
                if self._next_page_waits():
                    break
        self._flush()

    def _next_page_waits(self) -> bool:
        try:
            return self._tasks[0].is_later_page
        except IndexError:
            return False

    def _flush(self) -> None:
        if reports := list(_drain(self._reports)):
            with self._ready:
                self.load -= len(reports)
            self._send(reports)

    def _send(self, reports: list[TaskReport]) -> None:
        with self._sending:
            if not self._cancel.is_set():
                self._report(reports)

    def _adjust(self) -> None:
        while self._wait_for_load():
            began = time.perf_counter()
            share = self._tuner.measure_cpu_share()
            with self._ready:
                stuck = sum(start < began for start in self._rounds.values())
                if not self._paced:
                    self._width = self._tuner.next_width(self._width, share, stuck, self._waiting, self.load)
                self._wake()
            if stuck:
                self._flush()

    def _wait_for_load(self) -> bool:
        with self._backlog:
            self._backlog.wait_for(lambda: self.load or self._cancel.is_set())
        return not self._cancel.is_set()


def _drain(shared: deque[Item]) -> Iterator[Item]:
    """Yield a queue's items one at a time, while other threads may take from it too."""
    with suppress(IndexError):
        while True:
            yield shared.popleft()
