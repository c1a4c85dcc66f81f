"""Applying the columns' types to rows of text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from pagepluck.core.recipe import Column

if TYPE_CHECKING:
    from pagepluck.core.values.cells import Cell, Cells

Row = tuple[str | None, ...]


class ValueParser(Protocol):
    def survey(self, texts: Sequence[str]) -> None: ...

    def read(self, text: str) -> Cell:
        """The text itself if it does not convert."""


class Converter:
    """For rows that come in batches: `survey` them all, then `convert` them."""

    def __init__(self, columns: Sequence[Column], language: str | None) -> None:
        readers = {place: _parser_for(column, language) for place, column in enumerate(columns)}
        self.readers = {place: reader for place, reader in readers.items() if reader}

    def survey(self, rows: Sequence[Row]) -> None:
        for place, reader in self.readers.items():
            reader.survey([text for row in rows if (text := row[place])])

    def convert(self, rows: Sequence[Row]) -> list[Cells]:
        if not self.readers or not rows:
            return list(rows)
        columns: list[Sequence[Cell]] = list(zip(*rows, strict=True))
        for place, reader in self.readers.items():
            texts = [row[place] for row in rows]
            cells = {text: reader.read(text) if text else None for text in set(texts)}
            columns[place] = [cells[text] for text in texts]
        return list(zip(*columns, strict=True))


def convert_rows(columns: Sequence[Column], rows: Sequence[Row], language: str | None = None) -> list[Cells]:
    """Numbers become `Decimal`, dates `date` or `datetime`. What does not convert stays as it is."""
    converter = Converter(columns, language)
    converter.survey(rows)
    return converter.convert(rows)


def _parser_for(column: Column, language: str | None) -> ValueParser | None:
    if column.type == "number":
        from pagepluck.core.values.numbers import NumberParser

        return NumberParser(column)
    if column.type == "date":
        from pagepluck.core.values.dates import DateParser

        return DateParser(column, language)
    return None
