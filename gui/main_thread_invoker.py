"""Handing calls from other threads to the GUI thread."""

import threading
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, Signal


class MainThreadInvoker(QObject):
    """Runs calls from other threads on the GUI thread, and drops them once its parent is gone.

    A plain signal will not do: emitting one while another thread destroys its sender ends the process.
    """

    _sent = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sending = sending = threading.Lock()
        self._gone = gone = threading.Event()

        def close() -> None:
            with sending:
                gone.set()

        # Qt tells of the parent's end before it deletes the children.
        parent.destroyed.connect(close)
        self._sent.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def send(self, call: Callable[[], object]) -> None:
        # PySide refuses to emit a moment before that.
        with self._sending, suppress(RuntimeError):
            if not self._gone.is_set():
                self._sent.emit(call)

    def _call(self, call: Callable[[], object]) -> None:
        call()
