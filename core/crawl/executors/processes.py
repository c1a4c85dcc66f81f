"""Running tasks in worker processes as well, once a run is limited by this process's one core."""

import os
import pickle
import threading
import time
from contextlib import suppress

from msgspec import msgpack

from pagepluck.core.crawl.executors.cookie_sync import CookieSync
from pagepluck.core.crawl.executors.threads import ThreadExecutor
from pagepluck.core.crawl.executors.worker_start import start_worker
from pagepluck.core.crawl.scraper.scraper import Scraper
from pagepluck.core.crawl.task_types import Fault, Reporter, Task, TaskReport
from pagepluck.core.fetch import Cookie
from pagepluck.core.i18n import tr

MAX_DEFAULT_WORKERS = 8
_SAMPLE_SECONDS = 0.02
_BUSY_SHARE = 0.4
_SMALL_JOB_PAGES, _SMALL_JOB_SECONDS = 120, 0.5
_MOST_DEATHS = 20


class WorkerProcess:
    """A child process that runs tasks. Unlike `multiprocessing`'s, it does not import the caller's script."""

    def __init__(self, scraper: Scraper, report: Reporter) -> None:
        self.ready = False
        self.alive = True
        self.tasks: set[int] = set()
        self._report = report
        self._lock = threading.Lock()
        self._cookies = CookieSync(scraper.client.jar)
        self.process = start_worker()
        threading.Thread(target=self._listen, args=(scraper,), name="pagepluck-worker", daemon=True).start()

    def take(self, tasks: list[Task]) -> bool:
        """Send tasks to the worker, and return False if it has died.

        If it dies later, each of its tasks is reported as a fault.
        """
        with self._lock:
            if not self.alive:
                return False
            self.tasks.update(task.id for task in tasks)
        self._send((msgpack.encode(tasks), self._cookies.collect()))
        return True

    def _send(self, message: object) -> None:
        assert self.process.stdin
        with suppress(OSError, ValueError):
            self.process.stdin.write(pickle.dumps(message))
            self.process.stdin.flush()

    def _listen(self, scraper: Scraper) -> None:
        assert self.process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self.process:
            self._send(scraper)
            while True:
                self._receive(*pickle.load(self.process.stdout))
        with self._lock:
            self.alive = False
        reason = tr("A worker process ended while it read this page, perhaps for lack of memory. Retry it.")
        self._report([TaskReport(task, fault=Fault(reason, retry=True, ours=True)) for task in self.tasks])

    def _receive(self, encoded: bytes, cookies: list[Cookie]) -> None:
        """Pass on a worker's message. The first, which has no reports, says that it is ready."""
        self._cookies.accept(cookies)
        self.ready = True
        reports = msgpack.decode(encoded, type=list[TaskReport])
        self.tasks.difference_update(report.task for report in reports if report.last)
        self._report(reports)


class ProcessExecutor:
    """Runs tasks on this process's threads and in worker processes. `workers` counts this process too.

    With `workers` unset, processes start only when the threads keep a core busy. With `spare_this`, this
    process reads no more pages once others can, which keeps a window in it responsive.
    """

    def __init__(self, scraper: Scraper, report: Reporter, workers: int | None, *, spare_this: bool) -> None:
        self.workers: list[WorkerProcess] = []
        self._scraper = scraper
        self._report = report
        self._threads = ThreadExecutor(scraper, report)
        self._spare_this = spare_this
        count = workers or min(_count_cores(), MAX_DEFAULT_WORKERS)
        self._wanted = count - (not spare_this) if workers != 1 else 0
        self._started = 0
        self._growing = workers is not None
        self._submitted = 0
        self._began = time.process_time()
        self._sample = time.monotonic(), self._began

    def submit(self, tasks: list[Task], waiting: int) -> None:
        self._submitted += sum(not self._scraper.needs_this_process(task) for task in tasks)
        self._growing = self._growing or self._is_busy(waiting)
        self._start_workers()
        shares: dict[WorkerProcess, list[Task]] = {worker: [] for worker in self.workers if worker.ready}
        own: list[Task] = []
        for task in tasks:
            self._share_for(task, shares, own).append(task)
        for worker, share in shares.items():
            if share and not worker.take(share):
                own += share
        if own:
            self._threads.submit(own)

    def close(self) -> None:
        self._threads.close()
        for worker in self.workers:
            worker.process.kill()

    def _share_for(self, task: Task, shares: dict[WorkerProcess, list[Task]], own: list[Task]) -> list[Task]:
        if not shares or self._scraper.needs_this_process(task):
            return own
        idlest = min(shares, key=lambda worker: len(worker.tasks) + len(shares[worker]))
        busier = len(idlest.tasks) + len(shares[idlest]) > self._threads.load + len(own)
        return own if busier and not self._spare_this else shares[idlest]

    def _start_workers(self) -> None:
        self.workers = [worker for worker in self.workers if worker.alive]
        while (
            self._growing and len(self.workers) < self._wanted and self._started < self._wanted + _MOST_DEATHS
        ):
            self._started += 1
            # Where no process can be started, the threads do all the work.
            with suppress(OSError):
                self.workers.append(WorkerProcess(self._scraper, self._report))

    def _is_busy(self, waiting: int) -> bool:
        now, (then, used) = time.monotonic(), self._sample
        if now - then < _SAMPLE_SECONDS:
            return False
        self._sample = now, time.process_time()
        pages = max(self._submitted, waiting)
        is_large = pages > _SMALL_JOB_PAGES or self._sample[1] - self._began > _SMALL_JOB_SECONDS
        return self._submitted > 1 and is_large and self._sample[1] - used > _BUSY_SHARE * (now - then)


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
