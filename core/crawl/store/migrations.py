"""Bringing a run store of an earlier format up to date, one format at a time."""

import re
import sqlite3
import zlib
from base64 import b64decode
from collections.abc import Iterator

from msgspec import MsgspecError, json, msgpack

from pagepluck.core.errors import AddressError
from pagepluck.core.inputs import StartList

_PACKED_STARTS = re.compile(r"[^#]*#pagepluck-pack=\d+:(.*)")


TABLES_OF_FORMAT_2 = (
    "CREATE TABLE starts (id INTEGER PRIMARY KEY, block BLOB NOT NULL)",
    "CREATE TABLE lists (chain INTEGER PRIMARY KEY, state BLOB NOT NULL)",
    "CREATE TABLE seen_rows (chain INTEGER, key INTEGER, text INTEGER, reading INTEGER, page INTEGER, "
    "place INTEGER, pinned INTEGER, PRIMARY KEY (chain, key, text)) WITHOUT ROWID",
    "CREATE TABLE outlines (request INTEGER PRIMARY KEY, sample INTEGER, provisional INTEGER, outline BLOB)",
    "CREATE INDEX chains ON batches (chain, number)",
    "CREATE INDEX unread ON requests (chain) WHERE state > 1",
)


def _to_format_2(db: sqlite3.Connection) -> None:
    db.execute("DROP INDEX chains")
    for statement in TABLES_OF_FORMAT_2:
        db.execute(statement)
    _move_starts_to_table(db)
    _move_totals_to_lists(db)


def _move_totals_to_lists(db: sqlite3.Connection) -> None:
    """Format 1 kept only a list's stated total, as a fact. A list with rows left out was not checked."""
    query = """
        SELECT chain, value, sum(size), max(number), (SELECT 1 FROM facts WHERE name = 'passed ' || chain)
        FROM batches JOIN facts ON name = 'total ' || chain GROUP BY chain
    """
    for chain, total, rows, pages, passed in db.execute(query).fetchall():
        state = {"rows": rows, "pages": pages, "stated": {"rows": total}, "ending": "cut" if passed else ""}
        db.execute("INSERT INTO lists VALUES (?, ?)", (chain, msgpack.encode(state)))


def _move_starts_to_table(db: sqlite3.Connection) -> None:
    """Format 1 kept every start in the recipe, thousands at a time compressed in an address's fragment."""
    for (text,) in db.execute("SELECT value FROM facts WHERE name = 'recipe'").fetchall():
        recipe = json.decode(text)
        starts = StartList.of(address for start in recipe["start"] for address in _unpack(start))
        db.executemany("INSERT INTO starts VALUES (NULL, ?)", zip(starts.blocks))
        facts = {"recipe": json.encode(recipe | {"start": starts.sample}), "unsampled": starts.unsampled}
        db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", facts.items())


def _unpack(start: str) -> Iterator[str]:
    packed = _PACKED_STARTS.fullmatch(start)
    yield from zlib.decompress(b64decode(packed[1])).decode().split("\n") if packed else (start,)


_STEPS = {1: _to_format_2}
"""By the format that each begins from."""
VERSION = len(_STEPS) + 1


def migrate(db: sqlite3.Connection) -> None:
    """Update the store in one transaction, so that it is changed wholly or not at all."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Another process may have done it while this one waited for the lock.
        for version in range(db.execute("PRAGMA user_version").fetchone()[0], VERSION):
            try:
                _STEPS[version](db)
            except (MsgspecError, ValueError, zlib.error, AddressError) as error:
                raise sqlite3.DatabaseError(str(error)) from error
        db.execute(f"PRAGMA user_version = {VERSION}")
