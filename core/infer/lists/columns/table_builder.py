"""Builds a suggested table from the columns offered, leaving out constant, rare and duplicate ones."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.document import Node
from pagepluck.core.extract import read_column
from pagepluck.core.infer.features.page_index import sample_evenly
from pagepluck.core.infer.features.value_types import has_alnum, value_type
from pagepluck.core.infer.lists.columns.learning import with_guessed_type
from pagepluck.core.infer.lists.columns.naming import correct_name, name_column
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.recipe import Column
from pagepluck.core.unique_names import free_name

_READ = 60
"""A column is judged on about so many rows."""
_MOST = {"text": 16, "link": 4, "image": 2}

Values = Sequence[str | None]
_THRESHOLDS = {
    "least share, a price": 0.05,
    "least share, a safe path": 0.25,
    "score of a safe path": 1.5,
    "least share, another path": 0.6,
    "shortest quoted text": 30,
    "share of a duplicate": 0.9,
}


class BuiltColumn(NamedTuple):
    column: Column
    example: Node
    values: Values


class TableBuilder:
    """Collects the columns of one suggested table."""

    def __init__(self, rows: RowSample, keep_constant: bool) -> None:
        self.rows = rows
        self.keep_constant = keep_constant
        self.records = list(dict.fromkeys([*rows.sample, *sample_evenly(rows.records, _READ)]))
        self.taken: list[BuiltColumn] = []
        self.tried: list[Column] = []

    def has_room(self, take: str) -> bool:
        return sum(each.column.take == take for each in self.taken) < _MOST[take]

    def offer(self, column: Column, example: Node, headed: bool = False, score: float = 0) -> None:
        """Take a column if it adds something. A `headed` one, a table's own, may be mostly empty."""
        values = read_column(self.rows.page, self.records, column)
        if any(values) and ((headed and self.keep_constant) or self._adds_something(values, headed, score)):
            self.taken.append(BuiltColumn(column, example, values))

    def add(self, column: Column, example: Node) -> None:
        """Take a column, whatever its values."""
        self.taken.append(BuiltColumn(column, example, read_column(self.rows.page, self.records, column)))

    def widen(self, single: Column, joined: Column) -> None:
        """Put a column of all a row's values in the place of one that has only the first."""
        values = read_column(self.rows.page, self.records, joined)
        for place, each in enumerate(self.taken):
            pairs = zip(each.values, values, strict=True)
            if each.column == single and all((many or "").startswith(one or "") for one, many in pairs):
                self.taken[place] = each._replace(column=joined, values=values)

    def columns(self) -> tuple[Column, ...]:
        """Return the columns taken, named and typed."""
        columns: list[Column] = []
        for column, example, values in self.taken:
            names = [each.name for each in columns]
            name = column.name and free_name(column.name, names)
            name = name or name_column(self.rows.page, example, column.take, names)
            if not column.name and column.take == "text":
                name = correct_name(name, values, names)
            columns.append(with_guessed_type(self.rows, column.but(name=name)))
        return tuple(columns)

    def _adds_something(self, values: Values, headed: bool, score: float) -> bool:
        filled = [value for value in values if value]
        if len(values) > 1 and len(set(filled)) == 1 and (len(filled) == len(values) or not headed):
            # One page of a long list may well be all of one day.
            is_figure = headed and value_type(filled[0]) in ("money", "date")
            return is_figure or (value_type(filled[0]) == "money" and len(filled) < len(values))
        if headed:
            return all(each.values != values for each in self.taken)
        if _is_unit(filled):
            return False
        # A value that is found only by its position, and only in some rows, is seldom a field.
        least = (
            _THRESHOLDS["least share, a price"]
            if value_type(filled[0]) == "money"
            else _THRESHOLDS["least share, a safe path"]
            if score > -_THRESHOLDS["score of a safe path"]
            else _THRESHOLDS["least share, another path"]
        )
        rare = len(filled) < least * len(values)
        worded = any(map(has_alnum, filled))
        return worded and not rare and not any(_duplicates(values, each.values) for each in self.taken)


def _is_unit(values: list[str]) -> bool:
    """Tell whether a column only says "vote" or "votes"."""
    words = sorted(set(values))
    return len(words) == 2 and words[0].isalpha() and words[1] == f"{words[0]}s"


def _duplicates(values: Values, others: Values) -> bool:
    """Tell whether a column says nothing that another does not."""
    pairs = [(value, other or "") for value, other in zip(values, others, strict=True) if value]
    same = sum(
        value == other
        or value.startswith(f"{other}#")
        or (len(value) > _THRESHOLDS["shortest quoted text"] and value in other)
        for value, other in pairs
    )
    return same >= _THRESHOLDS["share of a duplicate"] * len(pairs)
