"""Running tasks in worker processes as well, once a run is limited by this process's one core."""

import pickle
import threading
import time
from contextlib import suppress

from msgspec import msgpack

from pagepluck.core.crawl.executors.cookie_sync import CookieSync
from pagepluck.core.crawl.executors.cpu_affinity import set_child_affinity, set_own_affinity, usable_cores
from pagepluck.core.crawl.executors.threads import ThreadExecutor
from pagepluck.core.crawl.executors.worker_start import has_spare_worker, start_worker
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
        self._cores = usable_cores()
        count = workers or min(len(self._cores), MAX_DEFAULT_WORKERS)
        # With cores to spare, the system chooses better. A browser would be held to its starter's core.
        self._pins = count == len(self._cores) > 1 and not (spare_this or scraper.may_use_browser)
        self._pinned: list[WorkerProcess] = []
        self._wanted = count - (not spare_this) if workers != 1 else 0
        self._started = 0
        self._growing = workers is not None or has_spare_worker()
        self._submitted = 0
        self._began = time.process_time()
        self._sample = time.monotonic(), self._began

    def submit(self, tasks: list[Task], waiting: int) -> None:
        own: list[Task] = []
        free: list[Task] = []
        for task in tasks:
            (own if self._scraper.needs_this_process(task) else free).append(task)
        self._submitted += len(free)
        self._growing = self._growing or self._is_busy(waiting)
        self._start_workers()
        shares: dict[WorkerProcess, list[Task]] = {worker: [] for worker in self.workers if worker.ready}
        queues = [(len(worker.tasks), share) for worker, share in shares.items()]
        if not (queues and self._spare_this):
            queues.append((self._threads.load + len(own), own))
        _deal(free, queues)
        for worker, share in shares.items():
            if share and not worker.take(share):
                own += share
        if own:
            self._threads.submit(own)
        if self._pins and self.workers and self.workers != self._pinned:
            self._pin_if_all_busy()

    def close(self) -> None:
        self._threads.close()
        for worker in self.workers:
            worker.process.kill()
        if self._pinned:
            self._pinned = []
            set_own_affinity(self._cores)

    def _start_workers(self) -> None:
        self.workers = [worker for worker in self.workers if worker.alive]
        while (
            self._growing and len(self.workers) < self._wanted and self._started < self._wanted + _MOST_DEATHS
        ):
            self._started += 1
            # Where no process can be started, the threads do all the work.
            with suppress(OSError):
                self.workers.append(WorkerProcess(self._scraper, self._report))

    def _pin_if_all_busy(self) -> None:
        """Give each process a core, once all have more than a page to do, and again for a new worker."""
        if self._pinned or min(self._threads.load, *(len(worker.tasks) for worker in self.workers)) > 1:
            self._pinned = list(self.workers)
            own, *others = sorted(self._cores)
            set_own_affinity({own})
            for worker, core in zip(self.workers, others, strict=False):
                set_child_affinity(worker.process.pid, {core})

    def _is_busy(self, waiting: int) -> bool:
        now, (then, used) = time.monotonic(), self._sample
        if now - then < _SAMPLE_SECONDS:
            return False
        self._sample = now, time.process_time()
        pages = max(self._submitted, waiting)
        is_large = pages > _SMALL_JOB_PAGES or self._sample[1] - self._began > _SMALL_JOB_SECONDS
        return self._submitted > 1 and is_large and self._sample[1] - used > _BUSY_SHARE * (now - then)


def _deal(tasks: list[Task], queues: list[tuple[int, list[Task]]]) -> None:
    """Add each task to the queue that has the least to do. Each queue comes with its load so far."""
    loads = [load for load, _ in queues]
    for task in tasks:
        idlest = loads.index(min(loads))
        loads[idlest] += 1
        queues[idlest][1].append(task)
