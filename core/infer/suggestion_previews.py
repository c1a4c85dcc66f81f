"""Prepares a page's suggested lists for the window to offer."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from pagepluck.core.document import Element, Page, as_node, element_of, is_data
from pagepluck.core.extract import (
    WholePage,
    find_password_field,
    find_records,
    is_in_site_frame,
    locate_column,
)
from pagepluck.core.infer.details.single_item_suggestion import (
    PageType,
    detect_page_type,
    suggest_single_item,
)
from pagepluck.core.infer.pagination.next_page import learn_next
from pagepluck.core.infer.spreadsheet_recipes import suggest_file_tables
from pagepluck.core.infer.table_suggestions import suggest
from pagepluck.core.recipe import Level, Recipe

_FEWEST_ROWS = 3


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


def detail_offers(page: Page, similar: Sequence[Page], taken: Collection[str]) -> list[ListOffer]:
    """Offer a detail page's one row, without the facts whose headings its list has."""
    if page.is_table_file:
        files = [each for each in (page, *similar) if each.is_table_file]
        return [_offer(page, table) for table in suggest_file_tables(files, more_files=True)]
    table = suggest_single_item(page, similar) if page.kind == "html" else None
    columns = tuple(c for c in (table.columns if table else ()) if not (c.fact and c.name in taken))
    return [_one_thing_offer(page, Level(columns=columns))] if columns else []


def _one_thing_offer(page: Page, table: Level) -> ListOffer:
    # It gets no paging: the "next" link of a product or an article leads to another one, without end.
    nodes = (as_node(locate_column([WholePage(page.root)], column, page)[0]) for column in table.columns)
    values = (element_of(node) for node in nodes if node is not None)
    shown = tuple(value for value in values if value is not None)
    return ListOffer(table, [page.root], detect_page_type(page) or "record", shown)


def _offer(page: Page, table: Recipe) -> ListOffer:
    return ListOffer(table, [record.element for record in find_records(page, table.rows)])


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
            [record.element for record in find_records(page, table.rows)],
        )
        if table.rows
        else _one_thing_offer(page, table)
        for table in tables
    ]
