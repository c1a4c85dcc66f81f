"""Running tasks on threads of this process."""

import threading
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from pagepluck.core.crawl.tasks import Report, Reporter, Task


class Threads:
    """Daemon threads, made as they are needed.

    `ThreadPoolExecutor` joins its threads at exit, and a wait for a site's headers cannot be cancelled:
    Stop would have to wait for the slowest site.
    """

    def __init__(self, work: Callable[[Task, threading.Event], Iterator[Report]], report: Reporter) -> None:
        self._work = work
        self._report = report
        self._tasks: SimpleQueue[Task | None] = SimpleQueue()
        self._cancel = threading.Event()
        self._lock = threading.Lock()
        self._threads = 0
        self.load = 0
        """Tasks that are waiting or running."""

    def submit(self, tasks: list[Task]) -> None:
        with self._lock:
            self.load += len(tasks)
        for task in tasks:
            self._tasks.put(task)
        while self._threads < self.load:
            self._threads += 1
            threading.Thread(target=self._serve, name="pagepluck-page", daemon=True).start()

    def close(self) -> None:
        self._cancel.set()
        for _ in range(self._threads):
            self._tasks.put(None)

    def _serve(self) -> None:
        while (task := self._tasks.get()) and not self._cancel.is_set():
            for report in self._work(task, self._cancel):
                if self._cancel.is_set():
                    return
                if report.last:
                    with self._lock:
                        self.load -= 1
                self._report(report)
