"""Feeding the frontier a little at a time, so that memory stays flat however many addresses there are."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import islice

from pagepluck.core.crawl.engine.frontier import Frontier
from pagepluck.core.crawl.engine.inbox import Inbox
from pagepluck.core.crawl.engine.recorder import RunRecorder
from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.crawl.tasks import Task, request_key
from pagepluck.core.inputs import StartFailure
from pagepluck.core.recipe import Recipe, Request

WINDOW = 2000
_STARTS_AT_ONCE = 500
_LINK_PAGES_AT_ONCE = 20

Starts = Iterator[Request | StartFailure]


class Scheduler:
    def __init__(
        self,
        store: RunStore,
        ledger: RunRecorder,
        frontier: Frontier,
        chores: Inbox,
        recipe: Recipe,
        starts: Callable[[], Starts],
        max_pages: int | None,
    ) -> None:
        self._store = store
        self._ledger = ledger
        self._frontier = frontier
        self._chores = chores
        self._recipe = recipe
        self._max_pages = max_pages
        # After a crash the starts are gone through again; those that are in the store are not added twice.
        self._starts = None if store.fact("seeded") else starts()
        self._seeding = False
        self._last_loaded = 0
        self._held: list[tuple[bool, int, Task]] = []
        self._let_in = 0
        self._starts_seen = 0

    @property
    def seeded(self) -> bool:
        return self._starts is None

    @property
    def _takes_turns(self) -> bool:
        """A site may keep the search in its session, where the next one would take its place."""
        return self._recipe.fetch.searches and not self._ledger.stateless

    def fill(self) -> bool:
        """Whether more can be done at once, without news from anywhere."""
        if self._frontier.size > WINDOW // 2:
            return False
        again = self._load()
        if not again and len(self._held) < WINDOW and not self._ledger.is_full:
            self._seed()
            again = self._spread()
        self._release(all_loaded=not again)
        return again

    def ended(self, task: Task) -> None:
        self._let_in -= task.level == 0

    def pages_left(self, starts: int) -> int | None:
        """An estimate, given the number of start addresses. None while there may be any number more."""
        ledger = self._ledger
        unread = 0 if self.seeded else starts - self._starts_seen
        if self._recipe.site or not ledger.top_pages or unread < 0:
            return None
        tops = unread + self._store.top_pages_waiting()
        below = ledger.waiting + unread - tops
        if self._max_pages is not None:
            room = max(self._max_pages - ledger.top_pages, 0)
            tops = room if tops and self._recipe.next is not None else min(tops, room)
        elif tops and self._recipe.next is not None:
            return None
        return int(below + tops * max(1, (ledger.pages + below) / ledger.top_pages))

    def _load(self) -> bool:
        if self._ledger.waiting <= self._frontier.size + len(self._held):
            return False
        tasks = self._store.waiting(self._last_loaded, WINDOW // 2)
        for task in tasks:
            self._last_loaded = task.id
            if task.level == 0 and (self._max_pages is not None or self._takes_turns):
                heapq.heappush(self._held, (not task.bound, task.chain, task))
            else:
                self._frontier.add(task)
        return len(tasks) == WINDOW // 2

    def _release(self, *, all_loaded: bool) -> None:
        """A limited run reads the first pages in the site's order, so it starts none that may come later."""
        while self._held and self._ledger.top_pages + self._let_in < (self._max_pages or math.inf):
            if self._takes_turns and (self._frontier.size or not all_loaded):
                return
            if self._let_in and self._max_pages and self._recipe.next is not None:
                return
            self._let_in += 1
            self._frontier.add(heapq.heappop(self._held)[-1])

    def _seed(self) -> None:
        if (starts := self._starts) and not self._seeding:
            self._seeding = True
            self._chores.start(lambda: list(islice(starts, _STARTS_AT_ONCE)), self._add_starts)

    def _add_starts(self, starts: list[Request | StartFailure]) -> None:
        self._seeding = False
        self._starts_seen += len(starts)
        self._ledger.add(
            [(request_key(start, 0), Task(start)) for start in starts if isinstance(start, Request)]
        )
        for start in starts:
            if isinstance(start, StartFailure):
                self._ledger.fail_source(start.url, str(start.error))
        if len(starts) < _STARTS_AT_ONCE:
            self._starts = None
            self._store.note(seeded=True)

    def _spread(self) -> bool:
        """Queue a page's links only after all pages before it, so that no race decides depth or order."""
        if not (self._recipe.site and self.seeded):
            return False
        for count in range(_LINK_PAGES_AT_ONCE):
            if (found := self._store.take_links(before=self._store.first_waiting_chain())) is None:
                return count > 0
            depth, referer, links = found
            requests = (Request(link, referer=referer) for link in links)
            self._ledger.add(
                [(request_key(request, 0), Task(request, depth=depth + 1)) for request in requests]
            )
        return True
