"""The rows of a table that grows, as they are kept in the data folder from run to run."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count, repeat
from pathlib import Path

from msgspec import msgpack

from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import OutputError
from pagepluck.core.export.metadata import MetadataStore
from pagepluck.core.export.table import RowOrigin, Table, row_key
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import Row

VERSION = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value BLOB) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS rows (
    id INTEGER PRIMARY KEY, place INTEGER, key BLOB, whole INTEGER, filled INTEGER, cells BLOB, origin BLOB
);
CREATE INDEX IF NOT EXISTS keys ON rows (key);
CREATE INDEX IF NOT EXISTS places ON rows (place);
PRAGMA user_version = {VERSION};
COMMIT;
"""
# Rows that a failure left with gaps give way to rows with no more gaps, which take their place in the order.
_MERGE = (
    """CREATE TEMP TABLE taken AS
        SELECT key, (SELECT min(place) FROM rows WHERE key = new.key) AS place FROM new GROUP BY key
        HAVING NOT EXISTS (SELECT 1 FROM rows WHERE key = new.key AND whole)
        AND sum(filled) >= (SELECT total(filled) FROM rows WHERE key = new.key)""",
    "DELETE FROM rows WHERE key IN (SELECT key FROM taken)",
    """INSERT INTO rows SELECT NULL, ifnull(place, new.rowid + :last),
        key, whole, filled, cells, origin FROM new JOIN taken USING (key) ORDER BY new.rowid""",
)


class AppendStore(MetadataStore):
    """A row's cells are in the order in which their columns first came: each column has its slot."""

    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db = db
        self._path = path

    def fit(self, columns: Sequence[Column], key: Sequence[str]) -> tuple[list[Column], list[int]]:
        """Every column that the table has had, and the slots of the given ones."""
        before: list[Column] = self.fact("columns", list[Column]) or []
        every, slots = list(before), _slots(before, columns)
        every += [column for column, slot in zip(columns, slots, strict=True) if slot >= len(before)]
        for column, slot in zip(columns, slots, strict=True):
            every[slot] = column
        for slot in set(range(len(before))) - set(slots):
            every[slot] = before[slot].but(name=free_name(before[slot].name, (c.name for c in columns)))
        key_slots = [slots[place] for place in key_places(columns, key)]
        if before and (unknown := [every[slot].name for slot in key_slots if slot >= len(before)]):
            text = tr(
                "The rows collected for {} have no “{}”, so new rows cannot be told from them. "
                "Judge rows by other columns, or save under another name."
            )
            raise OutputError(text.format(self._path.name, unknown[0]))
        if before and key_slots != self.fact("key"):
            self.db.create_function("row_key", 1, lambda cells: _key(_cells(cells, len(every)), key_slots))
            self.db.execute("UPDATE rows SET key = row_key(cells)")
        self.note(columns=every, key=key_slots)
        return every, slots

    def add(self, table: Table, slots: list[int], key: Sequence[str]) -> int:
        """Gives the number of rows that the table has gained."""
        before, last = self._size(), self.one("SELECT ifnull(max(place), 0) FROM rows")
        self.db.execute(
            "CREATE TEMP TABLE new (key, whole, filled, cells, origin, head, UNIQUE (key, cells))"
        )
        entries = _entries(table, slots, [slots[place] for place in key_places(table.columns, key)])
        self.db.executemany("INSERT OR IGNORE INTO new VALUES (?, ?, ?, ?, ?, ?)", entries)
        for statement in _MERGE:
            self.db.execute(statement, {"last": last})
        return max(0, self._size() - before)

    def whole_keys(self) -> frozenset[bytes]:
        """Those of the rows that no failure left with gaps."""
        return frozenset(
            key for (key,) in self.db.execute("SELECT key FROM rows GROUP BY key HAVING min(whole)")
        )

    def doubts(self) -> Iterator[str]:
        """Rows of one record share a key by right, but they agree in the columns that come before it."""
        if self.db.execute("SELECT 1 FROM new GROUP BY key HAVING count(DISTINCT head) > 1").fetchone():
            yield tr(
                "Some different rows are the same in the columns that new rows are judged by, so a later run "
                "may take a new row for an old one. Choose more columns under “Add new rows”."
            )

    def rows(self, order: list[int]) -> Iterator[Row]:
        for (stored,) in self.db.execute("SELECT cells FROM rows ORDER BY place, id"):
            cells = _cells(stored, len(order))
            yield tuple(cells[slot] for slot in order)

    def origins(self) -> Iterator[RowOrigin]:
        found = self.db.execute("SELECT origin FROM rows ORDER BY place, id")
        return (RowOrigin(*msgpack.decode(origin)) for (origin,) in found)

    def _size(self) -> int:
        return int(self.one("SELECT count(*) FROM rows"))


