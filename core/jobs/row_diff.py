"""Recording a run's paired rows in the history, and working out what changed."""

import time
from array import array
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cached_property

from msgspec import json

from pagepluck.core.jobs.change_types import LISTED, Change, RowChanges, encode_cell
from pagepluck.core.jobs.change_wording import cut
from pagepluck.core.jobs.hidden_text_migration import allow_for_hidden_text, lacks_only_hidden_text
from pagepluck.core.jobs.history_columns import ADDRESS, RowLayout
from pagepluck.core.jobs.job_settings import ChangeSettings
from pagepluck.core.jobs.link_pairing import store_links
from pagepluck.core.jobs.row_history import (
    GONE,
    PRESENT,
    UNCHECKED,
    UNKNOWN,
    JobHistory,
    StoredCells,
    pack,
    unpack,
    unpack_cells,
)
from pagepluck.core.jobs.row_pairing import UNPAIRED_STAGED, UNPAIRED_STORED
from pagepluck.core.jobs.row_staging import GAP, PLACEHOLDER, SHOWN
from pagepluck.core.values import Amount, Cell, CellReaders, display_text, is_relative_date, plain_text

_BATCH = 1000
_LONGEST_NAME = 50
_LONGEST_KEY = 200


class RowDiff:
    """Writes a run's paired rows into the history, and finds what changed.

    Every change is counted. All are described only if they are `listed`, or there are limits to watch.
    """

    def __init__(
        self, history: JobHistory, layout: RowLayout, settings: ChangeSettings, *, appends: bool, listed: bool
    ) -> None:
        self._history, self._db, self._layout, self._settings = history, history.db, layout, settings
        self._appends, self._listed = appends, listed
        self._describes_all = listed or (settings.below, settings.above) != (None, None)
        self._counts: Counter[str] = Counter()
        self._examples: list[Change] = []
        self._crossings: list[Change] = []
        self._respelled: set[int] = set()
        """The slots in which the site now writes the same dates in another way."""
        self._may_be_shortened: set[int] = set()
        self._language: str | None = history.fact("language")
        self._first_id: int = history.fact("next_id") or 1
        self._is_first = not history.has_rows
        self._starts_series = listed and not history.fact("lists_changes")
        self._slot_of = {name: slot for slot, name in layout.names.items()}
        self._own = [s for s, column in zip(layout.slots, layout.columns, strict=True) if not column.download]
        worded = [
            p for p, c in enumerate(layout.columns) if (c.type, c.take) == ("text", "text") and not c.download
        ]
        self._worded = (
            [layout.slots[p] for p in worded if p >= layout.row_start > 0 and not layout.columns[p].once],
            [layout.slots[p] for p in worded if p < layout.row_start],
        )
        """The slots with words: those of a lower level's own rows, and those of the levels above."""
        numbers = zip(layout.slots, layout.columns, strict=True)
        self._numbers = [slot for slot, column in numbers if column.type == "number"] if listed else []
        self.check: int = history.one("SELECT ifnull(max(id), 0) + 1 FROM checks")

    def record(self, size: int, *, may_lack_rows: bool) -> RowChanges:
        """Record the staged rows of a table of `size` rows. With `may_lack_rows`, no row counts as gone."""
        self._may_be_shortened = allow_for_hidden_text(self._history, self._layout)
        if self._appends:
            self._db.execute(
                f"UPDATE items SET kept = 1 WHERE NOT kept AND (state < {GONE} OR NOT {UNPAIRED_STORED})"
            )
        self._record_missing(UNCHECKED if may_lack_rows else GONE)
        self._record_staged()
        store_links(self._history, self._first_id)
        if self._appends and self._respelled:
            self._respell_dates()
        if self._listed:
            query = f"INSERT INTO checks SELECT ?, ?, count(*) FROM staged WHERE role = {SHOWN}"
            self._db.execute(query, (self.check, time.time()))
        self._history.set_facts(next_id=self._first_id + size, lists_changes=self._listed, reads_styles=True)
        if not self._listed:
            del self._counts["unchecked"]
        return RowChanges(
            self._is_first, **self._counts, crossings=tuple(self._crossings), examples=tuple(self._examples)
        )

    def row_ids(self, size: int) -> Sequence[int]:
        """Return the history's id for each row of the run's table."""
        ids = array("q", range(self._first_id, self._first_id + size))
        for place, item in self._db.execute("SELECT place, item FROM pairs"):
            ids[place] = item
        return ids

    def name_row(self, packed: bytes, origin: bytes | None) -> tuple[str, str]:
        """Return a stored row's label and its key, as they are shown."""
        return self._name(unpack_cells(packed, self._layout.width), origin, self._layout.new_readers)

    def _record_missing(self, state: int) -> None:
        missing = f"state < {GONE} AND {UNPAIRED_STORED}"
        self._counts["gone" if state == GONE else "unchecked"] = self._history.one(
            f"SELECT count(*) FROM items WHERE {missing}"
        )
        limit = -1 if self._describes_all else LISTED
        for item, packed, origin in self._db.execute(
            f"SELECT id, cells, origin FROM items WHERE {missing} LIMIT {limit}"
        ):
            for slot in self._numbers:
                self._record_number(item, slot, None)
            if state == GONE:
                cells = unpack_cells(packed, self._layout.width)
                self._report([self._describe_row("gone", cells, origin, self._layout.old_readers)])
        self._db.execute(f"UPDATE items SET state = ? WHERE {missing}", (state,))

    def _record_staged(self) -> None:
        db, first = self._db, self._first_id
        differs = "1" if self._starts_series else f"(state != {PRESENT} OR items.cells != staged.cells)"
        is_new = "item IS NULL" if self._listed or not self._is_first else "0"
        # A table of its own, because `items` changes while these are read.
        db.execute(
            "CREATE TEMP TABLE differing AS SELECT ifnull(item, place + ?), state, role, items.cells, "
            "items.origin, items.whole, staged.cells, staged.origin, staged.key, staged.digest, staged.head, "
            "staged.tail "
            f"FROM staged LEFT JOIN pairs USING (place) LEFT JOIN items ON id = item WHERE {is_new} "
            f"OR (item AND ({differs} OR (items.origin IS NULL AND staged.origin IS NOT NULL) "
            "OR staged.whole > items.whole OR staged.key NOT IN (0, items.key))) ORDER BY place",
            (first,),
        )
        db.execute(
            "INSERT INTO items SELECT place + ?, key, digest, head, tail, cells, origin, whole, "
            f"? AND role != {PLACEHOLDER}, iif(role < {GAP}, {PRESENT}, {GONE}) "
            f"FROM staged WHERE {UNPAIRED_STAGED}",
            (first, self._appends),
        )
        rows = db.execute("SELECT * FROM differing ORDER BY rowid")
        while batch := rows.fetchmany(_BATCH):
            updates = [update for row in batch if (update := self._record_row(*row))]
            db.executemany(
                "UPDATE items SET key = ?, digest = ?, head = ?, tail = ?, cells = ?, origin = ?, whole = ?, "
                "state = ? WHERE id = ?",
                updates,
            )

    def _record_row(
        self,
        item: int,
        state: int | None,
        role: int,
        old_packed: bytes | None,
        old_origin: bytes | None,
        was_whole: bool,
        packed: bytes,
        origin: bytes | None,
        *hashes: int,
    ) -> tuple[object, ...] | None:
        """Report one row that is new or differs, and return the update of its stored row if it has one."""
        layout = self._layout
        new = unpack_cells(packed, layout.width)
        old = unpack_cells(old_packed or pack([]), layout.width)
        unread = [layout.slots[place] for place in unpack(origin)[3]] if origin else []
        if role == SHOWN:
            self._compare(item, state, old, new, origin)
        elif role >= GAP and state is not None and state < GONE:
            self._counts["unchecked"] += 1
        if state is None:
            return None
        if unread or UNKNOWN in new:
            for slot, cell in enumerate(new):
                if slot in unread or (cell == UNKNOWN and self._appends):
                    new[slot] = old[slot] if old[slot] != UNKNOWN else cell
            origin = old_origin or origin if unread else origin
            [hashes] = layout.hash_rows([new], [(origin and unpack(origin)[0]) or None], layout.new_readers)
            packed = pack(new)
        if packed == old_packed and was_whole:
            origin = old_origin or origin
        return *hashes, packed, origin, was_whole or not unread, state if role >= GAP else PRESENT, item

    def _compare(
        self, item: int, state: int | None, old: StoredCells, new: StoredCells, origin: bytes | None
    ) -> None:
        layout = self._layout
        for slot in self._numbers:
            if new[slot] != UNKNOWN and (state != PRESENT or self._starts_series or new[slot] != old[slot]):
                self._record_number(item, slot, _read(new, slot, layout.new_readers))
        if self._is_first:
            return
        describes = self._describes_all or len(self._examples) < LISTED
        if state is None or state == GONE:
            self._counts["new"] += 1
            self._report([self._describe_row("new", new, origin, layout.new_readers)] if describes else [])
            return
        differing = [s for s in layout.compared if old[s] != new[s] and UNKNOWN not in (old[s], new[s])]
        changed = []
        for slot in differing:
            was, now = _read(old, slot, layout.old_readers), _read(new, slot, layout.new_readers)
            if slot in self._may_be_shortened and lacks_only_hidden_text(old[slot], new[slot]):
                continue
            if is_relative_date(new[slot] or "", self._language) and _may_drift(was, now, self._language):
                continue
            if _comparison_key(was) != _comparison_key(now):
                changed.append((slot, was, now))
            elif isinstance(now, date):
                self._respelled.add(slot)
        self._counts["changed"] += bool(changed)
        if changed and describes:
            cells = [now or was for was, now in zip(old, new, strict=True)]
            names, under = self._name(cells, origin, layout.new_readers), self._name_lower_row(cells)
            changes = (self._change("changed", names, layout.names[slot], *pair) for slot, *pair in changed)
            which = self._tell_from_namesakes(cells, origin, layout.new_readers)
            self._report([change._replace(under=under, which=which) for change in changes])

    def _respell_dates(self) -> None:
        """Put older rows' dates in ISO form, as the column no longer shows which of 03/04 is the day."""
        readers, width = self._layout.old_readers, self._layout.width

        def respell(packed: bytes) -> bytes:
            cells = unpack_cells(packed, width)
            for slot in self._respelled:
                cells[slot] = cells[slot] and plain_text(_read(cells, slot, readers))
            return pack(cells)

        self._db.create_function("respell", 1, respell)
        self._db.execute(
            f"UPDATE items SET cells = respell(cells) WHERE id < ? AND {UNPAIRED_STORED}", (self._first_id,)
        )
        self._history.set_facts(hashed=None)

    def _record_number(self, item: int, slot: int, cell: Cell) -> None:
        value = encode_cell(cell)
        entry = (
            self._layout.names[slot],
            item,
            self.check,
            json.encode(value) if isinstance(value, list) else None,
        )
        self._db.execute("INSERT OR REPLACE INTO numbers VALUES (?, ?, ?, ?)", entry)

    def _describe_row(
        self, kind: str, cells: StoredCells, origin: bytes | None, readers: CellReaders
    ) -> Change:
        name = self._settings.number
        value = _read(cells, self._slot_of[name], readers) if name else None
        old, new = (None, value) if kind == "new" else (value, None)
        change = self._change(
            kind, self._name(cells, origin, readers), None if value is None else name, old, new
        )
        texts = (
            f"{self._layout.names[s]}: {display_text(_read(cells, s, readers))[:200]}"
            for s in self._own
            if cells[s]
        )
        which = self._tell_from_namesakes(cells, origin, readers, is_gone=kind == "gone")
        return change._replace(whole_row="; ".join(texts), under=self._name_lower_row(cells), which=which)

    def _change(self, kind: str, names: tuple[str, str], column: str | None, old: Cell, new: Cell) -> Change:
        crossing = self._settings.crossing(old, new) if column == self._settings.number else None
        return Change(kind, *names, column, encode_cell(old), encode_cell(new), crossing)

    def _name(self, cells: StoredCells, origin: bytes | None, readers: CellReaders) -> tuple[str, str]:
        label = self._settings.label
        key = ", ".join(filter(None, (_show(cells, origin, slot, readers) for slot in self._layout.key)))
        return _show(cells, origin, self._slot_of[label], readers) if label else "", key

    @cached_property
    def _label_counts(self) -> Counter[str | None]:
        place = self._layout.slots.index(self._slot_of[self._settings.label or ""])
        return Counter(row[place] for row in self._layout.sample)

    def _tell_from_namesakes(
        self, cells: StoredCells, origin: bytes | None, readers: CellReaders, *, is_gone: bool = False
    ) -> str | None:
        """Return a row's key with its columns' names, unless its label is enough to know it by."""
        if not self._settings.label or not (label := cells[self._slot_of[self._settings.label]]):
            return None
        others = self._label_counts[label] - (not is_gone)
        if others < 1 and 2 * len(self._label_counts) > len(self._layout.sample):
            return None
        parts = ((self._layout.names[s], _show(cells, origin, s, readers)) for s in self._layout.key)
        return cut(", ".join(f"{name}: {text}" for name, text in parts if text), _LONGEST_KEY)

    def _name_lower_row(self, cells: StoredCells) -> tuple[str, str] | None:
        """Return the first words of a row of a lower level, and those of the row above it."""
        own, above = ([text for slot in slots if (text := cells[slot])] for slots in self._worded)
        if not (own and above):
            return None
        return cut(", ".join(own[:2]), _LONGEST_NAME), cut(above[0], _LONGEST_NAME)

    def _report(self, changes: list[Change]) -> None:
        crossings = [change for change in changes if change.crossing]
        self._counts["crossed"] += len(crossings)
        self._crossings += crossings[: LISTED - len(self._crossings)]
        self._examples += changes[: LISTED - len(self._examples)]
        if self._listed:
            entries = [(self.check, json.encode(change)) for change in changes]
            self._db.executemany("INSERT INTO changes VALUES (NULL, ?, ?)", entries)


def _read(cells: StoredCells, slot: int, readers: CellReaders) -> Cell:
    text = cells[slot] or None
    return readers[slot](text) if text and slot in readers else text


def _show(cells: StoredCells, origin: bytes | None, slot: int, readers: CellReaders) -> str:
    if slot == ADDRESS:
        return str(unpack(origin)[0]) if origin else ""
    return display_text(_read(cells, slot, readers))


def _may_drift(was: Cell, now: Cell, language: str | None) -> bool:
    """Return whether a date that is counted from now may be the one that it was: "3 days ago" is rounded."""
    if isinstance(was, date) and isinstance(now, date):
        return abs(was.toordinal() - now.toordinal()) <= 1
    return isinstance(was, date) or (isinstance(was, str) and is_relative_date(was, language))


def _comparison_key(cell: Cell) -> object:
    """Return what a value is compared by: 9.5 is 9.50, but £9 is not €9."""
    return (cell, f"{cell.before}{cell.after}".strip()) if isinstance(cell, Amount) else (cell, "")
