"""Builds a suggested table from the columns offered, leaving out constant, rare and duplicate ones."""

from typing import NamedTuple

from pagepluck.core.document import Node
from pagepluck.core.extract import read_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.features.page_index import sample_evenly
from pagepluck.core.infer.features.value_types import has_alnum, has_digit, value_type, whole_amount
from pagepluck.core.infer.lists.columns.column_naming import correct_name, is_vague, name_column
from pagepluck.core.infer.lists.columns.junk_columns import Values, duplicates, is_junk_text
from pagepluck.core.infer.lists.columns.learn_columns import with_guessed_type
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.recipe import Column, Take
from pagepluck.core.unique_names import free_name

_READ = 60
"""A column is judged on about so many rows."""
_MOST = {"text": 16, "link": 4, "image": 2}

_THRESHOLDS = {
    "least share, a price": 0.05,
    "least share, a safe path": 0.25,
    "score of a safe path": 1.5,
    "least share, another path": 0.6,
    "longest words of a link": 16,
    "most times a price is cut": 5,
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
        if any(values) and (
            (headed and self.keep_constant) or self._adds_something(column, example, values, headed, score)
        ):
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
        """Return the columns, named and typed. A further link or picture with no name is left out."""
        columns: list[Column] = []
        for each in self.taken:
            names = [column.name for column in columns]
            if name := (each.column.name and free_name(each.column.name, names)) or self._name(each, names):
                columns.append(with_guessed_type(self.rows, each.column.but(name=name)))
        return tuple(columns)

    def _name(self, built: BuiltColumn, taken: list[str]) -> str:
        column, example, values = built
        name = name_column(self.rows.page, example, column.take, taken)
        if column.take == Take.TEXT:
            first_rows = read_column(self.rows.page, self.rows.records[:_READ], column)
            name = correct_name(name, first_rows if any(first_rows) else values, taken)
            if name[-1].isdigit() and self._is_old_price(built):
                return free_name(tr("Old price"), taken)
            return free_name(tr("tags").capitalize(), taken) if column.join and is_vague(name) else name
        if column.take == Take.LINK and tr("Link") in taken and (words := self._words_of_link(built)):
            return free_name(tr("{} link").format(words[:1].upper() + words[1:]), taken)
        return "" if name[-1].isdigit() else name

    def _words_of_link(self, built: BuiltColumn) -> str:
        """Return the words that a link has in every row, such as "PDF"."""
        texts = set(read_column(self.rows.page, self.rows.sample, built.column.but(take=Take.TEXT))) - {None}
        words = (texts.pop() or "") if len(texts) == 1 else ""
        return (
            words
            if len(words) <= _THRESHOLDS["longest words of a link"]
            and words[:1].isalpha()
            and not has_digit(words)
            else ""
        )

    def _adds_something(
        self, column: Column, example: Node, values: Values, headed: bool, score: float
    ) -> bool:
        filled = [value for value in values if value]
        if len(values) > 1 and len(set(filled)) == 1 and (len(filled) == len(values) or not headed):
            # One page of a long list may well be all of one day.
            is_figure = headed and value_type(filled[0]) in ("money", "date")
            return is_figure or (value_type(filled[0]) == "money" and len(filled) < len(values))
        if headed:
            return all(each.values != values for each in self.taken)
        if column.take == Take.TEXT and is_junk_text(example, filled):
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
        return worded and not rare and not any(duplicates(values, each.values) for each in self.taken)

    def _is_old_price(self, built: BuiltColumn) -> bool:
        """Tell whether a column is a price that only some rows have, a little above the first price there."""
        prices = (
            each
            for each in self.taken
            if each.column.take == Take.TEXT and any(whole_amount(v or "") for v in each.values)
        )
        first = next(prices, built)
        pairs = [
            (whole_amount(new or ""), whole_amount(old))
            for new, old in zip(first.values, built.values, strict=True)
            if old
        ]
        is_range = any(value.startswith(("-", "–")) for value in built.values if value)
        return (
            len(pairs) < len(built.values)
            and not is_range
            and all(new < old < _THRESHOLDS["most times a price is cut"] * new for new, old in pairs)
        )
