"""Detecting that a recipe no longer fits its site, as opposed to a site that changed its values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import msgspec

from pagepluck.core.document import WEB, Page
from pagepluck.core.export import Table
from pagepluck.core.extract import extract_rows
from pagepluck.core.i18n import format_rows, tr
from pagepluck.core.infer import repair_paging, value_type, where_next
from pagepluck.core.recipe import Column, Level
from pagepluck.core.values import Row
from pagepluck.core.watch.run_coverage import Coverage

MOST, FEW = 0.8, 0.2
"""Shares of a column's cells."""
ROWS_THAT_MAY_GO = 4
"""So many may always go, however short the list."""
_VALUES_JUDGED = 2000
_FEWEST_VALUES = 3
_KINDS = {"money": "prices", "number": "numbers", "date": "dates", "words": "words", "prose": "words"}


class ColumnProfile(msgspec.Struct):
    """Counts how many of a column's cells are filled, and with which kinds of value."""

    read: int = 0
    filled: int = 0
    kinds: dict[str, int] = {}
    examples: dict[str, str] = {}

    def add(self, text: str | None) -> None:
        self.read += 1
        self.filled += bool(text)
        if text and self.filled <= _VALUES_JUDGED:
            kind = "addresses" if text.startswith(WEB) else _KINDS.get(value_type(text), "mixed values")
            self.kinds[kind] = self.kinds.get(kind, 0) + 1
            self.examples.setdefault(kind, text[:40])

    def share(self, kind: str) -> float:
        return self.kinds.get(kind, 0) / max(sum(self.kinds.values()), 1)

    @property
    def kind(self) -> str | None:
        return next((kind for kind in self.kinds if self.share(kind) >= MOST), None)


class TableProfile(msgspec.Struct):
    """Statistics of one check's rows and columns."""

    rows: int
    columns: dict[str, ColumnProfile]
    has_second_page: bool = msgspec.field(name="turned")
    longest_page: int

    def after(self, earlier: TableProfile, *, whole: bool) -> TableProfile:
        """Return the baseline for the next check: this profile, with the earlier one where it saw nothing."""
        seen = {name: column for name, column in self.columns.items() if column.read}
        return msgspec.structs.replace(self if whole else earlier, columns=earlier.columns | seen)


def profile_of(table: Table, coverage: Coverage) -> TableProfile:
    columns, rows = [ColumnProfile() for _ in table.columns], 0
    for row in filter(any, coverage.read_cells()):
        rows += 1
        for column, text in zip(columns, row, strict=False):
            column.add(text)
    named = {column.name: profile for column, profile in zip(table.columns, columns, strict=True)}
    return TableProfile(rows, named, coverage.has_second_page, coverage.longest_page)


def find_breakage(before: TableProfile, now: TableProfile, table: Table, coverage: Coverage) -> Iterator[str]:
    """Yield a sentence for each sign that the recipe no longer fits."""
    if not now.rows:
        if coverage.blank_pages:
            yield tr("No rows were found, where the last check had {:,}.").format(before.rows)
        return
    if not table.missing_rows and before.rows - now.rows > ROWS_THAT_MAY_GO:
        fewer = tr("{}, where the last check had {:,}").format(format_rows(now.rows), before.rows)
        if before.has_second_page and not now.has_second_page and now.longest_page >= before.longest_page:
            yield tr("The next page is no longer found: there are only {}.").format(fewer)
        elif now.rows < before.rows / 2:
            yield tr("Most rows have vanished: there are only {}.").format(fewer)
    for column in table.columns:
        old, new = before.columns.get(column.name), now.columns[column.name]
        if old and old.read and new.read and (sign := _describe_column_breakage(column, old, new)):
            yield tr('The column "{}" {}.').format(column.name, sign)


def find_page_breakage(level: Level, old: Page, new: Page) -> Iterator[str]:
    """Yield the signs of breakage from one page of a level as it was and as it is."""
    before, now = extract_rows(old, level), extract_rows(new, level)
    if before and not now:
        yield tr("No rows are found, where there were {:,}.").format(len(before))
    if level.next and not where_next(new, level.next) and repair_paging(level.next, old, new) != level.next:
        yield tr("The next page is no longer found.")
    for place, column in enumerate(level.columns if before and now else ()):
        if sign := _describe_column_breakage(column, _profile(before, place), _profile(now, place)):
            yield tr('The column "{}" {}.').format(column.name, sign)


def _profile(rows: Sequence[Row], place: int) -> ColumnProfile:
    column = ColumnProfile()
    for row in rows:
        column.add(row[place])
    return column


def _describe_column_breakage(column: Column, old: ColumnProfile, new: ColumnProfile) -> str | None:
    if old.filled >= MOST * old.read and new.filled < FEW * new.read:
        return tr("was full, and is now empty in {:,} of {}").format(
            new.read - new.filled, format_rows(new.read)
        )
    if column.download or not old.kind or not new.filled or new.share(old.kind) >= FEW:
        return None
    kind = max(new.kinds, key=new.share)
    is_typed = column.type in ("number", "date")
    if not is_typed and min(old.filled, new.filled) < _FEWEST_VALUES:
        return None
    # "3 reviews" or "Room 101" is near to every kind, but plain words in a column of numbers are not.
    if "mixed values" in (old.kind, kind) and not (is_typed and kind == "words"):
        return None
    was, now = old.examples[old.kind], new.examples[kind]
    return tr('held values such as "{}", and now has another kind, such as "{}"').format(was, now)
