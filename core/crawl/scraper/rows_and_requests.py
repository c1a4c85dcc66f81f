"""What a page gives a run: its rows, and the requests that they and its paging lead to."""

import re
from collections.abc import Sequence
from itertools import compress

from pagepluck.core.crawl.inspection.page_inspector import PageInspector, PagingFinder
from pagepluck.core.crawl.inspection.page_structure import first_heading
from pagepluck.core.crawl.inspection.row_identity import RowIdentifier
from pagepluck.core.crawl.inspection.url_page_numbers import extrapolate_url, is_linked
from pagepluck.core.crawl.scraper.file_links import file_tasks, is_filtered_out, names_below
from pagepluck.core.crawl.scraper.name_links import hash_name_link
from pagepluck.core.crawl.scraper.old_row_filter import RowFilter
from pagepluck.core.crawl.scraper.whole_site_links import leaves_the_site, links_to_follow
from pagepluck.core.crawl.task_types import Batch, RawRow, Task, digest, request_key
from pagepluck.core.document import Page, looks_garbled, page_looks_garbled
from pagepluck.core.errors import PageError
from pagepluck.core.export import KnownRows
from pagepluck.core.extract import (
    Record,
    find_rows,
    next_request,
    page_only_row,
    read_column,
    read_rows,
    row_requests,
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
from pagepluck.core.recipe import Recipe, Request, Take, is_same_in_every_row, link_column, paging_kind

Linked = tuple[Record, Request | None]
_LONGEST_HINT = 60
_LETTER = re.compile(r"[^\W\d]")


class BatchBuilder:
    """Makes a batch of each page of one level. `known` has the rows that need not be collected again."""

    def __init__(
        self,
        recipe: Recipe,
        depth: int,
        client: Fetcher,
        known: KnownRows | None,
        *,
        downloads: bool,
        is_first: bool,
        find_paging: PagingFinder | None = None,
        name_place: int | None = None,
    ) -> None:
        self._level = level = recipe.levels[depth]
        self._client, self._name_place = client, name_place
        self._output = recipe.output
        self._site = None if depth else recipe.site
        self._row_filter = RowFilter(level, known)
        self._inspector = PageInspector(recipe, depth, is_first=is_first, find_paging=find_paging)
        self._identifier = RowIdentifier(level)
        self._texts = [
            n for n, c in enumerate(level.columns) if c.take == Take.TEXT and not is_same_in_every_row(c)
        ]
        self._has_files = downloads and any(column.download for column in recipe.all_columns)
        self._from_page = [column.take != Take.KEYWORD or level.is_blank for column in level.columns]
        self._garbled_kinds: dict[tuple[str, bool], bool] = {}
        self._searched: tuple[int, int] | None = None
        """The chain of the last search that was sent, and the login session that it was sent in."""

    def batch(
        self, task: Task, page: Page, sent: Request, fresh: Sequence[int] | None, count: int
    ) -> Batch | None:
        """Return a page's rows and the requests that they lead to.

        One that grows in a browser names its `fresh` records, and the `count` of batches so far.
        """
        level = self._level
        if self._site and leaves_the_site(task, page):
            return None
        records = find_rows(page, level, fresh)
        batch = Batch(page.url, task.number + count, [], language=page.language)
        linked = self._add_rows(batch, task, page, records)
        is_search = task.level == 0 and sent.keyword is not None
        blank = self._is_blank(batch.rows) or (is_search and is_no_results_row(records))
        batch.rows = [] if blank and is_search else batch.rows
        batch.is_blank = blank
        batch.hidden = sum(record.is_hidden for record in records)
        extras = self._rows_beside_records(batch, task, page) if batch.number == 1 and not is_search else []
        self._note_columns(batch, page)
        if self._site:
            batch.links = links_to_follow(self._site, task, page)
            batch.marks += [digest(page.url, sent.body), digest(page.data)]
            batch.rows = [] if blank else batch.rows
        elif blank and not count and not extras:
            self._raise_if_blocked(page, is_search)
        if level.next is not None:
            self._add_paging(batch, task, page, sent, linked)
        read, batch.rows = batch.rows, [*batch.rows, *extras]
        self._inspector.inspect(batch, task, page, records)
        batch.rows = read
        if level.follow or self._has_files or self._row_filter:
            self._add_requests(batch, task, page, linked)
        batch.rows += extras
        if is_search:
            self._track_search(batch, task, page)
        return batch

    def _add_rows(self, batch: Batch, task: Task, page: Page, records: list[Record]) -> list[Linked]:
        batch.rows = [RawRow(values) for values in read_rows(page, records, self._level.columns)]
        if (place := self._name_place) is not None:
            for row, record in zip(batch.rows, records, strict=True):
                row.name_link = hash_name_link(page, record, row.values[place])
        if self._level.follow is None:
            return [(record, None) for record in records]
        requests = row_requests(page, records, self._level.follow)
        for row, request in zip(batch.rows, requests, strict=True):
            row.below = request_key(request, task.level + 1) if request else None
        return list(zip(records, requests, strict=True))

    def _add_paging(self, batch: Batch, task: Task, page: Page, sent: Request, linked: list[Linked]) -> None:
        """Add the rows' identities and the next page. The engine decides from them whether paging goes on."""
        rule = self._level.next
        assert rule is not None
        if not batch.is_blank:
            followed = [request.url if request else "" for _, request in linked]
            batch.identities, batch.has_keys, batch.fingerprint = self._identifier.identify(
                [row.values for row in batch.rows], [record for record, _ in linked], followed
            )
        elif task.is_later_page:
            batch.rows = []
        if request := next_request(page, rule, sent):
            hint = task.hint if task.is_later_page else first_heading(page)
            batch.next = following = task.following(request, is_guess=paging_kind(rule).guesses, hint=hint)
            if not batch.is_blank:
                beyond = extrapolate_url(page.url, request.url)
                following.is_promised = beyond is not None and is_linked(page.source, page.url, beyond)
                following.is_linked = following.is_guess and is_linked(page.source, page.url, request.url)

    def _row_names(self, page: Page, rows: list[RawRow], linked: list[Linked]) -> list[str]:
        """Return the words that each row's detail page will probably be headed with, or none."""
        assert self._level.follow is not None
        for place in self._texts:
            if _are_names(names := [row.values[place] or "" for row in rows]):
                return names
        column = link_column(self._level.follow).but(take=Take.TEXT)
        names = [name or "" for name in read_column(page, [record for record, _ in linked], column)]
        return names if _are_names(names) and len(rows) > 1 else [""] * len(rows)

    def _is_blank(self, rows: list[RawRow]) -> bool:
        """Whether no row has a value from the page.

        A search's inputs are in every row, whatever the page shows.
        """
        return not any(row.below or any(compress(row.values, self._from_page)) for row in rows)

    def _rows_beside_records(self, batch: Batch, task: Task, page: Page) -> list[RawRow]:
        level = self._level
        lone = None if batch.rows else page_only_row(page, level)
        rows = [RawRow(lone, role="lone")] if lone else []
        for label, request in subcategory_links(page, level.deeper, task.request.url) if level.deeper else ():
            key = request_key(request, task.level)
            rows.append(RawRow((label,), key, "branch"))
            batch.found.append((key, Task(request, task.level, names=task.names)))
        return rows

    def _note_columns(self, batch: Batch, page: Page) -> None:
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
            foreign = [cell for cell in cells if cell and not cell.isascii()]
            if foreign and (self._garbled_kinds[kind] or looks_garbled(*foreign)):
                batch.garbled.append(column.name)

    def _raise_if_blocked(self, pruned: Page, is_search: bool) -> None:
        """Raise if a page with nothing on it is a challenge, a login form or an empty shell for scripts."""
        page = Page.from_bytes(pruned.data, pruned.url, pruned.content_type, pruned.chosen_encoding)
        search = self._client.fetch.search
        if is_search and search and (form := find_form(page, search)) is not None:
            error = search_form_error(page, form, had_login=self._client.search.has_login_form)
        else:
            error = no_rows_error(page)
        if error:
            raise error

    def _add_requests(self, batch: Batch, task: Task, page: Page, linked: list[Linked]) -> None:
        """Keep the rows that are wanted, and queue their detail pages and files."""
        if batch.rows and self._row_filter:
            wanted = self._row_filter.select_rows(batch, task)
            batch.rows, linked = list(compress(batch.rows, wanted)), list(compress(linked, wanted))
            batch.passed = wanted.count(False)
            batch.wanted = wanted if batch.passed else []
        batch.next = None if batch.ends else batch.next
        if batch.next:
            batch.next.first_rows, batch.next.has_new = task.first_rows, task.has_new
        linked = linked[: len(batch.rows)]
        hints = self._row_names(page, batch.rows, linked) if self._level.follow else [""] * len(linked)
        for row, (record, request), hint in zip(batch.rows, linked, hints, strict=False):
            if request and row.below:
                names = names_below(self._level, row, task) if self._has_files else {}
                batch.found.append(
                    (row.below, Task(request, task.level + 1, names=names, hint=hint[:_LONGEST_HINT]))
                )
            if self._has_files and not is_filtered_out(self._level, row, self._output, page.language):
                batch.found += file_tasks(page, self._level, record, row, task)

    def _track_search(self, batch: Batch, task: Task, page: Page) -> None:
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


def _are_names(texts: list[str]) -> bool:
    """Whether most rows have words of their own here."""
    names = {text for text in texts if len(text) > 1 and _LETTER.search(text) and "://" not in text}
    return len(names) * 2 > len(texts)
