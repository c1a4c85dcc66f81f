"""Trying clean-up steps on a column, to show what they would do."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.document import Page
from pagepluck.core.extract import find_rows, read_column
from pagepluck.core.recipe import Cleanup, Column, Level
from pagepluck.core.values import Cell, convert_rows, guess_type

_SHOWN = 100
_UNIT = re.compile(r"\d ?°?[^\W\d]")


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
    if column.type == "text" and not _was_kept_as_text(column, texts(column), language):
        cleaned = guess_type(cleaned, after, language)
    cells = (cell for (cell,) in convert_rows([cleaned], [(text,) for text in after], language))
    return CleanupPreview(cleaned, list(zip(texts(column.but(cleanup=())), cells, strict=True))[:_SHOWN])


def _was_kept_as_text(column: Column, texts: list[str | None], language: str | None) -> bool:
    """Whether a text column's values plainly have a type, with no unit that a clean-up might take off."""
    kind = guess_type(column, texts, language).type
    has_unit = kind == "number" and any(_UNIT.search(text) for text in texts if text)
    return kind != "text" and not has_unit
