"""Bringing a run store of an earlier format up to date, one format at a time."""

import re
import sqlite3
import zlib
from base64 import b64decode
from collections.abc import Iterator

from msgspec import MsgspecError, json

from pagepluck.core.errors import AddressError
from pagepluck.core.inputs import StartList

_PACKED_STARTS = re.compile(r"[^#]*#pagepluck-pack=\d+:(.*)")


def _move_starts_to_table(db: sqlite3.Connection) -> None:
    """Format 1 kept every start in the recipe, thousands at a time compressed in an address's fragment."""
    db.execute("CREATE TABLE starts (id INTEGER PRIMARY KEY, block BLOB NOT NULL)")
    for (text,) in db.execute("SELECT value FROM facts WHERE name = 'recipe'").fetchall():
        recipe = json.decode(text)
        starts = StartList.of(address for start in recipe["start"] for address in _unpack(start))
        db.executemany("INSERT INTO starts VALUES (NULL, ?)", zip(starts.blocks))
        facts = {"recipe": json.encode(recipe | {"start": starts.sample}), "unsampled": starts.unsampled}
        db.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", facts.items())


def _unpack(start: str) -> Iterator[str]:
    packed = _PACKED_STARTS.fullmatch(start)
    yield from zlib.decompress(b64decode(packed[1])).decode().split("\n") if packed else (start,)


_STEPS = {1: _move_starts_to_table}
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
