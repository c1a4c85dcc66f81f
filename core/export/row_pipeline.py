"""The row pipeline: it adds the extra columns, converts values, filters rows and drops repeats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from datetime import datetime
from functools import cached_property
from itertools import chain, compress
from typing import TYPE_CHECKING

from pagepluck.core.document import utf16_length
from pagepluck.core.errors import RecipeError
from pagepluck.core.export.batching import BATCH, batched
from pagepluck.core.export.decimal_places import Unit, find_decimal_places
from pagepluck.core.export.row_filters import RowPredicate, compares_values, is_unread_figure, make_predicate
from pagepluck.core.export.table_types import RowOrigin, Table
from pagepluck.core.i18n import QT_TR_NOOP, tr
from pagepluck.core.recipe import Column, Extra, Output
from pagepluck.core.unique_names import free_names
from pagepluck.core.values import Converter, Row

if TYPE_CHECKING:
    from pagepluck.core.values import CellReaders, Cells

    NumberedBatch = tuple[Sequence[int], list[Cells]]

SaveProgress = Callable[[int], None]
"""Told how many rows have been read. It may raise, which abandons the saving."""

OutputRow = tuple[int, "Cells", tuple[int, ...]]
"""A row's id, its converted cells, and the places of those that were not read."""

_EXTRAS: dict[Extra, tuple[Column, Callable[[RowOrigin], str]]] = {
    "address": (Column(QT_TR_NOOP("Source address"), type="link"), lambda origin: origin.address),
    "page": (Column(QT_TR_NOOP("Page number"), type="number"), lambda origin: str(origin.page)),
    "time": (
        Column(QT_TR_NOOP("Collected at"), type="date"),
        lambda origin: str(datetime.fromtimestamp(int(origin.time))),
    ),
}


