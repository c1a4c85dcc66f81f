"""Finding the values that may hold hidden text, on a page that lacks one of its style sheets."""

import re
from collections.abc import Iterator, Sequence

from pagepluck.core.document import (
    Element,
    Page,
    is_among_digits,
    is_omitted_from_text,
    self_and_ancestors,
    visible_text,
)
from pagepluck.core.errors import PageError
from pagepluck.core.extract import Record, is_cents, is_price, locate_column
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Level, Take

_MARKS_A_PART = ("sup", "sub", "mark")
_FIGURE = re.compile(r"[\d.,\s]+")


def find_unstyled_column(page: Page, level: Level, records: Sequence[Record]) -> str | None:
    """Return the name of a column with a part that only the missing sheet may style, and so may hide.

    Raises `PageError` where such a part is digits inside a figure, which would be saved as another number.
    """
    sheets = [text for text in page.style_sheets.values() if text]
    sheets += [style.text or "" for style in page.root.iter("style")]
    styled: dict[str, bool] = {}

    def is_styled(part: Element) -> bool:
        names = next(filter(None, (each.get("class") for each in self_and_ancestors(part, 3))), "")
        if names not in styled:
            styled[names] = any(f".{name}" in text for name in names.split() for text in sheets)
        return styled[names]

    found = None
    for column in level.columns:
        for cell in locate_column(records, column) if column.take == Take.TEXT else ():
            for part in _shown_parts(cell) if isinstance(cell, Element) else ():
                if is_styled(part):
                    continue
                if _is_inside_figure(part, cell):
                    raise _unclear_figure_error(page, column.name, cell)
                found = found or (column.name if part.get("class") or part.get("id") else None)
    return found


def _shown_parts(cell: Element) -> Iterator[Element]:
    """Yield the elements that each hold some, but not all, of a value's text."""
    whole = "".join(cell.itertext()).strip()
    for part in cell.iterdescendants("*"):
        if (part.text or "").strip() not in ("", whole) and not is_omitted_from_text(part):
            yield part


def _is_inside_figure(part: Element, cell: Element) -> bool:
    if part.tag in _MARKS_A_PART or not is_among_digits(part):
        return False
    if any(map(is_cents, cell.iterdescendants("*"))):
        return False
    return is_price(text := visible_text(cell)) or _FIGURE.fullmatch(text) is not None


def _unclear_figure_error(page: Page, column: str, cell: Element) -> PageError:
    written = next(address for address, text in page.style_sheets.items() if text is None)
    text = tr(
        "The style sheet {} did not arrive, and may hide some digits of “{}” in “{}”. Retry the failed "
        "pages later. If a browser shows that very figure, turn the checks off under Speed and manners."
    )
    if page.url.startswith("file:"):
        text = tr(
            "The style sheet {} was not saved with the page, and may hide some digits of “{}” in “{}”. Save "
            "the page again as “Webpage, Complete”. If a browser shows that very figure, turn the checks off "
            "under Speed and manners."
        )
    return PageError(text.format(page.absolute(written) or written, visible_text(cell), column))
