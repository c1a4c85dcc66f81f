"""The engine's inbox. Its thread waits here and nowhere else, so it always hears Stop at once."""

import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import NoReturn, TypeVar

from pagepluck.core.crawl.task_types import TaskReport

Result = TypeVar("Result")
Message = list[TaskReport] | Callable[[], None] | None


class Inbox:
    """Queues reports for the engine, and runs what may block, such as reading a sitemap, on other threads."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[Message] = SimpleQueue()
        self.post = self._queue.put
        """Safe from any thread and from a signal handler. None only wakes the engine."""
        self.pending_calls = 0

    def start(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """Run `work` on a new thread, and `then` on the engine's.

        An error in `work` is raised there instead.
        """

        def do() -> None:
            try:
                self.post(partial(then, work()))
            except Exception as error:
                self.post(partial(_raise, error))

        self.pending_calls += 1
        threading.Thread(target=do, name="pagepluck-background", daemon=True).start()

    def reports(self, seconds: float) -> Iterator[TaskReport]:
        """Wait for a message, then yield the reports of all that have arrived."""
        with suppress(Empty):
            messages = [self._queue.get(timeout=max(seconds, 0))]
            messages += [self._queue.get() for _ in range(self._queue.qsize())]
            for message in filter(None, messages):
                if isinstance(message, list):
                    yield from message
                else:
                    self.pending_calls -= 1
                    message()


def _raise(error: Exception) -> NoReturn:
    raise error
