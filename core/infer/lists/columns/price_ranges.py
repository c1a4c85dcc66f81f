"""Widens a price to the whole of a range, where some rows have one in two like elements."""

from pagepluck.core.document import Element, Page, visible_text
from pagepluck.core.extract import is_price, price_range
from pagepluck.core.infer.features.page_index import index_page

_COMPARED = 400
_FEWEST_FOR_TWO_COLUMNS = 3
"""Where so many rows all have a range, each end is a column of its own."""


def whole_range(page: Page, amount: Element) -> tuple[Element, str | None] | None:
    """Return the element to take in place of an amount, and what to join its matches with, if anything.

    None if neither it nor its like in other rows is an end of a range.
    """
    if not is_price(visible_text(amount)):
        return None
    cousins = index_page(page).cousins(amount)[:_COMPARED]
    ranges = [found for found in map(price_range, cousins) if found]
    if not ranges or len(ranges) == len(cousins) >= 2 * _FEWEST_FOR_TWO_COLUMNS:
        return None
    example = ranges[0]
    holder = [amount, *amount.iterancestors()][example.height + 1]
    return (holder, None) if example.is_alone else (amount, " – ")
