"""Starting worker processes. It imports little, so that one can load while this process does."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pagepluck.core.child_processes import start_child
from pagepluck.core.recipe import Fetch

_spare: list[subprocess.Popen[bytes]] = []


def start_worker() -> subprocess.Popen[bytes]:
    """Return a worker process that waits for its scraper: the spare one, or a new one."""
    if _spare:
        return _spare.pop()
    return start_child("pagepluck.core.crawl.executors.worker_process", stderr=subprocess.DEVNULL)


def has_spare_worker() -> bool:
    return bool(_spare)


@contextmanager
def spare_worker(fetch: Fetch, workers: int | None) -> Iterator[None]:
    """Start a worker ahead of a run that is set for full speed, and end it if the run does not take it."""
    if workers != 1 and fetch.delay == 0 and fetch.connections > Fetch().connections:
        with suppress(OSError):
            _spare.append(start_worker())
    try:
        yield
    finally:
        while _spare:
            with _spare.pop() as process:
                process.kill()
