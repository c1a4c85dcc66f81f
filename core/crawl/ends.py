"""Telling when paging has reached its end, on sites that never stop offering a next page."""

import re
from collections.abc import Sequence

from pagepluck.core.crawl.tasks import RawRow, Task, chain_mark
from pagepluck.core.extract.records import Record, RegexMatch, SiblingRun
from pagepluck.core.model.paging import CounterPaging, Paging
from pagepluck.core.model.requests import Request

BLANKS_IN_A_ROW = 3
_CLOCK = re.compile(r"\d+:\d\d(?::\d\d(?:[.,]\d+)?)?|\d{10,}(?:\.\d+)?")


def fingerprint(task: Task, rows: Sequence[RawRow], records: Sequence[Record]) -> bytes:
    """Equal for two pages of a chain that show the same rows, whatever else changes on them."""
    telling = len({cell for row in rows for cell in (*row.values, row.below) if cell}) >= max(2, len(rows))
    if telling:
        return chain_mark(task.chain, rows)
    # A column such as "In stock" can be the same on pages that differ, so the rows' whole text decides.
    return chain_mark(task.chain, rows, [_CLOCK.sub("", _text_of(record)) for record in records])


def _text_of(record: Record) -> str:
    if isinstance(record, RegexMatch):
        return record.match.group()
    elements = record.members if isinstance(record, SiblingRun) else [record.element]
    return "".join(text for element in elements for text in element.itertext())


def next_task(task: Task, rule: Paging, request: Request | None, rows: int) -> Task | None:
    """A counter ends at the first page with no rows. A site's own link is trusted for a few such pages."""
    sizes = (*task.before, rows)[-BLANKS_IN_A_ROW:]
    ended = rows == 0 if isinstance(rule, CounterPaging) else sizes.count(0) == BLANKS_IN_A_ROW
    if request is None or ended:
        return None
    return Task(request, task.level, task.number + 1, task.depth, sizes, chain=task.chain, names=task.names)


def is_past_the_end(task: Task, rule: Paging | None, status: int | None) -> bool:
    """A counter only guesses that there is a next page, so "not found" is its end and no failure.

    "Bad request" may also mean that the site shows no more of what it has, unless the last page was short.
    """
    if not (isinstance(rule, CounterPaging) and task.before):
        return False
    return status in (404, 410) or (status in (400, 416, 422) and task.before[-1] < max(task.before))
