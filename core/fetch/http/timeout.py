"""Ending a request when its time is up or Stop is pressed.

A socket's own timeout starts again with each byte, so a dripping answer would never end. One thread
watches every request under way and shuts its socket, which wakes the reader at once.
"""

from __future__ import annotations

import socket
import sys
import threading
import time
from contextlib import suppress

_POLL_SECONDS = 0.1


class Deadline:
    """Cuts off the requests made in its `with` block when time is up or they are cancelled."""

    def __init__(self, seconds: float, cancel: threading.Event | None) -> None:
        self.seconds = seconds
        self._cancel = cancel
        self._socket: socket.socket | None = None
        self.renew()

    def __enter__(self) -> Deadline:
        self._outer, _current.deadline = _current.deadline, self
        _watcher.add(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.deadline = self._outer
        _watcher.remove(self)

    def renew(self) -> None:
        self._end = time.monotonic() + self.seconds

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    @property
    def cancelled(self) -> bool:
        return self._cancel is not None and self._cancel.is_set()

    @property
    def over(self) -> bool:
        return self.cancelled or self.left <= 0

    def enforce(self) -> None:
        if (connection := self._socket) and self.over:
            # The plain socket's method: the TLS one also unwraps the socket under its reader.
            with suppress(OSError, TypeError):
                socket.socket.shutdown(connection, socket.SHUT_RDWR)
            if sys.platform == "win32":
                # There only closing wakes the reader. `socket.socket.close` would wait for its file.
                with suppress(OSError, TypeError):
                    socket.SocketType.close(connection)


def watch_socket(connection: socket.socket | None) -> None:
    """Give this thread's deadline the socket to shut, or None once it may serve another request."""
    if deadline := _current.deadline:
        deadline._socket = connection


class _Current(threading.local):
    deadline: Deadline | None = None


class _Watcher:
    def __init__(self) -> None:
        self._deadlines: set[Deadline] = set()
        self._lock = threading.Lock()
        self._running = False

    def add(self, deadline: Deadline) -> None:
        with self._lock:
            self._deadlines.add(deadline)
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, name="deadlines", daemon=True).start()

    def remove(self, deadline: Deadline) -> None:
        with self._lock:
            self._deadlines.discard(deadline)

    def _run(self) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            with self._lock:
                if not self._deadlines:
                    self._running = False
                    return
                for deadline in self._deadlines:
                    deadline.enforce()


_current = _Current()
_watcher = _Watcher()
