"""Feeding the frontier a little at a time, so that memory stays flat however many addresses there are."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import islice

from pagepluck.core.crawl.engine.event_queue import Inbox
from pagepluck.core.crawl.engine.frontier import Frontier
from pagepluck.core.crawl.engine.result_recorder import RunRecorder
from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.task_types import Task, request_key
from pagepluck.core.inputs import StartFailure
from pagepluck.core.recipe import Recipe, Request

WINDOW = 2000
_STARTS_AT_ONCE = 500
_LINK_PAGES_AT_ONCE = 20

Starts = Iterator[Request | StartFailure]


class Scheduler:
    """Moves tasks from the start addresses into the run store, and from there into the frontier."""

    def __init__(
        self,
        store: RunStore,
        recorder: RunRecorder,
        frontier: Frontier,
        inbox: Inbox,
        recipe: Recipe,
        starts: Callable[[], Starts],
        max_pages: int | None,
    ) -> None:
        self._store = store
        self._recorder = recorder
        self._frontier = frontier
        self._inbox = inbox
        self._recipe = recipe
        self._max_pages = max_pages
        # After a crash the starts are gone through again; those that are in the store are not added twice.
        self._starts = None if store.fact("seeded") else starts()
        self._seeding = False
        self._last_loaded = 0
        self._held: list[tuple[bool, int, int, Task]] = []
        self._released = 0
        self._starts_seen = 0

    @property
    def seeded(self) -> bool:
        return self._starts is None

    @property
    def _searches_in_turn(self) -> bool:
        """Whether searches go one at a time: a site may keep the search in its session."""
        return self._recipe.fetch.searches and not self._recorder.stateless

    def fill(self) -> bool:
        """Top up the frontier, and return whether more can be done at once."""
        if self._frontier.size > WINDOW // 2:
            return False
        again = self._load()
        if not again and len(self._held) < WINDOW and not self._recorder.is_full:
            self._seed()
            again = self._queue_links()
        self._release(all_loaded=not again)
        return again

    def ended(self, task: Task) -> None:
        self._released -= task.level == 0

    def pages_left(self, starts: int) -> int | None:
        """Estimate the pages still to read from the number of start addresses.

        None while there may be any number more.
        """
        recorder = self._recorder
        unread = 0 if self.seeded else starts - self._starts_seen
        if self._recipe.site or not recorder.top_pages or unread < 0:
            return None
        tops = unread + self._store.top_pages_waiting()
        below = recorder.waiting + unread - tops
        is_open = bool(tops) and self._recipe.next is not None
        if is_open and len(stated := recorder.lists.pages_left) >= tops:
            tops, is_open = sum(stated.values()), False
        if self._max_pages is not None:
            room = max(self._max_pages - recorder.top_pages, 0)
            tops = room if is_open else min(tops, room)
        elif is_open:
            return None
        return int(below + tops * max(1, (recorder.pages + below) / recorder.top_pages))

    def _load(self) -> bool:
        if self._recorder.waiting <= self._frontier.size + len(self._held):
            return False
        tasks = self._store.waiting(self._last_loaded, WINDOW // 2)
        for task in tasks:
            self._last_loaded = task.id
            if task.level == 0 and (self._max_pages is not None or self._searches_in_turn):
                heapq.heappush(self._held, (not task.bound, task.chain, task.id, task))
            else:
                self._frontier.add(task)
        return len(tasks) == WINDOW // 2

    def _release(self, *, all_loaded: bool) -> None:
        """Queue the top-level pages that were held back.

        A limited run reads the first pages in the site's order, so it starts none that may come later.
        """
        while self._held and self._recorder.top_pages + self._released < (self._max_pages or math.inf):
            if self._searches_in_turn and (self._frontier.size or not all_loaded):
                return
            if self._released and self._max_pages and self._recipe.next is not None:
                return
            self._released += 1
            self._frontier.add(heapq.heappop(self._held)[-1])

    def _seed(self) -> None:
        if (starts := self._starts) and not self._seeding:
            self._seeding = True
            self._inbox.start(lambda: list(islice(starts, _STARTS_AT_ONCE)), self._add_starts)

    def _add_starts(self, starts: list[Request | StartFailure]) -> None:
        self._seeding = False
        self._starts_seen += len(starts)
        self._recorder.add(
            [(request_key(start, 0), Task(start)) for start in starts if isinstance(start, Request)]
        )
        for start in starts:
            if isinstance(start, StartFailure):
                self._recorder.fail_source(start.url, str(start.error))
        if len(starts) < _STARTS_AT_ONCE:
            self._starts = None
            self._store.set_facts(seeded=True)

    def _queue_links(self) -> bool:
        """Queue a page's links only after all pages before it, so that no race decides depth or order."""
        if not (self._recipe.site and self.seeded):
            return False
        for count in range(_LINK_PAGES_AT_ONCE):
            if (found := self._store.take_links(before=self._store.first_waiting_chain())) is None:
                return count > 0
            depth, referer, links = found
            requests = (Request(link, referer=referer) for link in links)
            self._recorder.add(
                [(request_key(request, 0), Task(request, depth=depth + 1)) for request in requests]
            )
        return True
