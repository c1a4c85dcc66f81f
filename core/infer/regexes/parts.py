"""What a regex would keep of each value of a column."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.documents.page import Page
from pagepluck.core.documents.patterns import compile_regex
from pagepluck.core.extract.records import find_records
from pagepluck.core.extract.table import read_column
from pagepluck.core.model.columns import Column
from pagepluck.core.model.rows import Rows
from pagepluck.core.values.guess import guess_type


class Parts(NamedTuple):
    column: Column
    """With the regex, and with the type that the parts call for."""
    values: list[tuple[str, str | None]]
    """Each value that is not empty, and its part."""


def column_parts(pages: Sequence[Page], rows: Rows | None, column: Column, pattern: str) -> Parts:
    """An empty pattern keeps the whole value."""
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
    return Parts(cut, values)
