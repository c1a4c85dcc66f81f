"""Prepares a page's suggested lists for the window to offer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pagepluck.core.document import Element, Page, as_node, element_of, is_data, tidy
from pagepluck.core.extract import (
    WholePage,
    find_password_field,
    is_in_site_frame,
    locate_column,
    read_column,
)
from pagepluck.core.infer.details.single_item_suggestion import (
    PageType,
    detect_page_type,
    suggest_single_item,
)
from pagepluck.core.infer.features.page_index import records_of
from pagepluck.core.infer.pagination.next_page import learn_next
from pagepluck.core.infer.spreadsheet_recipes import suggest_file_tables
from pagepluck.core.infer.table_suggestions import suggest
from pagepluck.core.recipe import OTHER_LABELS, Column, Level, Recipe

_FEWEST_ROWS = 3
_SHORTEST_TELLING_VALUE = 4


class ListOffer(NamedTuple):
    table: Level
    rows: list[Element]
    page_type: PageType | None = None
    """For one row of a whole page: what the page is about."""
    values: tuple[Element, ...] = ()
    """For such a row: where the page shows its values."""


def unasked_offers(page: Page) -> list[ListOffer]:
    """Return the offers worth interrupting for: no menu, login form or two blocks that look alike."""
    found = [] if find_password_field(page) is not None else find_offers(page)
    if page.is_table_file:
        return found
    if found and _is_slight(found[0]):
        # The page's other lists rank lower still, but data in its scripts is not ranked with them.
        return [offer for offer in found if _is_in_data(offer)]
    return [offer for offer in found if not _is_slight(offer)]


def detail_offers(page: Page, similar: Sequence[Page], listed: Mapping[str, str | None]) -> list[ListOffer]:
    """Offer a detail page's one row, without what its list has already.

    `listed` has the name of each column so far, with its value in the row that links to this page.
    """
    if page.is_table_file:
        files = [each for each in (page, *similar) if each.is_table_file]
        return [_offer(page, table) for table in suggest_file_tables(files, more_files=True)]
    table = suggest_single_item(page, similar) if page.kind == "html" else None
    columns = _without_repeats(page, table.columns, listed) if table else ()
    has_values = any(column.label != OTHER_LABELS for column in columns)
    return [_one_thing_offer(page, Level(columns=columns))] if has_values else []


def _without_repeats(
    page: Page, columns: Sequence[Column], listed: Mapping[str, str | None]
) -> tuple[Column, ...]:
    """Leave out each fact that is named as a listed column, and each value that plainly is one's.

    One page may have a value twice by chance, as when an issue was opened and updated on one day. So a
    value under another name counts only if it is long enough to tell, and the page has it once.
    """
    known = {name.casefold(): tidy(value or "") for name, value in listed.items()}
    values = [tidy(read_column(page, [WholePage(page.root)], column)[0] or "") for column in columns]

    def is_repeat(column: Column, value: str) -> bool:
        if (namesake := known.get(column.name.casefold())) is not None and (column.fact or value):
            return bool(column.fact) or value == namesake
        return len(value) >= _SHORTEST_TELLING_VALUE and value in known.values() and values.count(value) == 1

    return tuple(
        column for column, value in zip(columns, values, strict=True) if not is_repeat(column, value)
    )


def _one_thing_offer(page: Page, table: Level) -> ListOffer:
    # It gets no paging: the "next" link of a product or an article leads to another one, without end.
    nodes = (as_node(locate_column([WholePage(page.root)], column, page)[0]) for column in table.columns)
    values = (element_of(node) for node in nodes if node is not None)
    shown = tuple(value for value in values if value is not None)
    return ListOffer(table, [page.root], detect_page_type(page) or "record", shown)


def _offer(page: Page, table: Recipe) -> ListOffer:
    return ListOffer(table, [record.element for record in records_of(page, table.rows)])


def _is_in_data(offer: ListOffer) -> bool:
    return any(map(is_data, offer.rows[:1]))


def _is_slight(offer: ListOffer) -> bool:
    is_menu = len(offer.table.columns) <= 2 and any(map(is_in_site_frame, offer.rows[:1]))
    return (
        offer.table.rows is not None
        and not _is_in_data(offer)
        and (len(offer.rows) < _FEWEST_ROWS or is_menu)
    )


def find_offers(page: Page) -> list[ListOffer]:
    """Return the page's lists, best first, each with the page's paging."""
    tables = suggest(page)
    paging = learn_next(page) if tables and not page.is_table_file else None
    return [
        ListOffer(
            table.but(next=table.next or paging),
            [record.element for record in records_of(page, table.rows)],
        )
        if table.rows
        else _one_thing_offer(page, table)
        for table in tables
    ]
