"""Fitting a run's columns to a job's history: their slots, the key, and the hashes that pair rows."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice, repeat
from typing import Any

from pagepluck.core.errors import OutputError
from pagepluck.core.export import (
    RowPipeline,
    Stability,
    address_column,
    canonical_text,
    choose_key,
    hash_cells,
    rate_stability,
    tells_apart,
)
from pagepluck.core.i18n import tr
from pagepluck.core.jobs.job_settings import find_name_place, propose_key
from pagepluck.core.jobs.row_history import UNKNOWN, JobHistory, StoredCells, unpack, unpack_cells
from pagepluck.core.recipe import Column, Recipe
from pagepluck.core.values import CellReaders, Converter, Row

ADDRESS = -1
"""In a key, in place of a slot: the address of the row's page."""
SAMPLED_ROWS = 5000
_LONGEST_SAMPLED = 500
_BySlot = dict[int, Sequence[Any]]
Hashes = tuple[int, int, int, int]
"""A row's hashes: of its key, or 0 for none; of its cells; of those above the last level; and of those of its
own level, where it has a parent."""


def fit_columns(history: JobHistory, columns: Sequence[Column], name: str) -> list[int]:
    """Return the columns' slots. If none is the history's, it was another table's, and is forgotten."""
    slots = history.find_slots(columns)
    if history.columns and min(slots) >= len(history.columns):
        if history.has_kept_rows:
            text = tr(
                "The rows collected for {} have no “{}”, nor any other of these columns, so new rows cannot "
                "be told from them. Save under another name."
            )
            raise OutputError(text.format(name, columns[0].name))
        history.clear_rows()
        return history.find_slots(columns)
    return slots


