"""Running a function of `core` in a child process, where it can be stopped.

lxml cannot cancel an XPath, so the window works out everything that holds a user's expression here.
Pages and their nodes may be arguments and results: a page is sent once, and a node goes by its number.
"""

from __future__ import annotations

import gc
import io
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from pagepluck.core.child_processes import lower_priority
from pagepluck.core.document import Element, Page, holder_of
from pagepluck.core.errors import PluckError, SelectorError
from pagepluck.core.garbage_collection import shorten_collection_pauses
from pagepluck.core.i18n import tr

Result = TypeVar("Result")
_Reference = tuple[int, int | bytes | None]

SECONDS = 20.0
_PAGES_KEPT = 12
_PAGES_BETWEEN_COLLECTIONS = 4
_IDLE = 1.0
# A call that is no longer wanted may finish if it is about as quick as starting a new process.
_GRACE = 0.3


class CallCancelled(Exception):
    """Raised when the caller no longer wants the result."""


class Sandbox:
    """Runs calls one at a time in a child process, which starts on first use and again after a stop."""

    def __init__(self, *modules: str, niceness: int = 0) -> None:
        """The child imports `modules` as it starts."""
        self._modules, self._niceness = modules, niceness
        self._lock = threading.Lock()
        self._child: tuple[multiprocessing.process.BaseProcess, Any] | None = None
        self._pages: dict[int, Page] = {}
        self._tokens = count()
        self._closed = False

    def call(self, work: Callable[[], Result], cancel: threading.Event | None = None) -> Result:
        """Run `work`, a `functools.partial`. A page must come before its nodes in the arguments."""
        cancel = cancel or threading.Event()
        with self._lock:
            if cancel.is_set() or self._closed:
                raise CallCancelled
            try:
                worked, result = self._exchange(work, cancel)
            except (EOFError, OSError) as error:
                self._stop()
                if self._closed:
                    raise CallCancelled from error
                raise PluckError(
                    tr("Working on this page ran out of memory or was ended. Try again.")
                ) from error
        if not worked:
            raise result
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        self._closed = True
        if child := self._child:
            child[0].kill()
        with self._lock:
            self._stop()

    def _exchange(self, work: Callable[[], Any], cancel: threading.Event) -> Any:
        pipe = self._start()
        for token in list(self._pages)[:-_PAGES_KEPT]:
            del self._pages[token]
        pipe.send((set(self._pages), _PagePickler(self._pages, self._tokens).pack(work)))
        began = time.monotonic()
        while not pipe.poll(0.05):
            waited = time.monotonic() - began
            if self._closed or (cancel.is_set() and waited > _GRACE):
                self._stop()
                raise CallCancelled
            if waited > SECONDS:
                self._stop()
                raise SelectorError(
                    tr(
                        "This was stopped after {:g} seconds. "
                        "An XPath is slow when it searches the whole page again inside [ ]: start the "
                        "inner path with .// or name a tag."
                    ).format(SECONDS)
                )
        return _PageUnpickler(pipe.recv_bytes(), self._pages).load()

    def _start(self) -> Any:
        if self._child is None:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._modules), daemon=True)
            process.start()
            theirs.close()
            assert process.pid
            lower_priority(process.pid, self._niceness)
            self._child = process, ours
            ours.recv()
        return self._child[1]

    def _stop(self) -> None:
        if self._child:
            process, pipe = self._child
            process.kill()
            process.join()
            pipe.close()
        self._child = None
        self._pages.clear()


class _PagePickler(pickle.Pickler):
    """Pickles a page as a token, with its bytes the first time, and a node as that token and its number."""

    def __init__(self, pages: dict[int, Page], tokens: Iterator[int] | None = None) -> None:
        """With no `tokens` to give out, a page that is not yet known goes whole and is not kept."""
        self._buffer = io.BytesIO()
        super().__init__(self._buffer)
        self._pages, self._tokens = pages, tokens
        self._by_root = {vars(page).get("root"): token for token, page in pages.items()}

    def pack(self, value: object) -> bytes:
        self.dump(value)
        return self._buffer.getvalue()

    def persistent_id(self, obj: object) -> _Reference | None:
        if isinstance(obj, Element):
            token = self._by_root[holder_of(obj).getroottree().getroot()]
            return token, self._pages[token].numbers[obj]
        return self._page_id(obj) if isinstance(obj, Page) else None

    def _page_id(self, page: Page) -> _Reference | None:
        known = next((token for token, kept in self._pages.items() if kept is page), None)
        if known is not None:
            # The pages that were used last are kept longest.
            self._pages[known] = self._pages.pop(known)
            return known, None
        if self._tokens is None:
            return None
        token = next(self._tokens)
        self._pages[token], self._by_root[vars(page).get("root")] = page, token
        return token, pickle.dumps(page)


class _PageUnpickler(pickle.Unpickler):
    """Turns the tokens of `_PagePickler` back into pages and nodes."""

    def __init__(self, data: bytes, pages: dict[int, Page]) -> None:
        super().__init__(io.BytesIO(data))
        self._pages = pages

    def persistent_load(self, pid: _Reference) -> Page | Element:
        token, detail = pid
        if isinstance(detail, bytes):
            self._pages[token] = pickle.loads(detail)
        return self._pages[token].nodes[detail] if isinstance(detail, int) else self._pages[token]


def _serve(pipe: Connection, modules: tuple[str, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    for module in modules:
        import_module(module)
    shorten_collection_pauses()
    pipe.send("ready")
    pages: dict[int, Page] = {}
    dropped = 0
    while True:
        try:
            kept, data = pipe.recv()
        except (EOFError, OSError):
            return
        dropped += len(pages.keys() - kept)
        pages = {token: page for token, page in pages.items() if token in kept}
        try:
            result = _PageUnpickler(data, pages).load()()
            answer = _PagePickler(pages).pack((True, result))
        except PluckError as error:
            answer = pickle.dumps((False, error))
        except Exception:
            answer = pickle.dumps((False, RuntimeError(traceback.format_exc())))
        pipe.send_bytes(answer)
        # A page and its caches refer to each other, so only a full pass frees them.
        if dropped >= _PAGES_BETWEEN_COLLECTIONS and not pipe.poll(_IDLE):
            dropped = 0
            gc.collect()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
