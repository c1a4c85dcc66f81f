"""Garbage collector and allocator settings for a crawling process."""

import atexit
import gc


def tune_process() -> None:
    """Tune the garbage collector and the allocator of a process that does nothing but crawl."""
    # Few cycles are made. None are worth finding among the imports, or at exit.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # Once it has freed a block this large, glibc stops handing memory back to the system after every page.
    bytes(4 * 2**20)