class RowLayout:
    """Says where each of a run's columns is in the history's rows, and which of them make the key."""

    def __init__(self, history: JobHistory, recipe: Recipe, pipeline: RowPipeline, slots: list[int]) -> None:
        self._history, self._pipeline, self.slots = history, pipeline, slots
        table, self._before = pipeline.table, history.columns
        self.columns = pipeline.columns[: len(slots)]
        self.language = table.language
        self.width = max(len(self._before), max(slots) + 1)
        first, has_long = islice(table.rows(), SAMPLED_ROWS), max(pipeline.survey()) > _LONGEST_SAMPLED
        self.sample = [tuple(map(_abridge, row)) if has_long else row for row in first]
        self.names = dict(zip(slots, pipeline.names, strict=False)) | {ADDRESS: address_column(table.columns)}
        stored = set(history.fact("slots") or slots) if self._before else set(slots)
        self.compared = [
            s for s, column in zip(slots, self.columns, strict=True) if s in stored and not column.download
        ]
        """The slots that the stored rows and the run's both have."""
        self.is_automatic = not (recipe.watch.key or recipe.output.key)
        self.key = self._choose_key(recipe)
        self.pairing_key = self._choose_pairing_key()
        """Until the stored rows have the key's columns, they are paired by others."""
        last_level, compared = max(table.level_starts, default=0), set(self.compared)
        self._head = [slot for slot in slots[:last_level] if slot in compared]
        self._tail = (
            [slot for slot in slots[table.row_start :] if slot in compared] if table.row_start else []
        )
        self.has_own_key = not table.row_start or bool(set(self._tail) & set(self.pairing_key))
        """False if the key is only that of the rows' parent."""
        self.keeps_links = self._has_links(recipe) and self._is_weak(self.pairing_key)
        """Whether the rows' links are stored, as they are steadier than the key."""
        self.pairs_by_link = self.keeps_links and (self.is_automatic or self.pairing_key != self.key)
        self.links_hold_cells = bool(table.row_start and recipe.levels[-1].rows)
        """Whether a link is that of a row's parent, so that the row's own cells are hashed with it."""
        self.row_start = table.row_start
        readers = pipeline.readers()
        self.new_readers = {slot: readers[place] for place, slot in enumerate(slots) if place in readers}

    @property
    def key_names(self) -> tuple[str, ...]:
        return tuple(self.names[slot] for slot in self.key)

    @cached_property
    def old_readers(self) -> CellReaders:
        """These read stored text by the stored rows' own separators, as the site may have changed them."""
        slots = [slot for slot in self.new_readers if slot < len(self._before)]
        columns = [
            self.columns[self.slots.index(slot)].but(
                guessed=None, decimal=self._before[slot].decimal, date_order=self._before[slot].date_order
            )
            for slot in slots
        ]
        converter = Converter(columns, self._history.fact("language"))
        converter.survey(self._stored_sample(slots))
        return {slots[place]: read for place, read in converter.readers.items()}

    def hash_rows(
        self, rows: Sequence[StoredCells], addresses: Sequence[str | None], readers: CellReaders
    ) -> list[Hashes]:
        """Return the hashes of each row, given its address."""
        texts: _BySlot = dict(enumerate(zip(*rows, strict=False))) | {ADDRESS: addresses}
        values = texts | {
            slot: [text and canonical_text(readers[slot](text)) for text in texts[slot]]
            for slot in readers.keys() & self.pairing_key
        }

        def select(columns: _BySlot, slots: list[int]) -> Iterable[Sequence[object]]:
            return zip(*(columns[slot] for slot in slots), strict=True) if slots else [()] * len(rows)

        keys = (hash_cells(k) if any(k) and UNKNOWN not in k else 0 for k in select(values, self.pairing_key))
        digests = map(hash_cells, select(texts, self.compared + [ADDRESS] * (ADDRESS in self.pairing_key)))
        heads, tails = (
            map(hash_cells, select(texts, s)) if s else repeat(0) for s in (self._head, self._tail)
        )
        return list(zip(keys, digests, heads, tails, strict=False))

    def hash_link(self, link: bytes | None, tail: int) -> int | None:
        """Return what a row is paired by, given its followed link and the hash of its own level's cells."""
        return hash_cells([link.hex(), tail if self.links_hold_cells else 0]) if link else None

    def find_name_slot(self) -> int | None:
        """Return the slot of the rows' first own column of words, outside the key, that mostly differ."""
        for place, slot in enumerate(self.slots):
            is_text = (self.columns[place].type, self.columns[place].take) == ("text", "text")
            if is_text and place >= self.row_start and slot in self.compared and slot not in self.pairing_key:
                rank = rate_stability(self.columns, self.sample, place, self.language)
                names = [row[place] for row in self.sample if row[place]]
                if rank > Stability.FIGURE and 2 * len(set(names)) > len(self.sample):
                    return slot
        return None

    def rehash_stored_rows(self) -> None:
        """Bring the stored rows' hashes up to date, if they were made from other columns or types."""
        typed = [
            (slot, self.columns[self.slots.index(slot)].type) for slot in self.pairing_key if slot != ADDRESS
        ]
        inputs = repr((self.pairing_key, typed, self.compared, self._head, self._tail))
        db, last = self._history.db, 0
        query = "SELECT id, cells, origin FROM items WHERE id > ? ORDER BY id LIMIT 1000"
        while self._history.fact("hashed") != inputs and (found := db.execute(query, (last,)).fetchall()):
            rows = [unpack_cells(cells, self.width) for _, cells, _ in found]
            addresses = [origin and unpack(origin)[0] for _, _, origin in found]
            hashes = self.hash_rows(rows, addresses, self.old_readers)
            hashed = [(*each, item) for each, (item, _, _) in zip(hashes, found, strict=True)]
            db.executemany("UPDATE items SET key = ?, digest = ?, head = ?, tail = ? WHERE id = ?", hashed)
            last = found[-1][0]
        self._history.set_facts(hashed=inputs)

    def _choose_key(self, recipe: Recipe) -> list[int]:
        """Return the recipe's key, or else the one that was proposed once, so that it does not vary."""
        slot_of = {name: slot for slot, name in self.names.items()}
        files = {column.name for column in self.columns if column.download}
        named = [slot_of[n] for n in recipe.watch.key or recipe.output.key if n in slot_of and n not in files]
        if named:
            return named
        stored = self._history.fact("key")
        if stored and set(stored) <= self.names.keys() and self._is_safe(recipe, stored):
            return list(stored)
        proposed = [slot_of[name] for name in propose_key(recipe, self.sample, self.language, self.columns)]
        every = [slot for slot in self.slots if self.names[slot] not in files]
        return proposed if self._is_safe(recipe, proposed) else every

    def _has_links(self, recipe: Recipe) -> bool:
        """Whether the rows' links stand for the rows: they are followed, or are on the key's own words."""
        if (place := find_name_place(recipe)) is None:
            return recipe.follow is not None
        return [self.names[slot] for slot in self.pairing_key] == [recipe.columns[place].name]

    def _is_weak(self, key: list[int]) -> bool:
        """Whether a key has a column that is neither a link nor a code."""
        places = (self.slots.index(slot) for slot in key if slot != ADDRESS)
        ranks = (rate_stability(self.columns, self.sample, place, self.language) for place in places)
        return any(rank < Stability.LINK for rank in ranks)

    def _is_safe(self, recipe: Recipe, key: list[int]) -> bool:
        """In a table that grows, a key that different rows share would let one overwrite another."""
        if not recipe.output.add_new or ADDRESS in key or self._pipeline.table.row_start:
            return True
        return tells_apart([self.slots.index(slot) for slot in key], self.sample)

    def _choose_pairing_key(self) -> list[int]:
        lacks_address = self._history.one("SELECT EXISTS (SELECT 1 FROM items WHERE origin IS NULL)")
        usable = {*self.compared, *([] if lacks_address else [ADDRESS])}
        for key in (self.key, self._history.fact("key")):
            if key and set(key) <= usable:
                return list(key)
        places = [self.slots.index(slot) for slot in self.compared]
        if not places:
            return []
        rows = [tuple(row[place] for place in places) for row in self.sample]
        chosen = choose_key([self.columns[place] for place in places], rows, self.language)
        return [self.compared[at] for at in chosen]

    def _stored_sample(self, slots: list[int]) -> list[Row]:
        found = self._history.db.execute("SELECT cells FROM items ORDER BY id DESC LIMIT ?", (SAMPLED_ROWS,))
        rows = (unpack_cells(cells, self.width) for (cells,) in found)
        return [tuple(cells[slot] or None for slot in slots) for cells in rows]


def _abridge(text: str | None) -> str | None:
    """Shorten a long text so that it still differs from others. A sample of whole articles would be large."""
    return f"{text[:_LONGEST_SAMPLED]}{hash(text)}" if text and len(text) > _LONGEST_SAMPLED else text
