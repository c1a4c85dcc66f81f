"""A worker process. It gets tasks on standard input and reports on standard output, until its input ends."""

import os
import pickle
import sys
import threading
from contextlib import suppress

from pagepluck.core.crawl.cookie_news import CookieNews
from pagepluck.core.crawl.reader import Reader
from pagepluck.core.crawl.tasks import Report
from pagepluck.core.crawl.threads import Threads


def serve() -> None:
    incoming, outgoing = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    reader: Reader = pickle.load(incoming)
    cookies = CookieNews(reader.client.jar)
    lock = threading.Lock()

    def send(report: Report | None) -> None:
        with lock:
            outgoing.write(pickle.dumps((report, cookies.collect())))
            outgoing.flush()

    threads = Threads(reader.read, send)
    send(None)
    while True:
        tasks, changed = pickle.load(incoming)
        cookies.accept(changed)
        threads.submit(tasks)


if __name__ == "__main__":
    with suppress(EOFError, OSError):
        serve()
    # The engine is gone, perhaps killed: nobody wants the pages that are under way.
    os._exit(0)
