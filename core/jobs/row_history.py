"""A job's history, in SQLite: each row's raw text as last seen, and the listed changes and numbers."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, Literal

from msgspec import json, msgpack

from pagepluck.core.export import RowOrigin
from pagepluck.core.jobs.change_types import Change
from pagepluck.core.jobs.job_files import newer_job_error
from pagepluck.core.recipe import Column, Split
from pagepluck.core.sqlite_file import SqliteFile
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import Row

VERSION = 2
PRESENT, UNCHECKED, GONE = range(3)
UNKNOWN: Literal[0] = 0
"""In place of a cell that was never read, which is not the same as an empty one."""
StoredCells = list[str | Literal[0] | None]
"""A row's cells by slot. A column keeps its first slot, whatever becomes of its name and place."""

# In `items`, `key`, `digest`, `head` and `tail` come from `RowLayout.hash_rows`. A `whole` row has no
# unread cell. A `kept` row is in the table that grows. `numbers` has each number when it differed.
_SCHEMA = f"""
CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB) WITHOUT ROWID;
CREATE TABLE items (
    id INTEGER PRIMARY KEY, key INTEGER, digest INTEGER, head INTEGER, tail INTEGER,
    cells BLOB NOT NULL, origin BLOB, whole INTEGER NOT NULL, kept INTEGER NOT NULL, state INTEGER NOT NULL
);
CREATE TABLE checks (id INTEGER PRIMARY KEY, time REAL NOT NULL, rows INTEGER NOT NULL);
CREATE TABLE changes (id INTEGER PRIMARY KEY, check_id INTEGER NOT NULL, change BLOB NOT NULL);
CREATE INDEX by_check ON changes (check_id);
CREATE TABLE numbers (
    name TEXT, item INTEGER, check_id INTEGER, value BLOB, PRIMARY KEY (name, item, check_id)
) WITHOUT ROWID;
CREATE TABLE list_pages (url TEXT PRIMARY KEY) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
"""
# Each row's link, as a hash. A history of this format may lack the table.
_LINKS = "CREATE TABLE IF NOT EXISTS links (item INTEGER PRIMARY KEY, link INTEGER NOT NULL)"
_UNTYPED = {"name": "", "type": "text", "guessed": None, "decimal": None, "date_order": None, "since": None}
_decode_change = json.Decoder(Change).decode


