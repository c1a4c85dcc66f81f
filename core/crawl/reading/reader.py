"""One task from start to end: fetch, parse, extract. Threads and worker processes all run this."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from itertools import compress, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pagepluck.core.crawl.reading.attachments import file_tasks, names_below
from pagepluck.core.crawl.reading.ends import fingerprint, is_past_the_end, next_task
from pagepluck.core.crawl.reading.site import leaves_the_site, links_to_follow
from pagepluck.core.crawl.reading.stopping import Sieve
from pagepluck.core.crawl.reading.turn import Turn
from pagepluck.core.crawl.tasks import FILE, Batch, Fault, RawRow, Report, Task, digest, key_of
from pagepluck.core.documents.encodings import looks_garbled, page_looks_garbled
from pagepluck.core.documents.page import Page
from pagepluck.core.errors import OutputError, PageError, PluckError
from pagepluck.core.export.table import Known
from pagepluck.core.extract.links import link_request
from pagepluck.core.extract.menus import branches
from pagepluck.core.extract.paging import next_request
from pagepluck.core.extract.prune import reach
from pagepluck.core.extract.records import Record, find_records
from pagepluck.core.extract.table import link_column, lone_row, read_column, read_rows
from pagepluck.core.extract.totals import stated_total
from pagepluck.core.fetch.barriers import beside_form, why_no_rows
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.failures import FetchError, NotAPage, SignedOut, Unsent
from pagepluck.core.fetch.rendering import needs_browser, pages_in_browser, signs_in
from pagepluck.core.fetch.response import Response
from pagepluck.core.fetch.robots import obey_robots
from pagepluck.core.fetch.scripts import add_scripts, read_script
from pagepluck.core.fetch.searches import find_form, holds_search, is_message
from pagepluck.core.model.levels import Level
from pagepluck.core.model.requests import Request
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.words import tr

if TYPE_CHECKING:
    from pagepluck.core.fetch.rendering.renderer import Renderer


_SCRIPTS_KEPT = 16
Linked = tuple[Record, Request | None]


class Reader:
    """Thread-safe and picklable. `folder` takes any downloads; `max_pages` ends an endless scroll."""

    def __init__(
        self, recipe: Recipe, client: Client, folder: Path | None, max_pages: int | None = None
    ) -> None:
        self.recipe = recipe
        self.client = client
        self.turn = Turn()
        self._folder = folder
        self._max_pages = max_pages
        self.known: Known | None = None
        """The rows that need not be collected again."""
        self._levels = recipe.levels
        self._reach = [None if level is recipe and recipe.site else reach(level) for level in self._levels]
        self._rendered = {n for n, level in enumerate(self._levels) if needs_browser(level, recipe.fetch)}
        self._renderer: Renderer | None = None
        self._judged: dict[tuple[int, str, bool], bool] = {}
        self._lock = threading.Lock()
        self._script = lru_cache(_SCRIPTS_KEPT)(partial(read_script, self._send_if_allowed))
        self._searched: tuple[int, int] | None = None
        """The chain of the last search that was sent, and the login session that it was sent in."""
        if recipe.fetch.robots:
            client.line.permit = partial(obey_robots, client)
        # Steps that follow a search or a POST cannot be done again by opening an address.
        if signs_in(recipe) and not (client.session or recipe.fetch.searches or recipe.fetch.send):
            from pagepluck.core.fetch.rendering.signing_in import StepsSession

            client.session = StepsSession(client, recipe, self._browser)

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            Reader,
            (self.recipe.but(start=()), self.client, self._folder, self._max_pages),
            {"known": self.known},
        )

    def close(self) -> None:
        if self._renderer:
            self._renderer.close()
        self.client.close()

    def needs_this_process(self, task: Task) -> bool:
        """A run has one browser and one login: processes that each signed in would sign each other out."""
        if task.level == 0 and task.request.keyword is not None and (task.bound or task.number == 1):
            return True
        return task.level in self._rendered or self.client.session is not None

    def read(self, task: Task, cancel: threading.Event) -> Iterator[Report]:
        """Never raises: whatever goes wrong costs this page alone."""
        try:
            if task.level == FILE:
                yield Report(task.id, self._download(task, cancel))
            elif task.level in self._rendered:
                yield from self._render(task, cancel)
            else:
                yield Report(task.id, self._fetch(task, cancel))
        except Exception as error:
            yield Report(task.id, fault=None if self._is_expected(task, error) else fault_of(error, task))

    def send(self, request: Request, cancel: threading.Event) -> Response:
        return self.client.send(request, cancel)

    def _send_if_allowed(self, request: Request) -> Response:
        self.client.line.permit(request.url, None)
        return self.client.visit(request)

    def _is_expected(self, task: Task, error: Exception) -> bool:
        if task.level == FILE or not isinstance(error, FetchError):
            return False
        if isinstance(error, NotAPage):
            return task.depth > 0
        return is_past_the_end(task, self._levels[task.level].next, error.status)

    def _download(self, task: Task, cancel: threading.Event) -> Batch:
        from pagepluck.core.fetch.downloads import download

        assert self._folder
        name = download(self.client, task.request, self._folder, cancel, task.file_name, task.encoding)
        return Batch(task.request.url, 1, [RawRow((f"{self._folder.name}/{name}",))])

    def _fetch(self, task: Task, cancel: threading.Event) -> Batch | None:
        response = self.send(task.request, cancel)
        with self.turn:
            page = response.page(self.recipe.fetch.encoding)
            page.keep_only(self._reach[task.level])
            return self.batch(task, page, response.request)

    def _render(self, task: Task, cancel: threading.Event) -> Iterator[Report]:
        level = self._levels[task.level]
        shown = self._browser().render(task.request, level, cancel, first=task.number == 1, delay=task.delay)
        with closing(shown):
            for count, view in enumerate(islice(shown, None if task.level else self._max_pages)):
                self.client.line.permit(view.page.url, cancel)
                view.page.keyword = task.request.keyword
                batch = self.batch(task, view.page, task.request, view.fresh, count)
                if batch:
                    batch.has_gap = view.gap is not None
                yield Report(task.id, batch, last=not pages_in_browser(level))
                if not pages_in_browser(level):
                    return
                if batch and batch.ends:
                    break
        yield Report(task.id)

    def _browser(self) -> Renderer:
        from pagepluck.core.fetch.rendering.renderer import Renderer

        with self._lock:
            self._renderer = self._renderer or Renderer(self.client)
            return self._renderer

    def batch(
        self, task: Task, page: Page, sent: Request, fresh: Sequence[int] | None = None, count: int = 0
    ) -> Batch | None:
        level, site = self._levels[task.level], None if task.level else self.recipe.site
        if site and leaves_the_site(task, page):
            return None
        page.find_scripts = partial(add_scripts, read=self._script)
        records = find_records(page, level.rows)
        records = records if fresh is None else [records[place] for place in fresh]
        batch = Batch(page.url, task.number + count, [], language=page.language)
        linked = self._add_rows(batch, task, page, records)
        is_search = task.level == 0 and sent.keyword is not None
        blank = _is_blank(batch.rows, level) or (is_search and is_message(records))
        batch.rows = [] if blank and is_search else batch.rows
        if level.total and batch.number == 1:
            batch.total = stated_total(page, level.total)
        extras = self._beside_records(batch, task, page) if batch.number == 1 and not is_search else []
        self._inspect(batch, task, page)
        if site:
            batch.links = links_to_follow(site, task, page)
            batch.marks += [digest(page.url, sent.body), digest(page.data)]
            batch.rows = [] if blank else batch.rows
        elif blank and not count and not extras:
            self._refuse_barrier(page, is_search)
        if level.next is not None and not pages_in_browser(level):
            batch.marks += [] if blank else [fingerprint(task, level, batch.rows, records)]
            following = next_request(page, level.next, sent)
            batch.next = next_task(task, level.next, following, 0 if blank else len(batch.rows))
            batch.rows = [] if blank and task.number > 1 else batch.rows
        self._lead_on(batch, task, page, linked)
        batch.rows += extras
        if is_search:
            self._follow_search(batch, task, page)
        return batch

    def _refuse_barrier(self, pruned: Page, is_search: bool) -> None:
        """A page with nothing on it may be a challenge, a login form or an empty shell for scripts."""
        page = Page.from_bytes(pruned.data, pruned.url, pruned.content_type, pruned.chosen_encoding)
        search = self.recipe.fetch.search
        if is_search and search and (form := find_form(page, search)) is not None:
            error = beside_form(page, form, had_login=self.client.search_has_login)
        else:
            error = why_no_rows(page)
        if error:
            raise error

    def _beside_records(self, batch: Batch, task: Task, page: Page) -> list[RawRow]:
        level = self._levels[task.level]
        lone = None if batch.rows else lone_row(page, level)
        rows = [RawRow(lone, role="lone")] if lone else []
        for label, request in branches(page, level.deeper, task.request.url) if level.deeper else ():
            key = key_of(request, task.level)
            rows.append(RawRow((label,), key, "branch"))
            batch.found.append((key, Task(request, task.level, names=task.names)))
        return rows

    def _follow_search(self, batch: Batch, task: Task, page: Page) -> None:
        now = task.chain, self.client.session.number if self.client.session else 0
        if task.number == 1:
            self._searched = now
        elif task.bound and not (batch.rows or batch.passed) and self._searched != now:
            text = tr(
                "The site forgot the search at page {}, as its session changed. Retry the failed pages."
            )
            raise PageError(text.format(task.number))
        if batch.next:
            batch.stateless = holds_search(batch.next.request, page.encoding)
            batch.next.bound = not batch.stateless
        elif self.recipe.next is None:
            batch.stateless = holds_search(Request(page.url, keyword=page.keyword), page.encoding)

    def _inspect(self, batch: Batch, task: Task, page: Page) -> None:
        """Some garbling shows only in a whole page, which is slow to judge, so one speaks for its like."""
        kind = task.level, page.encoding, page.data.isascii()
        if kind not in self._judged:
            self._judged[kind] = page_looks_garbled(page)
        for place, column in enumerate(self._levels[task.level].columns):
            if cells := [cell for row in batch.rows if (cell := row.values[place])]:
                batch.filled.append(column.name)
                if any(self._judged[kind] or looks_garbled(c) for c in cells if not c.isascii()):
                    batch.garbled.append(column.name)

    def _add_rows(self, batch: Batch, task: Task, page: Page, records: list[Record]) -> list[Linked]:
        level = self._levels[task.level]
        batch.rows = [RawRow(values) for values in read_rows(page, records, level.columns)]
        links = (
            read_column(page, records, link_column(level.follow)) if level.follow else [None] * len(records)
        )
        requests = [link_request(page, link) if link else None for link in links]
        for row, request in zip(batch.rows, requests, strict=True):
            row.below = key_of(request, task.level + 1) if request else None
        return list(zip(records, requests, strict=True))

    def _lead_on(self, batch: Batch, task: Task, page: Page, linked: list[Linked]) -> None:
        """Keep the rows that are wanted, and queue their detail pages and files."""
        level = self._levels[task.level]
        if batch.rows and (sieve := Sieve(level, self.known)):
            wanted = sieve.sift(batch, task)
            batch.rows, linked = list(compress(batch.rows, wanted)), list(compress(linked, wanted))
            batch.passed = wanted.count(False)
        batch.next = None if batch.ends else batch.next
        if batch.next:
            batch.next.first_rows = task.first_rows
        has_files = self._folder and any(column.download for column in self.recipe.all_columns)
        for row, (record, request) in zip(batch.rows, linked, strict=False):
            if request and row.below:
                names = names_below(level, row, task) if has_files else {}
                batch.found.append((row.below, Task(request, task.level + 1, names=names)))
            if has_files:
                batch.found += file_tasks(page, level, record, row, task)


def fault_of(error: Exception, task: Task) -> Fault:
    if isinstance(error, FetchError):
        fatal, unsent = isinstance(error, SignedOut), isinstance(error, Unsent)
        return Fault(
            str(error), error.retry, error.status, error.retry_after, fatal, unsent, barrier=error.barrier
        )
    if isinstance(error, PluckError):
        return Fault(str(error), fatal=isinstance(error, OutputError))
    return Fault(
        tr("{} could not be read: {!r}. This is a fault in PagePluck; please report it.").format(
            task.request.url, error
        )
    )


def _is_blank(rows: list[RawRow], level: Level) -> bool:
    """A search's inputs are in every row, whatever the page shows."""
    read = [column.take != "keyword" or level.is_blank for column in level.columns]
    return not any(row.below or any(compress(row.values, read)) for row in rows)
