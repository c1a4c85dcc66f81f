"""Passing over rows that are too old or already collected, and ending the paging where only those are left.

One such row proves nothing, as sites pin old notices to the top of the first page or of every page, and new
ones too. So paging ends only at a later page, on which all rows are spent but those of the first page.
"""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from pagepluck.core.crawl.tasks import Batch, RawRow, Task, digest
from pagepluck.core.export import KnownRows, row_key
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Level
from pagepluck.core.values import convert_rows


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
        self._links = [n for n, column in enumerate(columns) if column.take == "link"]

    def __bool__(self) -> bool:
        return bool(self._limits or self._known)

    def sift(self, batch: Batch, task: Task) -> list[bool]:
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
        if batch.number > 1 and own:
            past = (_is_past([days[place][n] for n in own], limit) for place, limit in self._limits.items())
            caught_up = any(known[n] for n in own) and all(known[n] or old[n] for n in own)
            batch.ends = any(past) or bool(caught_up and self._known and self._known.stops)
        # Without a link, a row that reads like one of the first page may still be another.
        repeats = (seen and self._has_link(row) for seen, row in zip(again, batch.rows, strict=True))
        return [not any(faults) for faults in zip(old, known, repeats, strict=True)]

    def _days(self, batch: Batch, place: int) -> list[int]:
        """Return a column's dates as ordinals, with 0 for one that is missing or cannot be read."""
        texts = [(row.values[place],) for row in batch.rows]
        cells = convert_rows([self._columns[place]], texts, batch.language)
        return [cell.toordinal() if isinstance(cell, date) else 0 for (cell,) in cells]

    def _is_known(self, row: RawRow) -> bool:
        return self._known is not None and row_key(row.values, self._key) in self._known.rows

    def _has_link(self, row: RawRow) -> bool:
        return bool(row.below) or any(row.values[place] for place in self._links)


def _is_past(days: Sequence[int], limit: int) -> bool:
    """Whether a page of a newest-first list is wholly older than the limit."""
    dated = list(filter(None, days))
    return bool(dated) and max(dated) < limit and dated[0] >= dated[-1]
