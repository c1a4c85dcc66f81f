"""Telling when paging has reached its end, on sites that never stop offering a next page."""

import re
from collections.abc import Sequence

from msgspec import msgpack

from pagepluck.core.crawl.tasks import RawRow, Task, chain_mark
from pagepluck.core.extract import Record, RegexMatch, SiblingRun
from pagepluck.core.recipe import Column, Level, Paging, Request, is_same_in_every_row, paging_kind

BLANKS_IN_A_ROW = 3
_TICKS = re.compile(r"(?<=\d:\d\d):\d\d(?:[.,]\d+)?|\d{10,}(?:\.\d+)?")
_SECONDS = re.compile(r"\d+:\d\d:\d\d(?:[.,]\d+)?")
_CLOCK = re.compile(r"\d+:\d\d")
_NAME = re.compile(r"[^\W\d].")
_NO_CHANCE = 8


def page_fingerprint(task: Task, level: Level, rows: Sequence[RawRow], records: Sequence[Record]) -> bytes:
    """Return a mark that is equal for two pages of a chain that show the same rows in any order."""
    wide = [level.rows is not None and is_same_in_every_row(column) for column in level.columns]
    if any(wide) or any(column.take == "address" for column in level.columns):
        rows = [RawRow(tuple(map(_stable_cell, level.columns, wide, row.values)), row.below) for row in rows]
    shown = sorted(map(msgpack.encode, rows))
    if _are_distinctive(rows):
        return chain_mark(task.chain, shown)
    # Prices or "In stock" can be the same on pages that differ, so the rows' whole text decides.
    return chain_mark(task.chain, shown, sorted(_without_clocks(list(map(_text_of, records)))))


def _stable_cell(column: Column, page_wide: bool, cell: str | None) -> str | None:
    """The page's own address and its clock are new each time, even where its rows are not."""
    if column.take == "address":
        return None
    return _SECONDS.sub("", cell) if cell and page_wide else cell


def _without_clocks(texts: list[str]) -> list[str]:
    """Times that differ from row to row are no clock, but a timetable."""
    texts = [_TICKS.sub("", text) for text in texts]
    is_timetable = len({time for text in texts for time in _CLOCK.findall(text)[:1]}) > 1
    return texts if is_timetable else [_CLOCK.sub("", text) for text in texts]


def _are_distinctive(rows: Sequence[RawRow]) -> bool:
    """Whether there are as many different values as rows. A few figures may agree by chance."""
    cells = {cell for row in rows for cell in (*row.values, row.below) if cell}
    if len(cells) < _NO_CHANCE:
        cells = {cell for cell in cells if isinstance(cell, bytes) or _NAME.search(cell)}
    return len(cells) >= max(2, len(rows))


def _text_of(record: Record) -> str:
    if isinstance(record, RegexMatch):
        return record.match.group()
    elements = record.members if isinstance(record, SiblingRun) else [record.element]
    return "".join(text for element in elements for text in element.itertext())


def next_task(task: Task, rule: Paging, request: Request | None, rows: int) -> Task | None:
    """A counter ends at the first page with no rows. A site's own link is trusted for a few such pages."""
    sizes = (*task.before, rows)[-BLANKS_IN_A_ROW:]
    ended = rows == 0 if paging_kind(rule).guesses else sizes.count(0) == BLANKS_IN_A_ROW
    if request is None or ended:
        return None
    return Task(request, task.level, task.number + 1, task.depth, sizes, chain=task.chain, names=task.names)


def is_past_the_end(task: Task, rule: Paging | None, status: int | None) -> bool:
    """A counter only guesses that there is a next page, so "not found" is its end and no failure.

    "Bad request" may also mean that the site shows no more of what it has, unless the last page was short.
    """
    if task.after_repeat:
        return status is not None and status != 429
    if not (rule is not None and paging_kind(rule).guesses and task.before):
        return False
    return status in (404, 410) or (status in (400, 416, 422) and task.before[-1] < max(task.before))
