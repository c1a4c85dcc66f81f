"""Passing over rows that are too old or already collected, and ending the paging where only those are left.

One such row proves nothing, as sites pin old notices to the top of the first page or of every page, and new
ones too. So paging ends only at a later page, on which all rows are spent but those of the first page.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from itertools import groupby, pairwise
from typing import Any

from pagepluck.core.crawl.task_types import Batch, RawRow, Task, digest
from pagepluck.core.export import KnownRows, row_key
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Level
from pagepluck.core.values import convert_rows

_NUMBER = re.compile(r"\d{1,18}")


def first_day(since: date | int) -> date:
    return since if isinstance(since, date) else date.today() - timedelta(days=since)


def describe_date_limits(top: Level) -> Iterator[str]:
    for column in top.all_columns:
        if column.since is not None:
            yield tr("Rows with “{}” before {} are left out.").format(column.name, first_day(column.since))


class RowFilter:
    """Drops one level's rows that are too old or collected already."""

    def __init__(self, level: Level, known: KnownRows | None) -> None:
        self._columns = columns = level.columns
        self._limits = {
            n: first_day(c.since).toordinal() for n, c in enumerate(columns) if c.since is not None
        }
        names = [column.name for column in columns]
        self._known = known if known and set(known.key) <= set(names) else None
        self._key = [names.index(name) for name in self._known.key] if self._known else []
        self._compared = [n for n, column in enumerate(columns) if not column.download]
        self._leads_on = level.follow is not None or len(self._compared) < len(columns)

    def __bool__(self) -> bool:
        return bool(self._limits or self._known)

    def select_rows(self, batch: Batch, task: Task) -> list[bool]:
        """Return which of the rows are wanted, and mark the batch if it ends the paging."""
        marks = [digest(row.below, row.values) for row in batch.rows]
        earlier = task.first_rows if batch.number > 1 else frozenset()
        firsts = {mark: number for number, mark in reversed(list(enumerate(marks)))}
        again = [mark in earlier or firsts[mark] < number for number, mark in enumerate(marks)]
        task.first_rows = earlier or frozenset(marks)
        days = {place: self._days(batch, place) for place in self._limits}
        old = [
            any(0 < days[place][number] < limit for place, limit in self._limits.items())
            for number in range(len(marks))
        ]
        known = [self._is_known(row) for row in batch.rows]
        own = [number for number, seen in enumerate(again) if not seen]
        own = [number for number in own if not old[number]] or own
        self._note_new(task, batch, [not known[number] for number in own])
        if batch.number > 1 and own:
            unseen = [number for number, seen in enumerate(again) if not seen]
            past = (
                _is_older_than([days[place][n] for n in unseen], limit)
                for place, limit in self._limits.items()
            )
            caught_up = bool(self._known and self._known.stops) and all(known[n] for n in own)
            batch.ends = any(past) or (caught_up and self._is_newest_first(batch, task, unseen))
        return [not (is_old or self._is_unchanged(row)) for is_old, row in zip(old, batch.rows, strict=True)]

    def _note_new(self, task: Task, batch: Batch, new: list[bool]) -> None:
        """Track whether the new rows so far lead the list, all together."""
        turns = [is_new for is_new, _ in groupby(new)]
        if batch.number == 1:
            # Pinned rows may stand above them.
            task.has_new = turns.count(True) == 1 and new.index(True) <= len(new) // 2
        else:
            task.has_new &= True not in turns[1:]

    def _is_newest_first(self, batch: Batch, task: Task, rows: list[int]) -> bool:
        """Whether new rows come at the list's head: its dates or ids fall, or some have just come."""
        for place, column in enumerate(self._columns):
            days = self._days(batch, place) if column.type == "date" else None
            if days and (falls := _is_descending([days[n] for n in rows if days[n]])) is not None:
                return falls
        ids = [_NUMBER.findall(" ".join(batch.rows[n].values[p] or "" for p in self._key)) for n in rows]
        falls = _is_descending([tuple(map(int, numbers)) for numbers in ids]) if len(rows) > 2 else None
        return task.has_new if falls is None else falls

    def _days(self, batch: Batch, place: int) -> list[int]:
        """Return a column's dates as ordinals, with 0 for one that is missing or cannot be read."""
        texts = [(row.values[place],) for row in batch.rows]
        cells = convert_rows([self._columns[place]], texts, batch.language)
        return [cell.toordinal() if isinstance(cell, date) else 0 for (cell,) in cells]

    def _is_unchanged(self, row: RawRow) -> bool:
        """Whether a row is as it was collected, and its detail page or files need not be fetched again."""
        if self._known is None or not self._leads_on:
            return False
        return row_key(row.values, self._compared) in self._known.unchanged

    def _is_known(self, row: RawRow) -> bool:
        return self._known is not None and row_key(row.values, self._key) in self._known.rows


def _is_older_than(days: Sequence[int], limit: int) -> bool:
    """Whether a page of a newest-first list is wholly older than the limit."""
    dated = list(filter(None, days))
    return bool(dated) and max(dated) < limit and dated[0] >= dated[-1]


def _is_descending(values: Sequence[Any]) -> bool | None:
    """Whether values only fall, or only rise. None if they do neither."""
    steps = {after < before for before, after in pairwise(values) if after != before}
    return steps.pop() if len(steps) == 1 else None
