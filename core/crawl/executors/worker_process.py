"""A worker process. It gets tasks on standard input and reports on standard output, until its input ends."""

import os
import pickle
import sys
from contextlib import suppress
from typing import BinaryIO

from pagepluck.core.crawl.gc_settings import tune_process


def serve() -> None:
    tune_process()
    with suppress(EOFError, OSError), os.fdopen(sys.stdout.fileno(), "wb") as outgoing:
        sys.stdout = sys.stderr
        _work(sys.stdin.buffer, outgoing)
    # The engine is gone, perhaps killed: nobody wants the pages that are under way.
    os._exit(0)


def _work(incoming: BinaryIO, outgoing: BinaryIO) -> None:
    # Imports are quicker in a tuned process. The client would load its transport only with the first page,
    # after this worker had said that it was ready.
    from msgspec import msgpack

    from pagepluck.core.crawl.executors.cookie_sync import CookieSync
    from pagepluck.core.crawl.executors.threads import ThreadExecutor
    from pagepluck.core.crawl.task_types import Task, TaskReport
    from pagepluck.core.fetch import import_transport

    import_transport()
    scraper = pickle.load(incoming)
    cookies = CookieSync(scraper.client.jar)

    def send(reports: list[TaskReport]) -> None:
        outgoing.write(pickle.dumps((msgpack.encode(reports), cookies.collect())))
        outgoing.flush()

    threads = ThreadExecutor(scraper, send)
    send([])
    while True:
        tasks, changed = pickle.load(incoming)
        cookies.accept(changed)
        threads.submit(msgpack.decode(tasks, type=list[Task]))


if __name__ == "__main__":
    serve()