class JobHistory(SqliteFile):
    """The SQLite file with a job's rows, changes and numbers.

    Only a revision's own copy is ever changed, so it needs no journal.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(sqlite3.connect(path), VERSION, newer_job_error(path.parent.parent))

    def _prepare(self, version: int) -> None:
        self.db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        if not version:
            self.db.executescript(_SCHEMA)

    def make_link_table(self) -> None:
        self.db.execute(_LINKS)

    def fact(self, name: str, kind: Any = Any) -> Any:
        """Return a named value, or None."""
        found = self.db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
        return found and json.decode(found[0], type=kind)

    def set_facts(self, **facts: object) -> None:
        encoded = [(name, json.encode(value)) for name, value in facts.items()]
        self.db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", encoded)

    @property
    def columns(self) -> list[Column]:
        """Every column that the job has had, by slot."""
        return self.fact("columns", list[Column]) or []

    @property
    def has_rows(self) -> bool:
        return bool(self.one("SELECT EXISTS (SELECT 1 FROM items)"))

    @property
    def has_kept_rows(self) -> bool:
        return bool(self.one("SELECT EXISTS (SELECT 1 FROM items WHERE kept)"))

    def find_slots(self, columns: Sequence[Column]) -> list[int]:
        """Return each column's slot. It is known by its name or, if renamed, by where its value is."""
        before = self.columns
        named, names = {column.name: slot for slot, column in enumerate(before)}, {c.name for c in columns}
        left = {_source(column): slot for slot, column in enumerate(before) if column.name not in names}
        left.pop(_source(Column("")), None)  # Such columns, from labels or the user's list, have only a name.
        free = count(len(before))
        found = (named[c.name] if c.name in named else left.pop(_source(c), None) for c in columns)
        return [next(free) if slot is None else slot for slot in found]

    def columns_differ(self, columns: Sequence[Column], slots: Sequence[int]) -> bool:
        """Whether a column is new, or takes its text in another way, so that stored rows are out of date."""
        before, had = self.columns, self.fact("slots") or ()
        pairs = zip(slots, columns, strict=True)
        return any(
            slot not in had or before[slot].but(**_UNTYPED) != column.but(**_UNTYPED)
            for slot, column in pairs
        )

    def store_columns(self, columns: Sequence[Column], slots: Sequence[int]) -> None:
        before, now = self.columns, dict(zip(slots, columns, strict=True))
        names = [column.name for column in columns]
        every = [
            now.get(slot) or before[slot].but(name=free_name(before[slot].name, names))
            for slot in range(max(len(before), max(slots) + 1))
        ]
        renamed = [
            (new.name, old.name) for old, new in zip(before, every, strict=False) if old.name != new.name
        ]
        self.db.executemany("UPDATE OR REPLACE numbers SET name = ? WHERE name = ?", renamed)
        self.set_facts(columns=every, slots=slots)

    def clear_rows(self) -> None:
        """Forget the rows, which were another table's. No id of theirs is used again."""
        for table in ("items", "numbers"):
            self.db.execute(f"DELETE FROM {table}")
        self.db.execute("DELETE FROM facts WHERE name IN ('columns', 'slots', 'key', 'parent_key', 'hashed')")
        self.set_facts(epoch=(self.fact("epoch") or 0) + 1)

    def kept_rows(self, slots: Sequence[int]) -> Iterator[Row]:
        width = max(slots) + 1
        for (packed,) in self.db.execute("SELECT cells FROM items WHERE kept ORDER BY id"):
            cells = unpack_cells(packed, width)
            yield tuple([cells[slot] or None for slot in slots])

    def kept_origins(self) -> Iterator[RowOrigin]:
        for (origin,) in self.db.execute("SELECT origin FROM items WHERE kept ORDER BY id"):
            yield RowOrigin(*unpack(origin)[:3]) if origin else RowOrigin("", 1, self.fact("began"))

    def gave_rows(self, pages: set[str]) -> bool:
        """Whether any of these list pages had rows when it was last read."""
        return any(self.one("SELECT count(*) FROM list_pages WHERE url = ?", url) for url in pages)

    def store_pages(self, filled: set[str], blank: set[str]) -> None:
        self.db.executemany("DELETE FROM list_pages WHERE url = ?", ((url,) for url in blank))
        self.db.executemany("INSERT OR IGNORE INTO list_pages VALUES (?)", ((url,) for url in filled))

    def changes(self, first: int, last: int, most: int) -> Iterator[tuple[float, Change]]:
        """Yield the changes of some checks, each with its time. The newest check comes first."""
        query = (
            "SELECT time, change FROM changes JOIN checks ON checks.id = check_id "
            "WHERE check_id BETWEEN ? AND ? ORDER BY check_id DESC, changes.id LIMIT ?"
        )
        return ((time, _decode_change(data)) for time, data in self.db.execute(query, (first, last, most)))


pack, unpack = msgpack.encode, msgpack.decode


def unpack_cells(packed: bytes, width: int) -> StoredCells:
    cells: StoredCells = unpack(packed)
    return cells if len(cells) >= width else cells + [UNKNOWN] * (width - len(cells))


def _source(column: Column) -> Column:
    """Return what a column reads, without its name and without how it is cleaned or typed."""
    pieces = tuple(step for step in column.cleanup if isinstance(step, Split))
    return column.but(**_UNTYPED, cleanup=pieces, otherwise=(), download=False)
