"""Applying the columns' types to rows of text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Protocol

from pagepluck.core.recipe import Column

if TYPE_CHECKING:
    from pagepluck.core.values.cell_types import Cell, Cells
    from pagepluck.core.values.type_detection import TypeDetector

Row = tuple[str | None, ...]
CellReaders = dict[int, Callable[[str], "Cell"]]
"""The function that converts a text, for each column of numbers or dates."""


class ValueParser(Protocol):
    """Converts the cells of one column, once it has seen them all."""

    def survey(self, texts: Sequence[str]) -> None: ...

    def read(self, text: str) -> Cell:
        """The value, or the text itself if it does not convert."""


class Converter:
    """Converts rows that come in batches: `survey` them all, then `convert` them."""

    def __init__(self, columns: Sequence[Column], language: str | None) -> None:
        self._columns = columns
        self._declared: dict[int, ValueParser] = {}
        self._detectors: dict[int, TypeDetector] = {}
        self._readers: CellReaders = {}
        for index, column in enumerate(columns):
            if column.has_guessed_type:
                from pagepluck.core.values import type_detection

                self._detectors[index] = type_detection.TypeDetector(column, language)
            elif parser := _parser_for(column, language):
                self._declared[index] = parser

    @property
    def needs_survey(self) -> bool:
        return bool(self._declared or self._detectors)

    @property
    def columns(self) -> list[Column]:
        """The columns, with each guessed type decided from the rows surveyed so far."""
        decided = {index: detector.decide() for index, detector in self._detectors.items()}
        return [decided.get(index, column) for index, column in enumerate(self._columns)]

    @property
    def readers(self) -> CellReaders:
        """The readers by column index. They remember recent texts, as a column's values tend to repeat."""
        if not (readers := self._readers):
            chosen = {index: detector.parser() for index, detector in self._detectors.items()}
            parsers = (self._declared | chosen).items()
            readers |= {index: lru_cache(4096)(parser.read) for index, parser in parsers if parser}
        return readers

    def overruled_guesses(self) -> dict[int, str]:
        """The columns guessed to be numbers or dates that are text, each with a value that shows it."""
        examples = ((index, detector.counterexample()) for index, detector in self._detectors.items())
        return {index: example for index, example in examples if example}

    def survey(self, rows: Sequence[Row]) -> None:
        for index, parser in (self._declared | self._detectors).items():
            parser.survey([text for row in rows if (text := row[index])])
        self._readers = {}

    def convert(self, rows: Sequence[Row]) -> list[Cells]:
        if not rows or not (readers := self.readers):
            return list(rows)
        columns: list[Sequence[Cell]] = list(zip(*rows, strict=True))
        for index, read in readers.items():
            columns[index] = [read(text) if (text := row[index]) else None for row in rows]
        return list(zip(*columns, strict=True))


def convert_rows(columns: Sequence[Column], rows: Sequence[Row], language: str | None = None) -> list[Cells]:
    """The rows with numbers as `Decimal`, and dates as `date` or `datetime`. The rest stays text."""
    converter = Converter(columns, language)
    converter.survey(rows)
    return converter.convert(rows)


def _parser_for(column: Column, language: str | None) -> ValueParser | None:
    if column.type == "number":
        from pagepluck.core.values.numbers import NumberParser

        return NumberParser(column, language)
    if column.type == "date":
        from pagepluck.core.values.dates import DateParser

        return DateParser(column, language)
    return None
