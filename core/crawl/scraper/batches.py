"""What a page gives a run: its rows, and the requests that they and its paging lead to."""

from collections.abc import Sequence
from itertools import compress

from pagepluck.core.crawl.scraper.attachments import file_tasks, names_below
from pagepluck.core.crawl.scraper.last_page import next_task, page_fingerprint
from pagepluck.core.crawl.scraper.row_filter import RowFilter
from pagepluck.core.crawl.scraper.whole_site import leaves_the_site, links_to_follow
from pagepluck.core.crawl.tasks import Batch, RawRow, Task, digest, request_key
from pagepluck.core.document import Page, looks_garbled, page_looks_garbled
from pagepluck.core.errors import PageError
from pagepluck.core.export import KnownRows
from pagepluck.core.extract import (
    Record,
    find_records,
    link_request,
    next_request,
    page_only_row,
    read_column,
    read_rows,
    stated_total,
    subcategory_links,
)
from pagepluck.core.fetch import (
    Fetcher,
    find_form,
    holds_search,
    is_no_results_row,
    no_rows_error,
    search_form_error,
)
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, Request, link_column, pages_in_browser

Linked = tuple[Record, Request | None]


class BatchBuilder:
    """Makes a batch of each page of one level. `known` has the rows that need not be collected again."""

    def __init__(
        self, recipe: Recipe, depth: int, client: Fetcher, known: KnownRows | None, *, downloads: bool
    ) -> None:
        self._level = level = recipe.levels[depth]
        self._client = client
        self._site = None if depth else recipe.site
        self._sieve = RowFilter(level, known)
        self._has_files = downloads and any(column.download for column in recipe.all_columns)
        self._from_page = [column.take != "keyword" or level.is_blank for column in level.columns]
        self._garbled_kinds: dict[tuple[str, bool], bool] = {}
        self._searched: tuple[int, int] | None = None
        """The chain of the last search that was sent, and the login session that it was sent in."""

    def batch(
        self, task: Task, page: Page, sent: Request, fresh: Sequence[int] | None, count: int
    ) -> Batch | None:
        """Return what a page gives.

        One that grows in a browser names its `fresh` records, and the `count` of batches so far.
        """
        level = self._level
        if self._site and leaves_the_site(task, page):
            return None
        records = find_records(page, level.rows)
        records = records if fresh is None else [records[place] for place in fresh]
        batch = Batch(page.url, task.number + count, [], language=page.language)
        linked = self._add_rows(batch, task, page, records)
        is_search = task.level == 0 and sent.keyword is not None
        blank = self._is_blank(batch.rows) or (is_search and is_no_results_row(records))
        batch.rows = [] if blank and is_search else batch.rows
        if level.total and batch.number == 1:
            batch.total = stated_total(page, level.total)
        extras = self._beside_records(batch, task, page) if batch.number == 1 and not is_search else []
        self._inspect(batch, page)
        if self._site:
            batch.links = links_to_follow(self._site, task, page)
            batch.marks += [digest(page.url, sent.body), digest(page.data)]
            batch.rows = [] if blank else batch.rows
        elif blank and not count and not extras:
            self._refuse_barrier(page, is_search)
        if level.next is not None and not pages_in_browser(level):
            batch.marks += [] if blank else [page_fingerprint(task, level, batch.rows, records)]
            following = next_request(page, level.next, sent)
            batch.next = next_task(task, level.next, following, 0 if blank else len(batch.rows))
            batch.rows = [] if blank and task.is_later_page else batch.rows
        if level.follow or self._has_files or self._sieve:
            self._lead_on(batch, task, page, linked)
        batch.rows += extras
        if is_search:
            self._follow_search(batch, task, page)
        return batch

    def _add_rows(self, batch: Batch, task: Task, page: Page, records: list[Record]) -> list[Linked]:
        batch.rows = [RawRow(values) for values in read_rows(page, records, self._level.columns)]
        if self._level.follow is None:
            return [(record, None) for record in records]
        column = link_column(self._level.follow)
        links = read_column(page, records, column)
        requests = [link_request(page, link, column) if link else None for link in links]
        for row, request in zip(batch.rows, requests, strict=True):
            row.below = request_key(request, task.level + 1) if request else None
        return list(zip(records, requests, strict=True))

    def _is_blank(self, rows: list[RawRow]) -> bool:
        """Whether no row has a value from the page.

        A search's inputs are in every row, whatever the page shows.
        """
        return not any(row.below or any(compress(row.values, self._from_page)) for row in rows)

    def _beside_records(self, batch: Batch, task: Task, page: Page) -> list[RawRow]:
        level = self._level
        lone = None if batch.rows else page_only_row(page, level)
        rows = [RawRow(lone, role="lone")] if lone else []
        for label, request in subcategory_links(page, level.deeper, task.request.url) if level.deeper else ():
            key = request_key(request, task.level)
            rows.append(RawRow((label,), key, "branch"))
            batch.found.append((key, Task(request, task.level, names=task.names)))
        return rows

    def _inspect(self, batch: Batch, page: Page) -> None:
        """Note the columns that are filled or garbled.

        A whole page is slow to judge, so one speaks for its like.
        """
        kind = page.encoding, page.data.isascii()
        if kind not in self._garbled_kinds:
            self._garbled_kinds[kind] = page_looks_garbled(page)
        by_column = zip(*(row.values for row in batch.rows), strict=True)
        for column, cells in zip(self._level.columns, by_column, strict=False):
            if any(cells):
                batch.filled.append(column.name)
            for cell in cells:
                if cell and not cell.isascii() and (self._garbled_kinds[kind] or looks_garbled(cell)):
                    batch.garbled.append(column.name)
                    break

    def _refuse_barrier(self, pruned: Page, is_search: bool) -> None:
        """Raise if a page with nothing on it is a challenge, a login form or an empty shell for scripts."""
        page = Page.from_bytes(pruned.data, pruned.url, pruned.content_type, pruned.chosen_encoding)
        search = self._client.fetch.search
        if is_search and search and (form := find_form(page, search)) is not None:
            error = search_form_error(page, form, had_login=self._client.search.has_login_form)
        else:
            error = no_rows_error(page)
        if error:
            raise error

    def _lead_on(self, batch: Batch, task: Task, page: Page, linked: list[Linked]) -> None:
        """Keep the rows that are wanted, and queue their detail pages and files."""
        if batch.rows and self._sieve:
            wanted = self._sieve.sift(batch, task)
            batch.rows, linked = list(compress(batch.rows, wanted)), list(compress(linked, wanted))
            batch.passed = wanted.count(False)
        batch.next = None if batch.ends else batch.next
        if batch.next:
            batch.next.first_rows = task.first_rows
        for row, (record, request) in zip(batch.rows, linked, strict=False):
            if request and row.below:
                names = names_below(self._level, row, task) if self._has_files else {}
                batch.found.append((row.below, Task(request, task.level + 1, names=names)))
            if self._has_files:
                batch.found += file_tasks(page, self._level, record, row, task)

    def _follow_search(self, batch: Batch, task: Task, page: Page) -> None:
        now = task.chain, self._client.session.number if self._client.session else 0
        if not task.is_later_page:
            self._searched = now
        elif task.bound and not (batch.rows or batch.passed) and self._searched != now:
            text = tr(
                "The site forgot the search at page {}, as its session changed. Retry the failed pages."
            )
            raise PageError(text.format(task.number))
        if batch.next:
            batch.stateless = holds_search(batch.next.request, page.encoding)
            batch.next.bound = not batch.stateless
        elif self._level.next is None:
            batch.stateless = holds_search(Request(page.url, keyword=page.keyword), page.encoding)
