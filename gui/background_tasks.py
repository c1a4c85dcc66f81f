"""Background tasks: slow work in a thread or a child process, with its result delivered to the GUI thread."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance

from pagepluck.core.errors import PluckError
from pagepluck.core.preview import CallCancelled, Sandbox
from pagepluck.gui.main_thread_invoker import MainThreadInvoker

Result = TypeVar("Result")
Failed = Callable[[PluckError], object]
Lane = Literal["recipe", "side"]

_HEAD_START = 0.1
"""The most seconds that other tasks wait for one in the recipe's lane."""


def ignore(_: object) -> None:
    """Drop a task's result or error."""


class TaskSlot:
    """Runs one task at a time for its owner. A new task replaces the last, whose result is dropped."""

    def __init__(self, pool: TaskPool) -> None:
        self._pool = pool

    @property
    def busy(self) -> bool:
        return self in self._pool._running

    def start(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] = ignore,
        failed: Failed | None = None,
    ) -> None:
        """Run `work` in a thread. `done` and `failed` are called on the GUI thread."""
        self.start_cancellable(lambda cancel: work(), done, failed)

    def start_cancellable(
        self,
        work: Callable[[threading.Event], Result],
        done: Callable[[Result], object] = ignore,
        failed: Failed | None = None,
    ) -> None:
        """Run `work` in a thread, with an event that is set if the task is cancelled or replaced."""
        pool = self._pool
        task = pool._register(self, work, done, failed)
        # A daemon, because a wait for a server's headers cannot be interrupted and must not hold up the exit.
        pool._defer(_PendingTask(pool._starter, threading.Thread(target=task, daemon=True).start))

    def compute(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] = ignore,
        failed: Failed | None = None,
        lane: Lane = "side",
        after: Collection[TaskSlot] = (),
    ) -> None:
        """Run `work`, a `partial` of a function in `core`, in a child process.

        In the side lane, it waits until the tasks in `after` have ended.
        """
        pool = self._pool
        task = pool._register(self, partial(pool._lanes[lane].call, work), done, failed)
        if lane == "recipe":
            pool._held_until[self] = time.monotonic() + _HEAD_START
            pool._queues[lane].submit(task)
        else:
            pool._defer(_PendingTask(pool._queues[lane], task, after))

    def cancel(self) -> None:
        """Drop the running task's result, and end it if it is in a child process."""
        pool = self._pool
        if cancel := pool._running.pop(self, None):
            cancel.set()
            QTimer.singleShot(0, pool, pool._release)


class _PendingTask(NamedTuple):
    queue: Executor
    begin: Callable[[], None]
    after: Collection[TaskSlot] = ()


