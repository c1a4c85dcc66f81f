"""Writing what the workers report into the run store, and keeping count."""

from collections import Counter
from collections.abc import Iterator

from msgspec import json, msgpack

from pagepluck.core.crawl.store.run_store import RequestState, RunStore
from pagepluck.core.crawl.tasks import SOURCE, Batch, RawRow, Task, request_key
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Level, Request, pages_in_browser


class RunRecorder:
    """Stores each page's result. Its counts include what the run did before it was resumed."""

    def __init__(self, store: RunStore, top: Level, max_pages: int | None) -> None:
        self._store = store
        self._max_pages = max_pages
        self._replayed = {depth for depth, level in enumerate(top.levels) if pages_in_browser(level)}
        self._row_level = max((depth for depth, level in enumerate(top.levels) if level.rows), default=0)
        self._kept: dict[int, Counter[bytes]] = {}
        self.stateless = False
        """Whether the site has shown that its searches need no session."""
        self.language: str | None = store.fact("language")
        self.filled: set[str] = set(json.decode(store.fact("filled") or "[]"))
        self.garbled: set[str] = set(json.decode(store.fact("garbled") or "[]"))
        states = store.states()
        self.waiting = states[RequestState.WAITING]
        self.failed = states[RequestState.FAILED] + states[RequestState.SENT]
        self.pages, self.top_pages, self.rows = store.sizes(self._row_level)

    @property
    def is_full(self) -> bool:
        return self._max_pages is not None and self.top_pages >= self._max_pages

    def doubts(self) -> Iterator[str]:
        """Yield sentences on the pages that did not fail, but after which something may be missing."""
        texts = {
            "repeat before": tr(
                "Pages in the middle of a list that only repeated an earlier page, and whose rows were left "
                "out: {:,}. Check the site for missing rows, starting with the page before {}"
            ),
            "gap in": tr(
                "Pages on which a cell stayed empty after a request of their scripts had failed: {:,}. "
                "Check them for missing values, starting with {}"
            ),
        }
        for kind, text in texts.items():
            count, address = self._store.facts_like(kind)
            if count:
                yield text.format(count, address)

    def commit(self) -> None:
        if self._store.db.in_transaction:
            columns = {"filled": json.encode(self.filled), "garbled": json.encode(self.garbled)}
            self._store.note(rows=self.rows, language=self.language, **columns)
            self._store.commit()

    def add(self, tasks: list[tuple[bytes, Task]]) -> None:
        self.waiting += self._store.add(tasks) if tasks else 0

    def begin(self, task: Task) -> None:
        if task.request.once:
            reason = tr(
                "The run ended while {} was being sent, so it was not sent again. If that is safe, "
                "retry the failed pages."
            ).format(task.request.url)
            self._store.settle(task.id, RequestState.SENT, reason)
            self._store.commit()
        if task.level in self._replayed:
            self._kept[task.id] = self._store.rows_kept(task)

    def keep(self, task: Task, batch: Batch) -> None:
        if task.level == 0 and self.is_full:
            return
        if not all(map(self._store.is_new, batch.marks)):
            # One repeat may be no end: on many sites page 0 and page 1 are the same.
            if batch.next and not task.after_repeat:
                batch.next.after_repeat = True
                self.add(self._next(batch.next))
            return
        if kept := self._kept.get(task.id):
            batch.rows = [row for row in batch.rows if not _consume_stored_row(kept, row)]
            if not batch.rows:
                return
        self._store.keep(task, batch)
        if task.after_repeat and batch.rows:
            self._store.note(**{f"repeat before {task.chain} {batch.number}": batch.url})
        if batch.has_gap:
            self._store.note(**{f"gap in {task.chain} {batch.number}": batch.url})
        self.stateless |= batch.stateless
        self.pages += 1
        self.top_pages += task.level == 0
        self.rows += len(batch.rows) if task.level == self._row_level else 0
        self.add(self._next(batch.next) + batch.found)
        self.language = self.language or batch.language
        self.filled.update(batch.filled)
        self.garbled.update(batch.garbled)

    def finish(self, task: Task, failure: str | None = None) -> None:
        failed = RequestState.SENT if task.request.once else RequestState.FAILED
        self._store.settle(task.id, failed if failure else RequestState.DONE, failure)
        self._kept.pop(task.id, None)
        self.waiting -= 1
        if failure:
            self.failed += 1
            self.top_pages += task.level == 0

    def fail_source(self, url: str, reason: str) -> None:
        task = Task(Request(url), SOURCE)
        key = request_key(task.request, SOURCE)
        if self._store.add([(key, task)]) and (number := self._store.id_of(key)):
            self._store.settle(number, RequestState.FAILED, reason)
            self.failed += 1

    def _next(self, task: Task | None) -> list[tuple[bytes, Task]]:
        """Return the next page under a key that is new unless the paging has been there."""
        if task is None:
            return []
        if task.request.method != "GET" or task.bound:
            # A site that keeps the page number in its session gets the very same POST for each page.
            return [(request_key(task.request, task.level, task.chain, task.number), task)]
        key = request_key(task.request, task.level)
        if task.level == 0:
            return [(key, task)]
        # Below the top, two rows may lead into the same pages, and each must get all of them.
        is_first = self._store.id_of(key) == task.chain
        return [] if is_first else [(request_key(task.request, task.level, task.chain), task)]


def _consume_stored_row(kept: Counter[bytes], row: RawRow) -> bool:
    """Whether a row of a replayed browser session is one that was stored before."""
    encoded = msgpack.encode(row)
    if kept[encoded] == 0:
        return False
    kept[encoded] -= 1
    return True
