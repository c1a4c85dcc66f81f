"""Previews what a regex would keep of each value of a column."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.document import Page, compile_regex
from pagepluck.core.extract import find_records, read_column
from pagepluck.core.recipe import Column, RowRule
from pagepluck.core.values import guess_type


class ColumnParts(NamedTuple):
    column: Column
    """With the regex, and with the type that the parts call for."""
    values: list[tuple[str, str | None]]
    """Each value that is not empty, and its part."""


def column_parts(pages: Sequence[Page], rows: RowRule | None, column: Column, pattern: str) -> ColumnParts:
    """Apply a pattern to a column's values on some pages. An empty pattern keeps the whole value."""
    compile_regex(pattern)
    cut = column.but(regex=pattern or None)
    values: list[tuple[str, str | None]] = []
    for page in pages:
        records = find_records(page, rows)
        wholes = read_column(page, records, column.but(regex=None, cleanup=()))
        pairs = zip(wholes, read_column(page, records, cut), strict=True)
        values += [(whole, part) for whole, part in pairs if whole]
    if cut != column and values:
        untyped = cut.but(type="text", decimal=None, date_order=None)
        cut = guess_type(untyped, (part for _, part in values), pages[0].language)
    return ColumnParts(cut, values)
