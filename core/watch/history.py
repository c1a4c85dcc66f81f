"""A watch's history: the rows as last seen, every change, and each number whenever it differed.

Nothing lasts until `commit`, which comes after the output is saved. So a change is never lost unreported.
"""

from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from msgspec import json

from pagepluck.core.export import MetadataStore
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import connect
from pagepluck.core.values import Amount, Cell, amount, display_text, plain_text

JsonCell = str | list[str] | None
"""A cell as JSON: a number is its digits and the signs around it, and a date is text."""

PRESENT, UNCHECKED, GONE = range(3)
_SCHEMA = """
CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB) WITHOUT ROWID;
CREATE TABLE checks (id INTEGER PRIMARY KEY, time REAL NOT NULL, rows INTEGER NOT NULL);
CREATE TABLE items (id INTEGER PRIMARY KEY, key BLOB NOT NULL, cells BLOB NOT NULL, state INTEGER NOT NULL);
CREATE TABLE changes (id INTEGER PRIMARY KEY, check_id INTEGER NOT NULL, change BLOB NOT NULL);
CREATE INDEX by_check ON changes (check_id);
CREATE TABLE numbers (
    name TEXT, item INTEGER, check_id INTEGER, value BLOB, PRIMARY KEY (name, item, check_id)
) WITHOUT ROWID;
CREATE TABLE list_pages (url TEXT PRIMARY KEY) WITHOUT ROWID;
"""


class Change(NamedTuple):
    kind: str
    """One of "new", "gone" and "changed"."""
    label: str
    key: str
    column: str | None
    old: JsonCell
    new: JsonCell
    crossing: str | None = None
    whole_row: str | None = None

    def __str__(self) -> str:
        old, new = (display_text(decode_cell(value))[:80] or tr("nothing") for value in (self.old, self.new))
        text = {
            "new": tr("{0} is new"),
            "gone": tr("{0} is gone"),
            "changed": tr("{0}: {1} went from {2} to {3}"),
        }[self.kind]
        if self.kind == "new" and self.new:
            text = tr("{0} is new at {3}")
        said = text.format((self.label or self.key)[:80], self.column, old, new)
        return tr("{}, {}").format(said, self.limit_crossed) if self.crossing else said

    @property
    def limit_crossed(self) -> str | None:
        """`crossing` in the user's language."""
        side, _, limit = (self.crossing or "").partition(" ")
        return {"below": tr("below {}"), "above": tr("above {}")}[side].format(limit) if side else None


class WatchHistory(MetadataStore):
    def __init__(self, folder: Path) -> None:
        self.db = connect(folder / "history.sqlite", _SCHEMA)

    def close(self) -> None:
        self.db.close()

    def commit(self) -> None:
        self.db.commit()

    def gave_rows(self, pages: set[str]) -> bool:
        """Whether any of these list pages had rows when it was last read."""
        return any(self.one("SELECT count(*) FROM list_pages WHERE url = ?", url) for url in pages)

    def note_pages(self, filled: set[str], blank: set[str]) -> None:
        self.db.executemany("DELETE FROM list_pages WHERE url = ?", ((url,) for url in blank))
        self.db.executemany("INSERT OR IGNORE INTO list_pages VALUES (?)", ((url,) for url in filled))

    def changes(self, first: int, last: int, most: int) -> Iterator[tuple[float, Change]]:
        """Those of some checks, each with its time. The newest check comes first."""
        query = (
            "SELECT time, change FROM changes JOIN checks ON checks.id = check_id "
            "WHERE check_id BETWEEN ? AND ? ORDER BY check_id DESC, changes.id LIMIT ?"
        )
        return ((time, _decode_change(data)) for time, data in self.db.execute(query, (first, last, most)))


def encode_cell(cell: Cell) -> JsonCell:
    if isinstance(cell, Decimal):
        return [plain_text(cell), cell.before, cell.after] if isinstance(cell, Amount) else [plain_text(cell)]
    return plain_text(cell) or None


def decode_cell(value: JsonCell) -> Cell:
    if isinstance(value, list):
        return amount(*value) if len(value) > 1 else Decimal(value[0])
    return value


_decode_change = json.Decoder(Change).decode
