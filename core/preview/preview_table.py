"""The table that a level gives on the pages at hand. It is read by the same code as in a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pagepluck.core.document import Element, Node, Page, as_node
from pagepluck.core.extract import (
    Record,
    Row,
    Source,
    WholePage,
    find_rows,
    locate_column,
    locate_joined,
    next_request,
    page_only_row,
    read_column,
    read_fact_or_label,
    read_rows,
    row_requests,
    stated_total,
    subcategory_links,
)
from pagepluck.core.recipe import Column, Level, Request, check_column
from pagepluck.core.values import convert_rows

MOST_ROWS = 1000
"""Of one page. More would only delay the answer to a click; a run reads them all."""


@dataclass(frozen=True)
class PreviewRow:
    """One row of the preview, with the page and the nodes that it came from."""

    page: Page
    element: Element
    raw: Row
    nodes: tuple[Node | None, ...]
    """The node of each of the level's own columns."""
    complete: bool
    """False while a page below it has not been fetched."""
    link: Request | None = None
    values: tuple[Any, ...] = ()
    """`raw`, converted by the columns' types."""
    sources: tuple[Source | None, ...] = ()
    """For each of the level's own columns that is a fact or a label: where its value came from."""
    joined: tuple[tuple[int, Node], ...] = ()
    """The further nodes of the columns that join several values, each with its column's index."""
    known_below: int = 0
    """Of an incomplete row: how many columns of the levels below have been read."""

    @property
    def located(self) -> list[tuple[int, Node]]:
        """Every node that the level's own columns read, each with its column's index."""
        return [*((index, node) for index, node in enumerate(self.nodes) if node is not None), *self.joined]


@dataclass(frozen=True)
class Preview:
    """A level's table on the pages at hand, with its paging and row counts."""

    columns: tuple[Column, ...] = ()
    """The level's own columns, then those of the levels below."""
    rows: tuple[PreviewRow, ...] = ()
    next_page: Request | None = None
    total: int | None = None
    count: int = 0
    """How many rows the first page has, shown or not."""
    next_buttons: tuple[Element, ...] = ()
    """What the paging rule matches on the first page."""
    hidden_count: int = 0
    """How many of the first page's rows are taken though it hides them."""


def preview_level(
    pages: Sequence[Page], level: Level, linked: Mapping[str, Page], request: Request
) -> Preview:
    """Work out a level's table on some pages.

    `request` fetched the first page. `linked` holds the pages of lower levels fetched so far.
    """
    columns = level.all_columns
    records = {page: find_rows(page, level) for page in pages if columns or level.rows}
    found = [row for page in records for row in _preview_rows(page, records[page][:MOST_ROWS], level, linked)]
    values = convert_rows(columns, [row.raw for row in found], pages[0].language)
    rows = tuple(
        replace(row, values=tuple(value), sources=_sources(row.page, level))
        for row, value in zip(found, values, strict=True)
    )
    onward = next_request(pages[0], level.next, request) if level.next else None
    total = stated_total(pages[0], level.total) if level.total else None
    first = records.get(pages[0], [])
    hidden = sum(record.is_hidden for record in first)
    return Preview(columns, rows, onward, total, len(first), _next_buttons(pages[0], level), hidden)


def _next_buttons(page: Page, level: Level) -> tuple[Element, ...]:
    xpath = getattr(level.next, "xpath", level.next)
    found = page.xpath(xpath) if isinstance(xpath, str) else None
    return tuple(one for one in found[:4] if isinstance(one, Element)) if isinstance(found, list) else ()


def column_values(page: Page | None, level: Level, column: Column) -> list[str | None]:
    """Return what a column would hold in a level. Raises `RecipeError` if it cannot work."""
    check_column(column, level)
    return read_column(page, find_rows(page, level)[:MOST_ROWS], column) if page else []


def _preview_rows(
    page: Page, records: list[Record], level: Level, linked: Mapping[str, Page]
) -> list[PreviewRow]:
    if not records and (lone := page_only_row(page, level)):
        whole = [WholePage(page.root)]
        nodes = tuple(as_node(locate_column(whole, c)[0]) if c.once else None for c in level.columns)
        return [PreviewRow(page, page.root, lone + _linked_values(level, None, linked), nodes, complete=True)]
    located = [locate_column(records, column, page) for column in level.columns]
    joined = [locate_joined(records, column) for column in level.columns]
    links = _links(page, records, level)
    known = [_count_known(level, link, linked) for link in links]
    read = zip(records, read_rows(page, records, level.columns), links, strict=True)
    return [
        PreviewRow(
            page,
            record.element,
            raw + _linked_values(level, link, linked),
            tuple(as_node(column[index]) for column in located),
            known[index] is None,
            link,
            joined=tuple(
                (place, node)
                for place, column in enumerate(joined)
                for node in map(as_node, column[index])
                if node is not None
            ),
            known_below=known[index] or 0,
        )
        for index, (record, raw, link) in enumerate(read)
    ]


def _sources(page: Page, level: Level) -> tuple[Source | None, ...]:
    found = (
        read_fact_or_label(page, column) if column.is_fact_or_label else None for column in level.columns
    )
    return tuple(fact.source if fact else None for fact in found)


def _count_known(level: Level, link: Request | None, linked: Mapping[str, Page]) -> int | None:
    """Count the linked values that are known, or return None if all are.

    Only a run fetches a category's subcategories.
    """
    below = level.follow
    if link is None or below is None:
        return None
    page = linked.get(link.url)
    if page is None or (below.deeper and subcategory_links(page, below.deeper, link.url)):
        return 0
    onward = _links(page, find_rows(page, below)[:1], below) if below.follow else []
    lower = _count_known(below, onward[0], linked) if onward else None
    return None if lower is None else len(below.columns) + lower


def row_links(page: Page, level: Level) -> list[Request | None]:
    """Return, for each row, the request for its page of the level below."""
    return _links(page, find_rows(page, level), level)


def _links(page: Page, records: list[Record], level: Level) -> list[Request | None]:
    if level.follow is None:
        return [None] * len(records)
    return row_requests(page, records, level.follow)


def _linked_values(level: Level, link: Request | None, linked: Mapping[str, Page]) -> Row:
    """Return the first row that the levels below give for one link."""
    below = level.follow
    if below is None:
        return ()
    page = linked.get(link.url) if link else None
    first = find_rows(page, below)[:1] if page else []
    if page and first:
        [row], [onward] = read_rows(page, first, below.columns), _links(page, first, below)
        return row + _linked_values(below, onward, linked)
    lone = (page and page_only_row(page, below)) or ()
    return lone + (None,) * (len(below.all_columns) - len(lone))
