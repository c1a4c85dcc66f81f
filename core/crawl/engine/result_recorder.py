"""Writing what the workers report into the run store, and keeping count."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

from msgspec import json, msgpack

from pagepluck.core.crawl.engine.page_judge import PageJudge
from pagepluck.core.crawl.engine.paging_tracker import ListTracker
from pagepluck.core.crawl.left_out_findings import LeftOutTally
from pagepluck.core.crawl.store.lost_categories import note_lost_categories
from pagepluck.core.crawl.store.run_store import RequestState, RunStore
from pagepluck.core.crawl.task_types import SOURCE, Batch, Fault, RawRow, Task, request_key
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, Request, pages_in_browser


class RunRecorder:
    """Stores each page's result. Its counts include what the run did before it was resumed."""

    def __init__(self, store: RunStore, top: Recipe, max_pages: int | None) -> None:
        self._store = store
        self._max_pages = max_pages
        self._replayed = {depth for depth, level in enumerate(top.levels) if pages_in_browser(level)}
        self._row_level = top.row_depth
        self._kept: dict[int, Counter[bytes]] = {}
        self.judge = PageJudge(store, top)
        self.lists = ListTracker(store, top, self.add)
        self.left_out = json.decode(store.fact("left out") or "{}", type=dict[int, LeftOutTally])
        """By level."""
        self.stateless = False
        """Whether the site has shown that its searches need no session."""
        self.language: str | None = store.fact("language")
        self.filled: set[str] = set(json.decode(store.fact("filled") or "[]"))
        self.garbled: set[str] = set(json.decode(store.fact("garbled") or "[]"))
        states = store.count_states()
        self.waiting = states[RequestState.WAITING]
        self.failed = states[RequestState.FAILED] + states[RequestState.SENT]
        self.pages, self.top_pages, self.rows = store.count_pages_and_rows(self._row_level)

    @property
    def is_full(self) -> bool:
        """Whether the limit on top-level pages has been reached."""
        return self._max_pages is not None and self.top_pages >= self._max_pages

    def doubts(self) -> Iterator[str]:
        """Yield sentences on the pages that did not fail, but after which something may be missing."""
        count, address = self._store.count_facts("gap in")
        if count:
            yield tr(
                "Pages on which a cell stayed empty after a request of their scripts had failed: {:,}. "
                "Check them for missing values, starting with {}"
            ).format(count, address)
        if column := self._store.count_facts("unstyled")[1]:
            yield tr(
                "A style sheet did not arrive, so “{}” may hold text that the site hides. Compare it with "
                "the page, or run again later."
            ).format(column)
        if hidden := self._store.fact("hidden"):
            yield tr(
                "Rows that the pages hide, taken as they may only be folded away: {:,}. To leave them out, "
                'press Leave them out in the preview, or set hidden_rows = "none".'
            ).format(int(hidden))

    def commit(self) -> None:
        if self._store.db.in_transaction:
            columns = {"filled": json.encode(self.filled), "garbled": json.encode(self.garbled)}
            columns["left out"] = json.encode(self.left_out)
            self._store.set_facts(rows=self.rows, language=self.language, **columns)
            self._store.commit()

    def add(self, tasks: list[tuple[bytes, Task]]) -> int:
        """Queue the tasks whose keys are new, and count them."""
        added = self._store.add(tasks) if tasks else 0
        self.waiting += added
        return added

    def begin(self, task: Task) -> None:
        """Prepare a task that is about to be sent."""
        task.landmarks = self.judge.landmarks(task)
        if task.request.once:
            reason = tr(
                "The run ended while {} was being sent, so it was not sent again. If that is safe, "
                "retry the failed pages."
            ).format(task.request.url)
            self._store.set_state(task.id, RequestState.SENT, reason)
            self._store.commit()
        if task.level in self._replayed:
            self._kept[task.id] = self._store.count_stored_rows(task)

    def keep(self, task: Task, batch: Batch) -> Fault | None:
        """Store what a page gave, or return why it is not the page that was asked for."""
        if (task.level == 0 and self.is_full) or not all(map(self._store.add_mark, batch.marks)):
            return None
        if fault := self.judge.judge(task, batch):
            return fault
        if (kept := self._kept.get(task.id)) and not _drop_replayed(batch, kept):
            return None
        if not self.lists.tracks(task):
            self.lists.note_single_page(task, batch)
        elif (outcome := self.lists.add_page(task, batch)) is not True:
            return outcome or None
        self._store.add_batch(task, batch)
        if batch.left_out:
            self.left_out.setdefault(task.level, LeftOutTally()).add(batch.url, batch.left_out)
        note_lost_categories(self._store, task.level, batch)
        if batch.hidden:
            self._store.set_facts(hidden=int(self._store.fact("hidden") or 0) + batch.hidden)
        if batch.unstyled:
            self._store.set_facts(**{f"unstyled {task.level}": batch.unstyled})
        if batch.has_gap:
            self._store.set_facts(**{f"gap in {task.chain} {batch.number}": batch.url})
        self.stateless |= batch.stateless
        self.pages += 1
        self.top_pages += task.level == 0
        self.rows += len(batch.rows) if task.level == self._row_level else 0
        self.add(batch.found)
        self.language = self.language or batch.language
        self.filled.update(batch.filled)
        self.garbled.update(batch.garbled)
        return None

    def review(self) -> bool:
        """Queue again the early pages that turned out wrong, and return whether there were any."""
        before = self.waiting
        for task in self.judge.review():
            if not (task.level == 0 and self.is_full) and self.add(
                [(request_key(task.request, task.level, task.chain, -2), task)]
            ):
                self._store.delete_page(task)
        if self.waiting > before:
            self.pages, self.top_pages, self.rows = self._store.count_pages_and_rows(self._row_level)
        return self.waiting > before

    def finish(self, task: Task, failure: str | None = None) -> None:
        """Mark a task as done or failed, and conclude its list if it was the last page."""
        failed = RequestState.SENT if task.request.once else RequestState.FAILED
        self._store.set_state(task.id, failed if failure else RequestState.DONE, failure)
        self._kept.pop(task.id, None)
        self.waiting -= 1
        if failure:
            self.failed += 1
            self.top_pages += task.level == 0
        if self.lists.tracks(task) and not (task.level == 0 and self.is_full):
            self.lists.conclude(task)

    def fail_source(self, url: str, reason: str) -> None:
        """Record that a source of start addresses, such as a sitemap, could not be read."""
        task = Task(Request(url), SOURCE)
        key = request_key(task.request, SOURCE)
        if self._store.add([(key, task)]) and (number := self._store.id_of(key)):
            self._store.set_state(number, RequestState.FAILED, reason)
            self.failed += 1


def _drop_replayed(batch: Batch, kept: Counter[bytes]) -> bool:
    """Drop the rows that an earlier try of a browser session stored, and return whether any are left."""
    new = [not _consume_stored_row(kept, row) for row in batch.rows]
    identities = compress(batch.identities, batch.wanted) if batch.wanted else batch.identities
    batch.rows, batch.identities = list(compress(batch.rows, new)), list(compress(identities, new))
    batch.wanted = []
    return bool(batch.rows)


def _consume_stored_row(kept: Counter[bytes], row: RawRow) -> bool:
    """Whether a row of a replayed browser session is one that was stored before."""
    encoded = msgpack.encode(row)
    if kept[encoded] == 0:
        return False
    kept[encoded] -= 1
    return True
