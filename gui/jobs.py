"""Everything slow, off the GUI thread."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from pagepluck.core.errors import PluckError
from pagepluck.core.preview import CallCancelled, Sandbox
from pagepluck.gui.invoker import MainThreadInvoker

Result = TypeVar("Result")
Failed = Callable[[PluckError], None]
Lane = Literal["recipe", "side"]


class _PendingJob(NamedTuple):
    queue: Executor
    begin: Callable[[], None]
    after: Collection[str] = ()


class JobPool(QObject):
    """Each job has a key. A new job replaces the one with the same key, whose answer is dropped.

    One change, such as a new page, starts many jobs. They would take the cores from the window just as it
    draws that change, so they are held until it is idle. Only those in the recipe's lane begin at once.
    """

    failed = Signal(PluckError)
    """A job with no `failed` of its own went wrong."""
    delivered = Signal()
    """A job's answer has been acted on."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[str, threading.Event] = {}
        # Clicks and the preview have a process of their own, so they never wait for a typed expression.
        self._lanes: dict[Lane, Sandbox] = {
            "recipe": Sandbox("pagepluck.core.infer.clicks.interpret", "pagepluck.core.preview.table"),
            "side": Sandbox(
                "pagepluck.core.infer.selector_choices", "pagepluck.core.extract.selector_test", niceness=5
            ),
        }
        self._queues = {lane: ThreadPoolExecutor(1) for lane in self._lanes}
        # Whoever starts a thread waits until it has had a turn on a core, which the window cannot afford.
        self._starter = ThreadPoolExecutor(1)
        self._held: list[_PendingJob] = []
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._begin_held)
        self._waiting: list[tuple[Collection[str], Callable[[], object]]] = []
        self._courier = MainThreadInvoker(self)

    def start(
        self,
        key: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
    ) -> None:
        """Run `work` in a thread. `done` and `failed` are called on the GUI thread."""
        job = self._job(key, lambda cancel: work(), done, failed)
        # A daemon, because a wait for a server's headers cannot be interrupted and must not hold up the exit.
        self._hold(_PendingJob(self._starter, threading.Thread(target=job, name=key, daemon=True).start))

    def compute(
        self,
        key: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Failed | None = None,
        lane: Lane = "side",
        after: Collection[str] = (),
    ) -> None:
        """Like `start`, in a child process: `work` is a `partial` of a function in `core`.

        In the side lane, it is also held until the jobs in `after` have ended.
        """
        job = self._job(key, partial(self._lanes[lane].call, work), done, failed)
        if lane == "recipe":
            self._queues[lane].submit(job)
        else:
            self._hold(_PendingJob(self._queues[lane], job, after))

    def cancel(self, *keys: str) -> None:
        for key in keys:
            if cancel := self._running.pop(key, None):
                cancel.set()
        QTimer.singleShot(0, self, self._release)

    def busy(self, key: str | None = None) -> bool:
        return key in self._running if key else bool(self._running)

    def after(self, keys: Collection[str], then: Callable[[], object]) -> None:
        """Call `then` once none of these jobs is running: at once, if none is."""
        self._waiting.append((keys, then))
        self._release()

    def warm_up(self) -> None:
        """Start the child processes before the first click needs them."""
        for lane in self._lanes:
            self.compute(f"start {lane}", int, lambda _: None, lane=lane)

    def close(self) -> None:
        self._waiting.clear()
        self.cancel(*self._running)
        for sandbox in self._lanes.values():
            sandbox.close()
        # A job that saves something may have been started just before.
        self._begin_held()

    def _job(
        self,
        key: str,
        work: Callable[[threading.Event], Any],
        done: Callable[[Any], object],
        failed: Failed | None,
    ) -> Callable[[], None]:
        """From now on it counts as running. Call the result in another thread."""
        if earlier := self._running.get(key):
            earlier.set()
        cancel = self._running[key] = threading.Event()

        def run() -> None:
            answer: Callable[[], object]
            try:
                answer = partial(done, work(cancel))
            except CallCancelled:
                return
            except PluckError as error:
                answer = partial(failed or self.failed.emit, error)
            except Exception as error:
                answer = partial(_throw, error)
            self._courier.send(partial(self._deliver, key, cancel, answer))

        return run

    def _hold(self, job: _PendingJob) -> None:
        self._held.append(job)
        self._idle.start()

    def _begin_held(self) -> None:
        held, self._held = self._held, []
        for job in held:
            if self._have_ended(job.after):
                job.queue.submit(job.begin)
            else:
                self._held.append(job)

    def _have_ended(self, keys: Collection[str]) -> bool:
        return self._running.keys().isdisjoint(keys)

    def _release(self) -> None:
        if self._held:
            self._idle.start()
        while free := next((each for each in self._waiting if self._have_ended(each[0])), None):
            self._waiting.remove(free)
            free[1]()

    def _deliver(self, key: str, cancel: threading.Event, answer: Callable[[], object]) -> None:
        if not cancel.is_set():
            del self._running[key]
            try:
                answer()
            finally:
                self._release()
                self.delivered.emit()


def _throw(error: Exception) -> None:
    raise error