class RowPipeline:
    """Supplies every writer with its rows. Making one checks the options against the columns."""

    def __init__(self, table: Table, options: Output, progress: SaveProgress | None = None) -> None:
        self.table = table
        self.options = options
        # A filter compares by the type that its column had when it was written.
        filtered = {rule.column for rule in options.filters}
        own = (column.but(guessed=None) if column.name in filtered else column for column in table.columns)
        self._declared = [*own, *extra_columns(table.columns, options)]
        self.names = [column.name for column in self._declared]
        self.count = 0
        self.remarks: Counter[str] = Counter()
        """A writer counts here what the user should know of."""
        self.sentences: list[str] = []
        """And adds here what is not a count."""
        self.child: tuple[str, RowPipeline] | None = None
        """A lower level's rows that are saved apart, with their name."""
        self._total = 0
        self._unique = [self._place(name, "unique") for name in options.unique]
        self._predicates = self._make_predicates()
        self._compared = {
            place
            for (place, _), rule in zip(self._predicates, options.filters, strict=True)
            if compares_values(rule, self._declared[place], table.language)
        }
        """The places of the columns that a filter holds against a number or a date."""
        self._unjudged = 0
        self._progress = progress
        self._converter = Converter(self._declared, table.language)
        self._longest: list[int] = []
        self._dropped: Counter[str] = Counter()
        self._unconverted: dict[int, tuple[int, object]] = {}

    @cached_property
    def columns(self) -> list[Column]:
        """The saved columns, with each guessed type decided from all of the rows."""
        if any(column.has_guessed_type for column in self._declared):
            self.survey()
        return self._converter.columns

    @cached_property
    def key(self) -> list[int]:
        """The places of the columns that the options name as the key."""
        return [self._place(name, "key") for name in self.options.key]

    @cached_property
    def decimal_places(self) -> dict[int, dict[Unit, int]]:
        """For the place of each of the table's columns of numbers, the most that each unit has in it."""
        readers, own = self.readers(), self.columns[: len(self.table.columns)]
        numbers = {place: readers[place] for place, column in enumerate(own) if column.type == "number"}
        return find_decimal_places(self.table.rows(), numbers)

    @property
    def column_ids(self) -> list[str]:
        identity = self.table.identity
        return [
            *(identity.column_ids if identity else self.names[: len(self.table.columns)]),
            *self.options.extra,
        ]

    @property
    def headings(self) -> list[str]:
        """The columns' names in the user's language. Filters and keys use the English `names`."""
        own = self.names[: len(self.table.columns)]
        return own + free_names((tr(_EXTRAS[extra][0].name) for extra in self.options.extra), own)

    def count_all(self) -> int:
        """Count the table's rows, with those that filters leave out."""
        self.survey()
        return self._total

    def readers(self) -> CellReaders:
        """Return the functions that convert the columns' texts as they are saved."""
        self.survey()
        return self._converter.readers

    def batches(self) -> Iterator[list[Cells]]:
        """Yield the converted rows that are to be saved, from the first. No batch is empty."""
        return (batch for _, batch in self._numbered_batches())

    def rows(self) -> Iterator[Cells]:
        return chain.from_iterable(self.batches())

    def numbered_rows(self) -> Iterator[tuple[int, Cells]]:
        """Yield the same rows, each with its number in the table, from 0."""
        return chain.from_iterable(zip(*pair, strict=True) for pair in self._numbered_batches())

    def saved_flags(self) -> bytearray:
        """Return, for each row of the table, whether it is saved."""
        flags = bytearray(self.count_all())
        for number, _ in self.numbered_rows():
            flags[number] = True
        return flags

    def output_rows(self) -> Iterator[OutputRow]:
        """Yield the same rows as the writers take them. With no ids in the table, its numbers serve."""
        table = self.table
        ids = table.identity.row_ids if table.identity else range(2**62)
        if table.complete or table.origins is None:
            yield from ((ids[number], cells, ()) for number, cells in self.numbered_rows())
            return
        origins = enumerate(table.origins())
        for number, cells in self.numbered_rows():
            yield (
                ids[number],
                cells,
                self.unread_places(next(origin for at, origin in origins if at == number)),
            )

    def unread_places(self, origin: RowOrigin) -> tuple[int, ...]:
        """Return the places of a row's unread cells. A row's address is unknown while its last page is."""
        own = len(self.table.columns)
        if own - 1 in origin.unread and "address" in self.options.extra:
            return (*origin.unread, own + self.options.extra.index("address"))
        return origin.unread

    def selects_by_unread_cells(self) -> bool:
        """Whether a filter, or the search for repeats, looks at a cell that was not read."""
        places = {*self._unique, *(place for place, _ in self._predicates)}
        if self.table.complete or not places:
            return False
        origins = self.table.origins
        return origins is None or any(places.intersection(self.unread_places(each)) for each in origins())

    def _numbered_batches(self) -> Iterator[NumberedBatch]:
        converter = self._converter
        if converter.needs_survey:
            self.survey()
        self.count, self._dropped, self._unconverted = 0, Counter(), {}
        self._unjudged = 0
        batches = (self._filter(start, rows, converter.convert(rows)) for start, rows in self._raw_batches())
        for numbers, batch in self._drop_repeats(batches) if self._unique else batches:
            if batch:
                self.count += len(batch)
                self._count_unconverted(batch, converter.readers)
                self._count_unjudged(batch)
                yield numbers, batch

    def survey(self) -> list[int]:
        """Return each column's greatest length. This pass also lets the columns decide their separators."""
        if not self._longest:
            longest, self._total = [0] * len(self._declared), 0
            for rows in batched(self._raw_rows()):
                self._report(0)
                self._total += len(rows)
                self._converter.survey(rows)
                longest = list(map(max, longest, map(_longest, zip(*rows, strict=True))))
            self._longest = longest
        return self._longest

    def notes(self) -> tuple[str, ...]:
        counted = [f"{what}: {count:,}." for what, count in (self._dropped + self.remarks).items()]
        kept = [
            tr('Column "{}": {:,} kept as text, not being a {}, such as "{}".').format(
                self.names[place], count, tr(self.columns[place].type), str(example)[:40]
            )
            for place, (count, example) in sorted(self._unconverted.items())
        ]
        kept += [
            tr('Column "{}" is saved as text, because of values such as "{}".').format(
                self.names[place], example[:40]
            )
            for place, example in self._converter.overruled_guesses().items()
        ]
        text = tr("Rows kept because a filter could not read their number or date: {:,}.")
        unjudged = [text.format(self._unjudged)] if self._unjudged else []
        return (*self.sentences, *unjudged, *kept, *counted)

    def _place(self, name: str, key: str) -> int:
        if name not in self.names:
            raise RecipeError(
                tr(
                    'The output setting "{}" names the column "{}", which the recipe does not have. '
                    "Choose from: {}."
                ).format(key, name, ", ".join(self.names))
            )
        return self.names.index(name)

    def _make_predicates(self) -> list[tuple[int, RowPredicate]]:
        places = [(self._place(rule.column, "filters"), rule) for rule in self.options.filters]
        return [
            (place, make_predicate(rule, self._declared[place], self.table.language))
            for place, rule in places
        ]

    def _raw_rows(self) -> Iterator[Row]:
        if not self.options.extra:
            return self.table.rows()
        assert self.table.origins is not None
        parts = [_EXTRAS[extra][1] for extra in self.options.extra]
        pairs = zip(self.table.rows(), self.table.origins(), strict=True)
        return ((*row, *(part(origin) for part in parts)) for row, origin in pairs)

    def _raw_batches(self) -> Iterator[tuple[int, list[Row]]]:
        for number, rows in enumerate(batched(self._raw_rows())):
            self._report(number * BATCH)
            yield number * BATCH, rows

    def _report(self, rows: int) -> None:
        if self._progress:
            self._progress(rows)

    def _filter(self, start: int, rows: list[Row], batch: list[Cells]) -> NumberedBatch:
        if not self._predicates:
            return range(start, start + len(batch)), batch
        kept = [
            number
            for number, (row, cells) in enumerate(zip(rows, batch, strict=True))
            if all(test(row[place] or "", cells[place]) for place, test in self._predicates)
        ]
        self._dropped[tr("Rows left out by the filters")] += len(batch) - len(kept)
        return [start + number for number in kept], [batch[number] for number in kept]

    def _drop_repeats(self, batches: Iterator[NumberedBatch]) -> Iterator[NumberedBatch]:
        from pagepluck.core.export.row_fingerprints import FingerprintCounter, fingerprint

        def is_new(cells: Cells) -> bool:
            # Rows that lack the chosen values are not thereby the same row.
            chosen = [cells[place] for place in self._unique]
            return all(cell is None for cell in chosen) or seen.add(fingerprint(chosen)) == 1

        with closing(FingerprintCounter()) as seen:
            for numbers, batch in batches:
                kept = list(map(is_new, batch))
                self._dropped[tr("Rows left out as repeats")] += kept.count(False)
                yield list(compress(numbers, kept)), list(compress(batch, kept))

    def _count_unjudged(self, batch: list[Cells]) -> None:
        if places := self._compared:
            self._unjudged += sum(any(is_unread_figure(cells[place]) for place in places) for cells in batch)

    def _count_unconverted(self, batch: list[Cells], places: Iterable[int]) -> None:
        for place in places:
            if texts := [cell for cells in batch if type(cell := cells[place]) is str]:
                count, example = self._unconverted.get(place, (0, texts[0]))
                self._unconverted[place] = count + len(texts), example


def _longest(texts: Sequence[str | None]) -> int:
    """Return the greatest length, in Excel's UTF-16 units once that matters."""
    longest = max(map(len, filter(None, texts)), default=0)
    return max(map(utf16_length, filter(None, texts))) if longest > 10_000 else longest


def check_options(columns: Sequence[Column], options: Output) -> None:
    """Raise `RecipeError` if the options name a column that is not there, or compare what cannot be."""
    RowPipeline(Table(columns, lambda: iter(())), options)
    RowPipeline(Table(columns, lambda: iter(())), with_address(options)).key  # noqa: B018


def with_address(options: Output) -> Output:
    """Return the options with the address column, which can be a file's key without being saved."""
    return options if "address" in options.extra else options.but(extra=(*options.extra, "address"))


def address_column(columns: Sequence[Column]) -> str:
    return extra_columns(columns, Output(extra=("address",)))[0].name


def extra_columns(columns: Sequence[Column], options: Output) -> list[Column]:
    """Return the columns that are saved after the recipe's own."""
    extras = [_EXTRAS[extra][0] for extra in options.extra]
    names = free_names((extra.name for extra in extras), (column.name for column in columns))
    return [extra.but(name=name) for extra, name in zip(extras, names, strict=True)]
