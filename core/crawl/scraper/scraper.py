"""One task from start to end: fetch, parse, extract. Threads and worker processes all run this."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Any

from pagepluck.core.crawl.inspection.page_inspector import PagingFinder
from pagepluck.core.crawl.scraper.page_builder import PageBuilder
from pagepluck.core.crawl.scraper.parse_lock import ParseLock
from pagepluck.core.crawl.scraper.rows_and_requests import BatchBuilder
from pagepluck.core.crawl.task_types import FILE, Batch, Fault, RawRow, Reporter, Task, TaskReport
from pagepluck.core.document import Page, SheetTexts
from pagepluck.core.errors import (
    FetchError,
    MissingSecret,
    NotAPage,
    OutputError,
    PluckError,
    RequestNotSent,
    SignedOut,
)
from pagepluck.core.export import KnownRows
from pagepluck.core.fetch import ContactPages, LinkedScripts, LinkedSheets, Response, RunFetcher
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, Request, needs_browser, pages_in_browser

ParseStep = Callable[[], "TaskReport | ParseStep"]
"""What is left of a task once its page has come. It does not wait, and may return a further step."""
_LARGEST_IN_STEPS = 100_000
"""Bytes. A larger page is read in one step, so that many large trees do not wait together."""


class Scraper:
    """Runs one task: fetches its page and makes a batch of it. Thread-safe and picklable.

    `folder` takes any downloads; `max_pages` ends an endless scroll.
    """

    def __init__(
        self, recipe: Recipe, client: RunFetcher, folder: Path | None, max_pages: int | None = None
    ) -> None:
        self.recipe = recipe
        self.client = client
        self._folder = folder
        self._max_pages = max_pages
        self.known: KnownRows | None = None
        """The rows that need not be collected again."""
        self.find_paging: PagingFinder | None = None
        """If set, it is asked whether the lists that have no next page in the recipe go on."""
        self.name_place: int | None = None
        """If set, the link on each row's text in this column of the top level is noted."""
        self._is_first = True
        """Whether this is the run's own scraper, and no copy in a worker."""
        self._levels = recipe.levels
        self.parse_lock = ParseLock()
        """To be held for each step that `fetch` returns."""
        unlocked = self.parse_lock.released_during
        scripts = LinkedScripts(unlocked(partial(client.send, accept={"login"})))
        contacts = ContactPages(unlocked(client.send), partial(unlocked(time.sleep), recipe.fetch.delay))
        sheets = unlocked(partial(LinkedSheets(retry=True).fetch_for, fetcher=client))
        self._pages = [
            PageBuilder(recipe, depth, scripts, contacts, sheets) for depth in range(len(self._levels))
        ]
        self._rendered = {n for n, level in enumerate(self._levels) if needs_browser(level, recipe.fetch)}

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            Scraper,
            (self.recipe.but(start=(), input_table=None), self.client, self._folder, self._max_pages),
            {
                "known": self.known,
                "find_paging": self.find_paging,
                "name_place": self.name_place,
                "_is_first": False,
            },
        )

    def close(self) -> None:
        self.client.close()

    @property
    def may_use_browser(self) -> bool:
        return bool(self._rendered or self.recipe.fetch.render_if_needed or self.client.session)

    def needs_this_process(self, task: Task) -> bool:
        """Whether a task needs the run's one browser, login or search session, which no worker shares."""
        if task.level == 0 and task.request.keyword is not None and (task.bound or not task.is_later_page):
            return True
        return (
            task.render
            or task.level in self._rendered
            or self.client.session is not None
            or self.client.marks.is_watching
        )

    def fetch(self, task: Task, cancel: threading.Event, report: Reporter) -> ParseStep:
        """Fetch a task's page, and return the step that parses it.

        Do all of a task's waiting. A page that grows in a browser goes to `report` batch by batch.

        Neither this nor its result raises: whatever goes wrong costs this page alone.
        """
        try:
            if task.level == FILE:
                return partial(TaskReport, task.id, self._download(task, cancel))
            if task.render or task.level in self._rendered:
                return partial(TaskReport, task.id, self._render(task, cancel, report))
            response, pages = self.send(task.request, cancel), self._pages[task.level]
            sheets = pages.fetch_sheets(response)
            if not pages.may_need_files(response.data):
                return partial(self._decode, task, response, sheets)
            # It is read at once, or its tree would wait in memory beside every other thread's.
            with self.parse_lock:
                page = pages.build(pages.decode(response, sheets), response)
                result = self._read(task, response.request, pages.add_linked_files(page, response.request))
            return lambda: result
        except Exception as error:
            return partial(TaskReport, task.id, fault=self._fault(task, error))

    def send(self, request: Request, cancel: threading.Event) -> Response:
        return self.client.send(request, cancel, robots_checked=True)

    def _fault(self, task: Task, error: Exception) -> Fault | None:
        """Return the error as a fault. A whole-site crawl expects that some links lead to files."""
        is_expected = isinstance(error, NotAPage) and task.level != FILE and task.depth > 0
        return None if is_expected else fault_of(error, task)

    def _download(self, task: Task, cancel: threading.Event) -> Batch:
        from pagepluck.core.fetch import download

        assert self._folder
        name = download(self.client, task.request, self._folder, cancel, task.file_name, task.encoding)
        return Batch(task.request.url, 1, [RawRow((f"{self._folder.name}/{name}",))])

    def _decode(self, task: Task, response: Response, sheets: SheetTexts) -> TaskReport | ParseStep:
        try:
            page = self._pages[task.level].decode(response, sheets)
        except Exception as error:
            return TaskReport(task.id, fault=self._fault(task, error))
        return _now_or_later(partial(self._build, task, response, page), task, page)

    def _build(self, task: Task, response: Response, page: Page) -> TaskReport | ParseStep:
        try:
            page = self._pages[task.level].build(page, response)
        except Exception as error:
            return TaskReport(task.id, fault=self._fault(task, error))
        return _now_or_later(partial(self._read, task, response.request, page), task, page)

    def _read(self, task: Task, sent: Request, page: Page) -> TaskReport:
        try:
            report = TaskReport(task.id, self.batch(task, page, sent))
        except Exception as error:
            report = TaskReport(task.id, fault=self._fault(task, error))
        if self.recipe.fetch.render_if_needed and sent.method == "GET":
            from pagepluck.core.fetch import browser_may_help

            filled = report.batch.filled if report.batch else ()
            is_blocked = report.fault is not None and report.fault.block_kind is not None
            with suppress(PluckError):
                report.try_browser = not is_blocked and browser_may_help(
                    page, self._levels[task.level], filled
                )
        return report

    def _render(self, task: Task, cancel: threading.Event, report: Reporter) -> Batch | None:
        level, pages = self._levels[task.level], self._pages[task.level]
        above = self._levels[task.level - 1] if task.level else None
        shown = self.client.browser().render(
            task.request, level, cancel, first=not task.is_later_page, delay=task.delay, above=above
        )
        with closing(shown):
            for count, view in enumerate(islice(shown, None if task.level else self._max_pages)):
                page = view.page
                if pages.may_need_files(page.data):
                    page = pages.add_linked_files(page, task.request)
                batch = self.batch(task, page, task.request, view.fresh, count)
                if batch:
                    batch.has_gap = view.gap is not None
                if not pages_in_browser(level):
                    return batch
                report([TaskReport(task.id, batch, last=False)])
                if cancel.is_set() or (batch and batch.ends):
                    break
        return None

    def batch(
        self, task: Task, page: Page, sent: Request, fresh: Sequence[int] | None = None, count: int = 0
    ) -> Batch | None:
        return self._builders[task.level].batch(task, page, sent, fresh, count)

    @cached_property
    def _builders(self) -> list[BatchBuilder]:
        return [
            BatchBuilder(
                self.recipe,
                depth,
                self.client,
                self.known,
                downloads=self._folder is not None,
                is_first=self._is_first,
                find_paging=self.find_paging,
                name_place=None if depth else self.name_place,
            )
            for depth in range(len(self._levels))
        ]


def _now_or_later(step: ParseStep, task: Task, page: Page) -> TaskReport | ParseStep:
    """Return a page's next step, or take it at once if the page is large or others wait for it.

    Pages that take each step in turn find its code in the processor's caches, which saves a tenth.
    """
    return step() if task.is_later_page or len(page.data) > _LARGEST_IN_STEPS else step


def fault_of(error: Exception, task: Task) -> Fault:
    """Return an error as the plain value that the engine gets."""
    if isinstance(error, FetchError):
        fatal, unsent = isinstance(error, SignedOut), isinstance(error, RequestNotSent)
        return Fault(
            str(error),
            error.retry,
            error.status,
            error.retry_after,
            fatal,
            unsent,
            block_kind=error.block_kind,
            missing_secret=(error.site, error.name) if isinstance(error, MissingSecret) else None,
        )
    if isinstance(error, PluckError):
        return Fault(str(error), fatal=isinstance(error, OutputError))
    return Fault(
        tr("{} could not be read: {!r}. This is a fault in PagePluck; please report it.").format(
            task.request.url, error
        )
    )
