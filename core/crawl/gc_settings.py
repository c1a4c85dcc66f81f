"""Garbage collector and allocator settings for a crawling process."""

import atexit
import gc
import sys
import threading
import time
from contextlib import suppress

_M_ARENA_MAX = -8
_SECONDS_BETWEEN_COLLECTIONS = 10


def tune_process() -> None:
    """Tune the garbage collector and the allocator of a process that does nothing but crawl."""
    # Few cycles are made. None are worth finding among the imports, or at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    threading.Thread(target=_collect_regularly, name="pagepluck-gc", daemon=True).start()
    # Once it has freed a block this large, glibc stops handing memory back to the system after every page.
    bytes(4 * 2**20)
    if sys.platform == "linux":
        import ctypes

        # Threads parse one at a time, but glibc would keep room for a large tree in a heap for each of them.
        with suppress(AttributeError):
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _collect_regularly() -> None:
    """Collect by the clock. The collector counts objects, and a cycle of a few may hold a large tree."""
    while True:
        time.sleep(_SECONDS_BETWEEN_COLLECTIONS)
        gc.collect()
