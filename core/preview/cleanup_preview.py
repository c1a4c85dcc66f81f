"""Trying clean-up steps on a column, to show what they would do."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.document import Page
from pagepluck.core.extract import find_rows, read_column
from pagepluck.core.recipe import Cleanup, Column, Level
from pagepluck.core.values import Cell, convert_rows, guess_type

_SHOWN = 100


class CleanupPreview(NamedTuple):
    """A column with new clean-up steps, and its values before and after them."""

    column: Column
    values: list[tuple[str | None, Cell]]
    """Before any step, and after them all."""


def preview_cleanup(
    pages: Sequence[Page], level: Level, column: Column, steps: tuple[Cleanup, ...]
) -> CleanupPreview:
    """Try clean-up steps on a column's values. If they leave numbers or dates, the column gets that type."""
    records = [(page, find_rows(page, level)) for page in pages]
    language = pages[0].language if pages else None

    def texts(of: Column) -> list[str | None]:
        return [text for page, found in records for text in read_column(page, found, of)]

    cleaned = column.but(cleanup=steps)
    after = texts(cleaned)
    if column.type == "text" and guess_type(column, texts(column), language).type == "text":
        cleaned = guess_type(cleaned, after, language)
    cells = (cell for (cell,) in convert_rows([cleaned], [(text,) for text in after], language))
    return CleanupPreview(cleaned, list(zip(texts(column.but(cleanup=())), cells, strict=True))[:_SHOWN])
