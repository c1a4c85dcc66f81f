"""Comparing a page's rows with those that its list has shown before."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.crawl.page_evidence import RowHashes
from pagepluck.core.crawl.store.paging_state import ListState, RowSighting
from pagepluck.core.crawl.task_types import Batch

_ADVERT_SHARE = 0.25
"""Of a repeated page's rows may be new each time."""
_MOST_PINNED = 3


class Comparison(NamedTuple):
    """How one page relates to the earlier pages of its list."""

    new: list[bool]
    """For each row, whether to keep it."""
    seen: list[RowSighting]
    """The rows as they are to be remembered."""
    moved: bool
    slid: int
    """How many rows with no key, at the page's start, ended the page before. They may truly repeat."""


class EarlierRows:
    """Compares one page's rows with earlier sightings of the same keys in its list."""

    def __init__(self, batch: Batch, state: ListState, found: Sequence[RowSighting]) -> None:
        self._batch, self._state = batch, state
        self._by_key: defaultdict[int, list[RowSighting]] = defaultdict(list)
        for row in found:
            self._by_key[row.key].append(row)

    def is_repeated_page(self) -> bool:
        """Whether this is an earlier page again, apart from an advert or a figure that changes."""
        if not self._by_key:
            return False
        batch, pages = self._batch, Counter[int]()
        others = 0
        for place, row in enumerate(batch.identities):
            now = self._in_this_reading(row)
            if not any(seen.pinned for seen in now):
                same = {seen.page for seen in now if seen.place == place}
                pages.update(same)
                others += not same
        page, count = pages.most_common(1)[0] if pages else (0, 0)
        # What page 2 shares with page 1 may be pinned, or be the same things with another day's figures.
        if page == 1 and batch.number == 2:
            return False
        fewest = 1 if batch.has_keys else 3
        return count >= max(fewest, others + 1) and others <= max(1, len(batch.identities) * _ADVERT_SHARE)

    def has_moved_rows(self) -> bool:
        """Whether a row was seen in this reading, and at another place on its page."""
        rows = enumerate(self._batch.identities) if self._by_key else ()
        return any(seen.place != place for place, row in rows for seen in self._in_this_reading(row))

    def has_only_known_rows(self) -> bool:
        """Whether this reading has seen each row already, and not all of them are pinned."""
        rows = self._batch.identities if self._by_key else ()
        found = [[seen for seen in self._in_this_reading(row) if seen.text == row.text] for row in rows]
        return all(found) and any(not seen.pinned for sightings in found for seen in sightings)

    def compare(self) -> Comparison:
        """Find the rows that were shown before. One is dropped only if its key and its text both agree."""
        batch, state = self._batch, self._state
        if not (self._by_key or state.reading):
            rows = enumerate(batch.identities)
            first = [RowSighting(row.key, row.text, 0, batch.number, place, False) for place, row in rows]
            return Comparison([True] * len(first), first, False, 0)
        new, remembered, moved = [], [], False
        is_series = batch.number == 2 and self._shows_same_things()
        for place, row in enumerate(batch.identities):
            now = self._in_this_reading(row)
            pinned = batch.has_keys and (is_series or any(self._is_pinned(seen, place) for seen in now))
            is_repeat = batch.has_keys and any(seen.text == row.text for seen in now)
            is_reread = not now and row.key in self._by_key
            if state.reading and not is_reread and now:
                # What an earlier reading kept may have been remembered anew by this one.
                is_repeat = is_repeat or not pinned
            moved |= bool(now) and batch.has_keys and not pinned
            pinned = pinned or any(seen.pinned for seen in self._by_key.get(row.key, ()))
            new.append(not (is_repeat or is_reread))
            remembered.append(RowSighting(row.key, row.text, state.reading, batch.number, place, pinned))
            state.met_known |= is_reread and not pinned
            state.recovered += bool(state.reading and new[-1])
            state.late_rows += bool(state.reading and state.met_known and new[-1])
        return Comparison(
            new, remembered, moved, 0 if batch.has_keys or state.reading else self._count_carried_over()
        )

    def has_new_head(self) -> bool:
        """Whether the upper half of a refetched first page has a row that it lacked before."""
        upper = self._batch.identities[: len(self._batch.identities) // 2 + 1]
        return any(all(seen.page > 1 for seen in self._by_key.get(row.key, ())) for row in upper)

    def has_gained_from_behind(self) -> bool:
        """Whether rows of later pages have moved up onto a refetched first page.

        That is what deleting a row does, and it carries another row past the reader unseen.
        """
        found = [self._by_key.get(row.key, ()) for row in self._batch.identities]
        came_up = any(rows and not any(seen.page == 1 or seen.pinned for seen in rows) for rows in found)
        return (came_up and not any(seen.page == 1 for seen in found[-1])) or not any(found)

    def _shows_same_things(self) -> bool:
        """Whether most rows are earlier ones with other figures, as on a page for each day's prices."""
        rows = self._batch.identities
        changed = [row for row in rows if any(seen.text != row.text for seen in self._in_this_reading(row))]
        return len(changed) * 2 > len(rows)

    def _in_this_reading(self, row: RowHashes) -> list[RowSighting]:
        return [seen for seen in self._by_key.get(row.key, ()) if seen.reading == self._state.reading]

    def _is_pinned(self, seen: RowSighting, place: int) -> bool:
        """Whether a row keeps its place from page to page, counted from the top or from the bottom."""
        sizes, count = self._state.sizes, len(self._batch.identities)
        from_end = (
            bool(sizes) and seen.page == self._batch.number - 1 and sizes[-1] - seen.place == count - place
        )
        # A row that is pinned to the first page alone also comes in its own place.
        is_top = seen.page == 1 and seen.place < min(_MOST_PINNED, max(sizes, default=0) // 2)
        return seen.pinned or is_top or seen.place == place or (from_end and place > count // 2)

    def _count_carried_over(self) -> int:
        rows, sizes = self._batch.identities, self._state.sizes
        before = [
            next(
                (seen.place for seen in self._in_this_reading(row) if seen.page == self._batch.number - 1),
                None,
            )
            for row in rows
        ]
        if not (sizes and rows) or before[0] is None or len({row.key for row in rows}) < len(rows):
            return 0
        count = sizes[-1] - before[0]
        return count if before[0] > 0 and before[:count] == list(range(before[0], sizes[-1])) else 0
