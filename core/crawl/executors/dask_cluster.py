"""Running tasks on an existing Dask cluster. The frontier, the pace and the run store stay here."""

from __future__ import annotations

import os
import pickle
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Any

import distributed
from msgspec import msgpack

from pagepluck.core.crawl.executors.cookie_sync import CookieSync
from pagepluck.core.crawl.executors.threads import ThreadExecutor
from pagepluck.core.crawl.scraper.scraper import Scraper
from pagepluck.core.crawl.task_types import FILE, Fault, Reporter, Task, TaskReport
from pagepluck.core.document import WEB
from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import Cookie
from pagepluck.core.i18n import tr

_PAGES_A_CALL = 16
_SECONDS_TO_CONNECT = 10
_dask: Any = distributed


class ClusterExecutor:
    """Runs tasks on a Dask cluster.

    A call to a worker costs as much as several pages, so tasks that are due together go together.
    """

    def __init__(self, address: str, scraper: Scraper, report: Reporter) -> None:
        self._scraper = scraper
        self._report = report
        self._name = f"pagepluck-{os.urandom(8).hex()}"
        self._calls: set[Any] = set()
        self._disconnecting = threading.Thread(target=self._disconnect, daemon=True)
        with _translate_connection_errors(address):
            self._client = _dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        try:
            with _translate_connection_errors(address):
                self._client.wait_for_workers(1, timeout=_SECONDS_TO_CONNECT)
                self._client.register_plugin(_ScraperPlugin(pickle.dumps(scraper)), name=self._name)
        except PluckError:
            self._client.close()
            raise
        self._threads = ThreadExecutor(scraper, report)

    def submit(self, tasks: list[Task], waiting: int) -> None:
        self._threads.submit([task for task in tasks if not self._can_run_remotely(task)])
        # A list's next page goes alone, because everything after it waits for it.
        calls = [[task] for task in tasks if self._can_run_remotely(task) and task.is_later_page]
        others = [task for task in tasks if self._can_run_remotely(task) and not task.is_later_page]
        calls += [others[at : at + _PAGES_A_CALL] for at in range(0, len(others), _PAGES_A_CALL)]
        for together in calls:
            self._call(together)

    def close(self) -> None:
        self._threads.close()
        if self._disconnecting.ident is None:
            # Leaving takes its time if the scheduler is gone, and Stop must not wait for that.
            self._disconnecting.start()
            self._disconnecting.join(0.5)

    def _disconnect(self) -> None:
        with suppress(Exception), self._client:
            self._client.unregister_worker_plugin(self._name)

    def _can_run_remotely(self, task: Task) -> bool:
        """Whether a task may run on a worker. Files are on this machine, and Dask may run a call twice."""
        request = task.request
        is_local = task.level == FILE or request.upload or not request.url.startswith(WEB)
        return not (is_local or request.once or self._scraper.needs_this_process(task))

    def _call(self, tasks: list[Task]) -> None:
        payload = pickle.dumps((self._name, tasks, self._scraper.client.jar.snapshot()))
        try:
            call = self._client.submit(
                _scrape_on_worker, payload, pure=False, priority=int(tasks[0].is_later_page)
            )
        except Exception as error:
            self._fail(tasks, error)
        else:
            self._calls.add(call)
            call.add_done_callback(partial(self._receive, tasks))

    def _receive(self, tasks: list[Task], call: Any) -> None:
        try:
            reports, cookies = msgpack.decode(call.result(), type=tuple[list[TaskReport], list[Cookie]])
        except Exception as error:
            self._fail(tasks, error)
        else:
            self._scraper.client.jar.load(cookies)
            self._report(reports)
        self._calls.discard(call)

    def _fail(self, tasks: list[Task], error: Exception) -> None:
        if self._client.status == "running":
            fault = Fault(tr("The cluster could not read this page: {}").format(error), retry=True, ours=True)
        else:
            fault = Fault(
                tr("The connection to the cluster was lost. Check it, then resume the run."), fatal=True
            )
        self._report([TaskReport(task.id, fault=fault) for task in tasks])


class _ScraperPlugin(distributed.WorkerPlugin):
    """Keeps a run's scraper on one worker. Dask also sets it up on workers that join later."""

    def __init__(self, scraper: bytes) -> None:
        self._pickled = scraper

    def setup(self, worker: object) -> None:
        self._scraper: Scraper = pickle.loads(self._pickled)
        self._waiting: dict[int, SimpleQueue[TaskReport | None]] = {}
        self._threads = ThreadExecutor(self._scraper, self._deliver)

    def teardown(self, worker: object) -> None:
        self._threads.close()
        self._scraper.close()
        for waiting in list(self._waiting.values()):
            waiting.put(None)

    def read(self, tasks: list[Task], cookies: tuple[Cookie, ...]) -> bytes:
        self._scraper.client.jar.load(cookies)
        changes = CookieSync(self._scraper.client.jar)
        answers: SimpleQueue[TaskReport | None] = SimpleQueue()
        self._waiting.update((task.id, answers) for task in tasks)
        self._threads.submit(tasks)
        reports = list(islice(iter(answers.get, None), len(tasks)))
        if len(reports) < len(tasks):
            raise PluckError(tr("Its worker was shut down."))
        return msgpack.encode((reports, changes.collect()))

    def _deliver(self, reports: list[TaskReport]) -> None:
        for report in reports:
            self._waiting.pop(report.task).put(report)


def _scrape_on_worker(payload: bytes) -> bytes:
    name, tasks, cookies = pickle.loads(payload)
    post: _ScraperPlugin = _dask.get_worker().plugins[name]
    return post.read(tasks, cookies)


@contextmanager
def _translate_connection_errors(address: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise PluckError(
            tr(
                "The cluster at {} cannot be used: {}. Check the address, such as tcp://host:8786, "
                "and that the scheduler has workers with this version of PagePluck."
            ).format(address, error)
        ) from error
