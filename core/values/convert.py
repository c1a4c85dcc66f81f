"""Applying the columns' types to rows of text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from pagepluck.core.recipe import Column

if TYPE_CHECKING:
    from pagepluck.core.values.cell_types import Cell, Cells
    from pagepluck.core.values.type_detection import TypeDetector

Row = tuple[str | None, ...]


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
    def parsers(self) -> dict[int, ValueParser]:
        """The parser of each column of numbers or dates, by its index."""
        chosen = ((index, detector.parser()) for index, detector in self._detectors.items())
        return self._declared | {index: parser for index, parser in chosen if parser}

    def overruled_guesses(self) -> dict[int, str]:
        """The columns guessed to be numbers or dates that are text, each with a value that shows it."""
        examples = ((index, detector.counterexample()) for index, detector in self._detectors.items())
        return {index: example for index, example in examples if example}

    def survey(self, rows: Sequence[Row]) -> None:
        for index, parser in (self._declared | self._detectors).items():
            parser.survey([text for row in rows if (text := row[index])])

    def convert(self, rows: Sequence[Row]) -> list[Cells]:
        if not rows or not (parsers := self.parsers):
            return list(rows)
        columns: list[Sequence[Cell]] = list(zip(*rows, strict=True))
        for index, parser in parsers.items():
            texts = [row[index] for row in rows]
            cells = {text: parser.read(text) if text else None for text in set(texts)}
            columns[index] = [cells[text] for text in texts]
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
