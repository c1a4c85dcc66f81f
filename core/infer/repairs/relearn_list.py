"""Learns a list that was found again, as a user would: a pick for each column, then corrections."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import median

from pagepluck.core.document import Node, holder
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record
from pagepluck.core.infer.features.page_index import records_of
from pagepluck.core.infer.learn_recipe import learn
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.repairs.find_list import ListMatch, OldList, locate_cells
from pagepluck.core.infer.repairs.fingerprints import compare_fingerprints
from pagepluck.core.infer.repairs.weights import CELL, FIELD, SAMPLE_SIZES, TYPICAL_CELL, WRONG_CELL
from pagepluck.core.recipe import Column, Level, SiblingRows


def pick_for(column: Column, node: Node, *, wanted: bool = True) -> Pick:
    return Pick(column.name, node, column.take, join=column.join, wanted=wanted)


class ListRelearner:
    """Learns new selectors for a list from picks on the fields that matched its old columns."""

    def __init__(self, old: OldList, found: ListMatch) -> None:
        self._old, self._table, self._new = old, found.table, found.table.fingerprinter
        self._rule = found.rule
        self._cells = {c: found.matches[c.name].field.cells for c in old.fields if c.name in found.matches}
        self._verdicts: dict[tuple[str, Node], bool] = {}
        self._fits = {
            column: {record: self._fit(column, record, node) for record, node in cells.items()}
            for column, cells in self._cells.items()
        }

    def learn_level(self, outer: Sequence[Pick]) -> Level | None:
        """Return the learned level, if any. `outer` are the picks for columns outside the rows."""
        picks, level = self._learn_most([*self._first_picks(), *outer])
        if level is None:
            return None
        # Of the rows that the clicks suggest and those that were found to be the list, take the sounder.
        keep = Level(rows=self._rule)
        held = self._learn(picks, keep) if level.rows != self._rule else None
        if held and self._count_flaws(held) < self._count_flaws(level):
            level = self._apply_corrections(held, picks, keep)
        else:
            level = self._apply_corrections(level, picks, None)
        # An empty column is better than one that has another field's value in some row.
        mixed = {pick.name for pick in self._wrong_cells(level)}
        return level.but(columns=tuple(column for column in level.columns if column.name not in mixed))

    def _apply_corrections(self, level: Level, picks: list[Pick], keep: Level | None) -> Level:
        """Try a few corrections, and keep each that leaves fewer faults."""
        faults, tried = list(self._corrections(level)), set[Pick]()
        for _ in range(SAMPLE_SIZES["corrections"]):
            if (fix := next((fault for fault in faults if fault not in tried), None)) is None:
                break
            tried.add(fix)
            better = self._learn([*picks, fix], keep)
            if better and len(left := list(self._corrections(better))) < len(faults):
                picks, level, faults = [*picks, fix], better, left
        return level

    def _count_flaws(self, level: Level) -> tuple[int, bool]:
        records = records_of(self._new.page, level.rows)
        cells = [locate_cells(records, column) for column in level.columns]
        repeated = len(records) - len({tuple(each.get(record) for each in cells) for record in records})
        return len(list(self._corrections(level))) + repeated, isinstance(level.rows, SiblingRows)

    def _fit(self, column: Column, record: Record, node: Node) -> float:
        return compare_fingerprints(
            FIELD, self._old.fields[column].fingerprint, self._new.of(node, record.element, column.take)
        )

    def _first_picks(self) -> Iterator[Pick]:
        """Yield a pick for each column, in the row most like the old ones that has a value for it."""
        order = sorted(self._table.sample, key=lambda row: -sum(f.get(row, 0) for f in self._fits.values()))
        for column, cells in self._cells.items():
            yield pick_for(column, cells[next(row for row in order if row in cells)])

    def _learn_most(self, picks: list[Pick]) -> tuple[list[Pick], Level | None]:
        """Learn all the picks, or else as many as can be learned together."""
        if level := self._learn(picks):
            return picks, level
        kept: list[Pick] = []
        for pick in picks:
            if more := self._learn([*kept, pick]):
                kept, level = [*kept, pick], more
        return kept, level

    def _learn(self, picks: list[Pick], keep: Level | None = None) -> Level | None:
        with suppress(LearnError):
            level = learn(self._new.page, picks, keep=keep or Level())
            return None if level.rows is None else level
        return None

    def _wrong_cells(self, level: Level) -> Iterator[Pick]:
        """Yield a pick against each cell that is plainly more like another field of the old rows."""
        records = records_of(self._new.page, level.rows)[: SAMPLE_SIZES["rows checked for a wrong cell"]]
        learned = {column.name: column for column in level.columns}
        for column in self._cells:
            for record, node in (
                locate_cells(records, learned[column.name]).items() if column.name in learned else ()
            ):
                key = column.name, node
                if key not in self._verdicts:
                    self._verdicts[key] = self._is_other_field(column, record, node)
                if self._verdicts[key]:
                    yield pick_for(column, node, wanted=False)

    def _has_own_markup(self, column: Column, node: Node) -> bool:
        """Tell whether a cell has the column's markup, which no row has twice: nothing can slide in."""
        index, element = self._new.index, holder(node)
        cousins = index.cousins(element)
        return (
            node is element
            and bool(index.classes[element])
            and all(index.cousins(holder(each)) is cousins for each in self._cells[column].values())
            and all(index.count_cousins(element, index.span(row.element)) <= 1 for row in self._table.records)
        )

    def _is_other_field(self, column: Column, record: Record, node: Node) -> bool:
        if not self._new.value(node, column.take) or self._has_own_markup(column, node):
            return False
        cell = self._new.of(node, record.element, column.take)
        own = compare_fingerprints(CELL, self._old.fields[column].fingerprint, cell)
        rivals = (compare_fingerprints(CELL, rival.fingerprint, cell) for rival in self._old.rivals[column])
        return max(rivals, default=0) > max(
            WRONG_CELL["least similarity to another field"], WRONG_CELL["times that to its own column"] * own
        )

    def _corrections(self, level: Level) -> Iterator[Pick]:
        """Yield a pick against each wrong row or cell, and one for each plain value missed."""
        records = records_of(self._new.page, level.rows)
        learned = {column.name: locate_cells(records, column) for column in level.columns}
        columns = [column for column in self._cells if column.name in learned]
        usual = {column: TYPICAL_CELL * median(self._fits[column].values()) for column in columns}
        for record in records:
            if self._old.was_elsewhere(self._new, record):
                cells = [(c, learned[c.name][record]) for c in columns if record in learned[c.name]]
                if all(self._fit(column, record, node) < usual[column] for column, node in cells):
                    yield from (pick_for(column, node, wanted=False) for column, node in cells[:1])
        yield from self._wrong_cells(level)
        for column in columns:
            given = {self._new.value(node, column.take) for node in learned[column.name].values()}
            for record, node in self._cells[column].items():
                is_plain = self._fits[column][record] >= usual[column]
                if is_plain and self._new.value(node, column.take) not in given:
                    yield pick_for(column, node)
