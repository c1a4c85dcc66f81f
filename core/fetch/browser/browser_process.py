"""Starts the hidden browser's process, sends it commands and matches its replies to them."""

import itertools
import subprocess
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

import msgspec

from pagepluck.core.child_processes import start_child
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.browser.protocol import (
    BrowserCommand,
    BrowserReply,
    BrowserSetup,
    Call,
    Leave,
    Load,
)
from pagepluck.core.fetch.http.set_cookie import Cookie
from pagepluck.core.i18n import tr

_SECONDS_TO_EXIT = 2


class BrowserProcess:
    """The hidden browser's process.

    Thread-safe. It ends when its input closes, so it never outlives PagePluck.
    """

    def __init__(
        self, setup: BrowserSetup, take_cookies: Callable[[list[Cookie]], None], *, yielding: bool
    ) -> None:
        self._child = start_child("pagepluck.gui.renderer.main", stderr=subprocess.PIPE, yielding=yielding)
        self._take_cookies = take_cookies
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._waiting: dict[int, Future[BrowserReply]] = {}
        self._last_log_line = ""
        self._started = False
        self.ended = False
        self._write(setup)
        self._log_reader = threading.Thread(target=self._read_log, name="browser log", daemon=True)
        self._log_reader.start()
        threading.Thread(target=self._read_replies, name="browser replies", daemon=True).start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def ask(self, tab: int, task: Load | Call | Leave) -> Future[BrowserReply]:
        """Send a command to a tab, and return its future reply."""
        reply: Future[BrowserReply] = Future()
        with self._lock:
            if self.ended:
                reply.set_exception(self._failure())
            else:
                self._waiting[number := next(self._numbers)] = reply
                self._write(BrowserCommand(number, tab, task))
        return reply

    def close(self) -> None:
        assert self._child.stdin
        with self._lock, suppress(OSError):
            self._child.stdin.close()
        try:
            self._child.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

    def _write(self, message: BrowserSetup | BrowserCommand) -> None:
        assert self._child.stdin
        # If the process is gone, `_read_replies` tells everyone who waits.
        with suppress(OSError, ValueError):
            self._child.stdin.write(msgspec.json.encode(message) + b"\n")
            self._child.stdin.flush()

    def _read_replies(self) -> None:
        assert self._child.stdout
        with self._child.stdout as lines, suppress(msgspec.DecodeError):
            for line in lines:
                reply = msgspec.json.decode(line, type=BrowserReply)
                self._started = True
                self._take_cookies(reply.cookies)
                self._waiting.pop(reply.number).set_result(reply)
        self._log_reader.join(1)
        with self._lock:
            self.ended = True
            while self._waiting:
                self._waiting.popitem()[1].set_exception(self._failure())

    def _read_log(self) -> None:
        assert self._child.stderr
        with self._child.stderr as lines:
            for line in lines:
                self._last_log_line = line.decode(errors="replace").strip() or self._last_log_line

    def _failure(self) -> FetchError:
        if self._started:
            return FetchError(tr("The hidden browser stopped unexpectedly. Try again."), retry=True)
        return FetchError(
            tr(
                "The hidden browser could not start: {}. "
                "Install the system libraries that Qt WebEngine needs, which docs/guide/install.md lists."
            ).format(self._last_log_line[:300] or tr("it gave no reason"))
        )
