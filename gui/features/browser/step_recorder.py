"""Holds the recording of Browse mode, and adds to it off the GUI thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from pagepluck.core.infer import Recording
from pagepluck.core.recipe import Request, Step
from pagepluck.gui.main_thread_invoker import MainThreadInvoker


class StepRecorder(QObject):
    """Turns the live page's reports into steps, in the order in which they came."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.recording = Recording(Request(""))
        self._invoker = MainThreadInvoker(self)
        # One thread, so that changes are made in the order in which they happened.
        self._thread = ThreadPoolExecutor(1, "recorder")

    def start(self, request: Request) -> None:
        self._change(lambda old: Recording(request))

    def add(self, report: str, url: str) -> None:
        self._change(lambda old: old.after(report, url))

    def set_steps(self, steps: tuple[Step, ...]) -> None:
        self._change(lambda old: replace(old, steps=steps))

    def finished(self) -> Recording:
        """Wait for every action reported so far, and return the recording. Call it from a task."""
        return self._thread.submit(lambda: self.recording).result()

    def _change(self, change: Callable[[Recording], Recording]) -> None:
        def apply() -> None:
            self.recording = change(self.recording)
            self._invoker.send(lambda: self.changed.emit())

        self._thread.submit(apply)
