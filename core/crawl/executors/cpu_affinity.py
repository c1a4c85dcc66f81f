"""Keeping each process of a busy run on a core of its own. Only Linux is asked to.

A process's threads take turns with the interpreter. Left alone, Linux wakes each on whichever core is free,
which cools its caches and often puts two processes on one core.
"""

import os
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_OWN_THREADS = "pagepluck-"


def usable_cores() -> set[int]:
    """Return the numbers of the cores that this thread may run on."""
    if sys.platform == "linux":
        return os.sched_getaffinity(0)
    return set(range(os.cpu_count() or 1))


def set_child_affinity(pid: int, cores: set[int]) -> None:
    """Keep all of a child process's threads on these cores."""
    with suppress(OSError):
        _set_affinity([int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()], cores)


def set_own_affinity(cores: set[int]) -> None:
    """Keep this thread and PagePluck's own on these cores. A calling program's other threads stay free."""
    own = [thread.native_id for thread in threading.enumerate() if thread.name.startswith(_OWN_THREADS)]
    _set_affinity([threading.get_native_id(), *filter(None, own)], cores)


def _set_affinity(threads: Iterable[int], cores: set[int]) -> None:
    if sys.platform == "linux":
        for thread in threads:
            with suppress(OSError):
                os.sched_setaffinity(thread, cores)
