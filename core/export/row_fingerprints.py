"""Hashes of rows, and a counter of them that stays on disk."""

import sqlite3
from collections.abc import Iterable, Sequence
from datetime import datetime, time
from decimal import Decimal
from hashlib import blake2b

from msgspec import msgpack

from pagepluck.core.errors import OutputError
from pagepluck.core.i18n import tr
from pagepluck.core.values import without_zone


class FingerprintCounter:
    """Counts fingerprints in a temporary file, which SQLite removes when it is closed."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute(
            "CREATE TABLE seen (mark BLOB PRIMARY KEY, times INTEGER, payload BLOB) WITHOUT ROWID"
        )

    def add(self, mark: bytes, payload: bytes | None = None) -> int:
        """Count a fingerprint, and return how often it has been added. The first payload is kept."""
        query = (
            "INSERT INTO seen VALUES (?, 1, ?) ON CONFLICT DO UPDATE SET times = times + 1 RETURNING times"
        )
        return int(self._change(query, mark, payload).fetchone()[0])

    def take(self, mark: bytes) -> bool:
        """Count a fingerprint down by one. False if none was left."""
        query = "UPDATE seen SET times = times - 1 WHERE mark = ? AND times > 0"
        return self._change(query, mark).rowcount > 0

    def payload_of(self, mark: bytes) -> bytes | None:
        found = self._db.execute("SELECT payload FROM seen WHERE mark = ?", (mark,)).fetchone()
        return found[0] if found else None

    def close(self) -> None:
        self._db.close()

    def _change(self, query: str, *values: bytes | None) -> sqlite3.Cursor:
        try:
            return self._db.execute(query, values)
        except sqlite3.OperationalError as error:
            raise OutputError(
                tr("The rows cannot be compared: {}. Free some space on the disk.").format(error)
            ) from error


def fingerprint(cells: Iterable[object]) -> bytes:
    """Return a hash that is equal for equal values, in whichever type a database hands them back."""
    return blake2b(ascii([canonical_text(cell) for cell in cells]).encode(), digest_size=16).digest()


def hash_cells(cells: Sequence[object]) -> int:
    """Return a 64-bit hash that is the same in every run."""
    try:
        packed = msgpack.encode(cells)
    except UnicodeEncodeError:
        packed = ascii(list(cells)).encode()
    return int.from_bytes(blake2b(packed, digest_size=8).digest(), signed=True)


def canonical_text(cell: object) -> str | None:
    """Return the one spelling of a value: 9.5 for 9.50, and a date for midnight of that day."""
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, int | float | Decimal) and not isinstance(cell, bool):
        digits = f"{Decimal(str(cell)) or Decimal(0):f}"
        return digits.rstrip("0").rstrip(".") if "." in digits else digits
    if isinstance(cell, datetime):
        moment = without_zone(cell)
        return str(moment.date() if moment.time() == time() else moment)
    return str(cell)