class TaskPool(QObject):
    """Holds the threads and child processes that the slots' tasks run in.

    One change, such as a new page, starts many tasks. They would take the cores from the window just as it
    draws that change, so they wait until it is idle. Only those in the recipe's lane begin at once,
    and the others let them finish first if they are quick.
    """

    failed = Signal(PluckError)
    """A task with no `failed` of its own went wrong."""
    delivered = Signal()
    """A task's result has been acted on."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: dict[TaskSlot, threading.Event] = {}
        # Clicks and the preview have a process of their own, so they never wait for a typed expression.
        self._lanes: dict[Lane, Sandbox] = {
            "recipe": Sandbox(
                "pagepluck.core.infer.clicks.interpret", "pagepluck.core.preview.preview_table"
            ),
            "side": Sandbox(
                "pagepluck.core.infer.suggestion_previews",
                "pagepluck.core.infer.selector_choices",
                "pagepluck.core.extract.selector_test",
                "pagepluck.core.preview.column_findings",
                "pagepluck.core.preview.preview_table",
                niceness=5,
            ),
        }
        self._queues = {lane: ThreadPoolExecutor(1) for lane in self._lanes}
        # Whoever starts a thread waits until it has had a turn on a core, which the window cannot afford.
        self._starter = ThreadPoolExecutor(1)
        self._pending: list[_PendingTask] = []
        self._held_until: dict[TaskSlot, float] = {}
        """For each task in the recipe's lane, when the pending ones stop waiting for it."""
        self._idle = QTimer(self, singleShot=True)
        self._idle.timeout.connect(self._begin_unless_held)
        self._waiting: dict[object, tuple[Collection[TaskSlot], Callable[[], object]]] = {}
        self._invoker = MainThreadInvoker(self)

    def slot(self, until: SignalInstance | None = None) -> TaskSlot:
        """Make a slot. Its task is cancelled whenever `until`, such as a dialog's `finished`, is emitted."""
        slot = TaskSlot(self)
        if until is not None:
            until.connect(lambda *_: slot.cancel())
        return slot

    def start(self, work: Callable[[], Result], done: Callable[[Result], object] = ignore) -> None:
        """Run `work` in a thread, as a task that nothing replaces or cancels."""
        self.slot().start(work, done)

    def busy(self) -> bool:
        return bool(self._running)

    def after(
        self, slots: Collection[TaskSlot], then: Callable[[], object], until: SignalInstance | None = None
    ) -> None:
        """Call `then` as soon as none of these slots is busy, unless `until` is emitted first."""
        self._waiting[key := object()] = slots, then
        if until is not None:
            until.connect(lambda *_: self._waiting.pop(key, None), Qt.ConnectionType.SingleShotConnection)
        self._release()

    def warm_up(self) -> None:
        """Start the child processes before the first click needs them."""
        for lane in self._lanes:
            self.slot().compute(int, lane=lane)

    def close(self) -> None:
        self._waiting.clear()
        for slot in list(self._running):
            slot.cancel()
        for sandbox in self._lanes.values():
            sandbox.close()
        # A task that saves something may have been started just before.
        self._begin_pending()

    def _register(
        self,
        slot: TaskSlot,
        work: Callable[[threading.Event], Any],
        done: Callable[[Any], object],
        failed: Failed | None,
    ) -> Callable[[], None]:
        """Mark the slot as busy, and return the function to call in another thread."""
        if earlier := self._running.get(slot):
            earlier.set()
        cancel = self._running[slot] = threading.Event()

        def run() -> None:
            answer: Callable[[], object]
            try:
                answer = partial(done, work(cancel))
            except CallCancelled:
                return
            except PluckError as error:
                answer = partial(failed or self.failed.emit, error)
            except Exception as error:
                answer = partial(_raise, error)
            self._invoker.send(partial(self._deliver, slot, cancel, answer))

        return run

    def _defer(self, task: _PendingTask) -> None:
        self._pending.append(task)
        self._idle.start(0)

    def _begin_unless_held(self) -> None:
        self._held_until = {slot: until for slot, until in self._held_until.items() if slot.busy}
        if (left := max(self._held_until.values(), default=0) - time.monotonic()) > 0:
            self._idle.start(round(1000 * left) + 1)
        else:
            self._begin_pending()

    def _begin_pending(self) -> None:
        pending, self._pending = self._pending, []
        for task in pending:
            if self._are_idle(task.after):
                task.queue.submit(task.begin)
            else:
                self._pending.append(task)

    def _are_idle(self, slots: Collection[TaskSlot]) -> bool:
        return self._running.keys().isdisjoint(slots)

    def _release(self) -> None:
        if self._pending:
            self._idle.start(0)
        while free := next((key for key, (slots, _) in self._waiting.items() if self._are_idle(slots)), None):
            self._waiting.pop(free)[1]()

    def _deliver(self, slot: TaskSlot, cancel: threading.Event, answer: Callable[[], object]) -> None:
        if not cancel.is_set():
            del self._running[slot]
            try:
                answer()
            finally:
                self._release()
                self.delivered.emit()


def _raise(error: Exception) -> None:
    raise error
