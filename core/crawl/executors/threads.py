"""Running tasks on threads of this process."""

import threading
import time
from collections import deque

from pagepluck.core.crawl.reading.reader import Reader
from pagepluck.core.crawl.tasks import Report, Reporter, Task

_SECONDS_A_LOOK = 0.01
_IDLE_SHARE, _LOW_SHARE, _FULL_SHARE = 0.25, 0.6, 0.8
_REPORTS_AT_ONCE = 12


class Threads:
    """Daemon threads, of which only as many work at once as it takes to keep a core busy.

    Threads hide a site's delay, but on a quick site they only fight for the interpreter, which costs a third
    of the CPU time. `ThreadPoolExecutor` would also join its threads at exit, so Stop would wait for them.
    """

    def __init__(self, reader: Reader, report: Reporter) -> None:
        self._reader = reader
        self._report = report
        self._cancel = threading.Event()
        lock = threading.Lock()
        self._turn, self._backlog = threading.Condition(lock), threading.Condition(lock)
        self._tasks: deque[Task] = deque()
        self._reports: list[Report] = []
        self._sending = threading.Lock()
        self._running: dict[int, float] = {}
        """When each task under way began."""
        self._quick: deque[bool] = deque(maxlen=50)
        """Whether each of the last tasks spent most of its time working rather than waiting."""
        self._threads = 0
        self._width = 1
        # Requests that the engine has spaced out must not bunch up in the queue.
        self._paced = reader.recipe.fetch.delay > 0
        threading.Thread(target=self._adjust, name="pagepluck-width", daemon=True).start()

    @property
    def load(self) -> int:
        return len(self._tasks) + len(self._running)

    def submit(self, tasks: list[Task]) -> None:
        with self._turn:
            for task in tasks:
                # Everything after a list's next page waits for it.
                (self._tasks.appendleft if task.number > 1 else self._tasks.append)(task)
            self._width = max(self._width, self.load if self._paced else 1)
            self._wake()
            self._backlog.notify()

    def close(self) -> None:
        with self._turn:
            self._cancel.set()
            self._turn.notify_all()
            self._backlog.notify()

    def _wake(self) -> None:
        wanted = min(len(self._tasks), self._width - len(self._running))
        self._turn.notify(max(wanted, 0))
        while self._threads < len(self._running) + wanted:
            self._threads += 1
            threading.Thread(target=self._serve, name="pagepluck-page", daemon=True).start()

    def _serve(self) -> None:
        task = None
        while task := self._next(task):
            began, used = time.perf_counter(), time.thread_time()
            for report in self._reader.read(task, self._cancel):
                if self._cancel.is_set():
                    return
                self._pass_on(report)
            self._quick.append(time.perf_counter() - began < 1.5 * (time.thread_time() - used))

    def _next(self, done: Task | None) -> Task | None:
        with self._turn:
            if done:
                del self._running[id(done)]
            while not self._cancel.is_set():
                if self._tasks and len(self._running) < self._width:
                    task = self._tasks.popleft()
                    self._running[id(task)] = time.perf_counter()
                    return task
                self._turn.wait()
        return None

    def _pass_on(self, report: Report | None) -> None:
        """While tasks are queued, reports go in bundles, so that the engine is woken less often."""
        with self._sending:
            self._reports += [report] if report else []
            urgent = report is None or report.fault or (report.batch and report.batch.next)
            if self._reports and (urgent or len(self._reports) >= min(_REPORTS_AT_ONCE, len(self._tasks))):
                reports, self._reports = self._reports, []
                self._report(reports)

    def _adjust(self) -> None:
        while self._wait_for_backlog():
            began, used = time.perf_counter(), self._work()
            time.sleep(_SECONDS_A_LOOK)
            with self._turn:
                if not self._paced:
                    self._width = self._better_width(began, self._work() - used)
                    self._wake()
            self._pass_on(None)

    def _work(self) -> float:
        """Seconds of work so far, with those that other programs took away in the midst of it."""
        return time.process_time() + self._reader.turn.lost

    def _better_width(self, since: float, work: float) -> int:
        share, parsing = work / (time.perf_counter() - since), self._reader.turn.wanted_by
        # On a busy machine the share is low as well, but there some pages take no longer than their work.
        if share > _FULL_SHARE or self._quick.count(True) > len(self._quick) / 10:
            stuck = max(sum(began < since for began in self._running.values()) - parsing, 0)
            narrower = min(self._width, max(stuck + 1, self._width * 3 // 4))
            return stuck + 1 if stuck >= self._width and share < _LOW_SHARE else narrower
        if share < _LOW_SHARE and self._tasks and not parsing:
            return min(self._width * 2 if share < _IDLE_SHARE else self._width + 1, self.load)
        return self._width

    def _wait_for_backlog(self) -> bool:
        with self._backlog:
            self._backlog.wait_for(lambda: self._tasks or self._reports or self._cancel.is_set())
        return not self._cancel.is_set()