def _slots(before: list[Column], columns: Sequence[Column]) -> list[int]:
    """A column is known again by its name or, if it was renamed, by where its value is."""
    named = {column.name: slot for slot, column in enumerate(before)}
    names = {column.name for column in columns}
    left = {_source(column): slot for slot, column in enumerate(before) if column.name not in names}
    free = count(len(before))
    found = (named[c.name] if c.name in named else left.pop(_source(c), None) for c in columns)
    return [next(free) if slot is None else slot for slot in found]


def _source(column: Column) -> object:
    return column.xpath, column.take, column.regex, column.cell, column.group, column.input


def key_places(columns: Sequence[Column], key: Sequence[str]) -> list[int]:
    """A download's cell is an address until the file has come, so it cannot tell rows apart."""
    usable = [place for place, column in enumerate(columns) if not column.download]
    return [place for place in usable if columns[place].name in key] or usable


def _entries(table: Table, slots: list[int], key: list[int]) -> Iterator[tuple[object, ...]]:
    files = [place for place, column in enumerate(table.columns) if column.download]
    head = range(max(map(slots.index, key), default=0))
    origins = table.origins() if table.origins else repeat(RowOrigin("", 1, 0))
    for row, origin in zip(table.rows(), origins, strict=False):
        cells: list[str | None] = [None] * (max(slots) + 1)
        for slot, cell in zip(slots, row, strict=True):
            cells[slot] = cell
        unfetched = sum((row[place] or "").count("://") for place in files)
        whole = table.covers is not None or not (unfetched or None in row)
        # Files that are still to come count for less than one gap together.
        filled = len(row) - row.count(None) - unfetched / (unfetched + 1)
        yield (
            _key(cells, key),
            whole,
            filled,
            msgpack.encode(cells),
            msgpack.encode(origin),
            row_key(row, head),
        )


def _key(cells: Sequence[str | None], key: list[int]) -> bytes:
    return row_key(cells, key) or row_key(cells, [n for n, cell in enumerate(cells) if cell]) or b""


def _cells(stored: bytes, width: int) -> list[str | None]:
    cells: list[str | None] = msgpack.decode(stored)
    return cells + [None] * (width - len(cells))


@contextmanager
def open_append_store(path: Path) -> Iterator[AppendStore]:
    """One at a time, and all its changes or none."""
    name = hashlib.sha256(bytes(path.resolve())).hexdigest()[:20]
    store = data_folder() / "tables" / f"{name}.sqlite"
    try:
        store.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with closing(sqlite3.connect(store, timeout=600)) as db, db:
            if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise OutputError(tr("{} was grown by a newer PagePluck. Update to add to it.").format(path))
            db.executescript(_SCHEMA)
            db.execute("BEGIN IMMEDIATE")
            yield AppendStore(db, path)
    except (sqlite3.Error, OSError) as error:
        text = tr(
            "The rows collected for {} cannot be used: {}. They are kept in {}. If the disk is full, "
            "free some space; otherwise save under another name."
        )
        raise OutputError(text.format(path.name, error, store)) from error
