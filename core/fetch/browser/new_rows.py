"""Finds the rows that are new after a click or a scroll.

A page may add rows, replace them all, drop the oldest, rebuild every element, or reuse its elements for other
rows. So neither an element nor its text alone identifies a row, and two rows may be wholly equal.
"""

import re
from collections.abc import Container, Hashable, Iterable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from pagepluck.core.extract import Row

Pairs = dict[int, int]
"""For each row that was there before: its place now, and its place then."""
_DIGITS = re.compile(r"[\d.,+-]+")


class SeenRow(NamedTuple):
    """One row in one snapshot."""

    record: int
    """Its place among the page's records."""
    node: str | None
    content: str
    """All of its text and links, picked or not."""
    values: Row


def find_new_rows(
    before: Sequence[SeenRow], after: Sequence[SeenRow], *, turns_pages: bool, earlier: Container[str] = ()
) -> list[SeenRow]:
    """Return the rows of `after` that were not in `before`.

    With `turns_pages`, the action may have led to another page, whose rows are new whatever they hold.
    `earlier` has the content of recent rows: a virtual list puts a few back on top when scrolling stops.
    """
    pairs = _pair_elements(before, after, turns_pages)
    if len(pairs) not in (len(before), len(after)):
        pairs |= _pair_contents(before, after, pairs)
    if turns_pages and not _continues(pairs, before):
        return list(after)
    first_kept = min(pairs, default=0)
    return [
        row
        for place, row in enumerate(after)
        if place not in pairs and not (place < first_kept and row.content in earlier)
    ]


def _pair_elements(before: Sequence[SeenRow], after: Sequence[SeenRow], turns_pages: bool) -> Pairs:
    """Pair the rows that kept their element, even if a clock in them ticked or a picture loaded."""
    places = {row.node: place for place, row in enumerate(before)}
    grown = len(after) > len(before) and all(
        old.node == new.node for old, new in zip(before, after, strict=False)
    )
    values_identify = grown or _all_differ(row.values for row in before)
    words_identify = (grown or not turns_pages) and _all_differ(_words(row) for row in before)

    def is_same(old: SeenRow, new: SeenRow) -> bool:
        return (
            old.content == new.content
            or (
                values_identify
                and all(was in (None, now) for was, now in zip(old.values, new.values, strict=True))
            )
            or (words_identify and _words(old) == _words(new))
        )

    kept = ((place, places[row.node]) for place, row in enumerate(after) if row.node and row.node in places)
    return {now: then for now, then in kept if is_same(before[then], after[now])}


def _pair_contents(before: Sequence[SeenRow], after: Sequence[SeenRow], known: Pairs) -> Pairs:
    """Pair the rows whose elements were rebuilt, by content.

    Order counts, so a row that enters is not paired with an equal one that left.
    """
    # Where elements move with their rows, a rebuilt row stands between the same kept ones as it did.
    moved = any(now != then for now, then in known.items())
    old = _tokens(before, {then: then for then in known.values()}, moved)
    blocks = SequenceMatcher(None, old, _tokens(after, known, moved), autojunk=False).get_matching_blocks()
    return {block.b + step: block.a + step for block in blocks for step in range(block.size)}


def _tokens(rows: Sequence[SeenRow], kept: Pairs, moved: bool) -> list[Hashable]:
    gaps = accumulate(moved and place in kept for place in range(len(rows)))
    return [kept.get(place, (int(gap), rows[place].content)) for place, gap in enumerate(gaps)]


def _continues(pairs: Pairs, before: Sequence[SeenRow]) -> bool:
    """Whether the earlier rows are all still there, or at least the last of them, leading the list."""
    return len(pairs) == len(before) or (len(pairs) > 1 and 0 in pairs and len(before) - 1 in pairs.values())


def _words(row: SeenRow) -> str:
    return _DIGITS.sub("", row.content)


def _all_differ(things: Iterable[Hashable]) -> bool:
    listed = list(things)
    return len(set(listed)) == len(listed) > 1
