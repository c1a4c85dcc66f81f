"""Entering a check's rows in the history, and finding what changed. The pairing is done on disk."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import json

from pagepluck.core.values import display_text, plain_text
from pagepluck.core.watch.history import GONE, PRESENT, UNCHECKED, Change, JsonCell, WatchHistory, decode_cell
from pagepluck.core.watch.settings import WatchSettings

Values = dict[str, JsonCell]
"""A row by its columns' names. A cell whose page failed is absent, and an empty one is None."""

_CROSSINGS_KEPT = 20
_PAIRING = """
WITH new AS (
    SELECT place, {0}, row_number() OVER (PARTITION BY {0} ORDER BY place) AS nth
    FROM fresh WHERE place NOT IN (SELECT place FROM pairs)
), old AS (
    SELECT id, {0}, row_number() OVER (PARTITION BY {0} ORDER BY state, id) AS nth
    FROM items WHERE id NOT IN (SELECT item FROM pairs) AND {1}
)
INSERT INTO pairs SELECT place, id FROM new JOIN old USING ({0}, nth)
"""


class RowDiff:
    """`types` has the type of each column that is compared."""

    def __init__(self, history: WatchHistory, terms: WatchSettings, types: dict[str, str]) -> None:
        self.counts: Counter[str] = Counter()
        """Rows that are "new", "gone", "changed" or "unchecked", and those that "crossed" a limit."""
        self.crossings: list[Change] = []
        self._history, self._db, self._terms, self._types = history, history.db, terms, types
        self._old_types = history.fact("types", dict[str, str]) or {}
        self.is_first = any(self._old_types.get(name) != types[name] for name in terms.key)
        """There is nothing to compare with: no earlier check, or none that had the key's columns."""
        self.check: int = history.one("SELECT ifnull(max(id), 0) + 1 FROM checks")

    def enter(self, rows: Iterable[Values], *, hides_rows: bool) -> None:
        self._follow_the_key()
        self._pair(rows)
        self._enter_missing(UNCHECKED if hides_rows and not self.is_first else GONE)
        self._enter_fresh()
        self._db.execute("INSERT INTO checks SELECT ?, ?, count(*) FROM fresh", (self.check, time.time()))
        self._history.note(key=self._terms.key, types=self._types)

    def _follow_the_key(self) -> None:
        if self._history.fact("key", tuple[str, ...]) != self._terms.key:
            self._db.create_function("key_of", 1, lambda cells: self._key(json.decode(cells)))
            self._db.execute("UPDATE items SET key = key_of(cells)")

    def _pair(self, rows: Iterable[Values]) -> None:
        """Of rows with the same key, equal ones are paired first. Rows with no key are paired only so."""
        db = self._db
        db.execute("CREATE TEMP TABLE fresh (place INTEGER PRIMARY KEY, key BLOB, cells BLOB)")
        db.execute("CREATE TEMP TABLE pairs (place INTEGER PRIMARY KEY, item INTEGER UNIQUE)")
        db.executemany(
            "INSERT INTO fresh VALUES (NULL, ?, ?)", ((self._key(r), json.encode(r)) for r in rows)
        )
        db.execute(_PAIRING.format("key, cells", f"state < {GONE}"))
        db.execute(_PAIRING.format("key", "length(key)"))

    def _enter_missing(self, state: int) -> None:
        missing = "state < ? AND id NOT IN (SELECT item FROM pairs)"
        for item, cells in self._db.execute(f"SELECT id, cells FROM items WHERE {missing}", (GONE,)):
            old = json.decode(cells)
            self._enter_numbers(item, dict.fromkeys(old))
            if state == UNCHECKED:
                self.counts["unchecked"] += 1
            else:
                self._report([self._whole("gone", old)])
        self._db.execute(f"UPDATE items SET state = ? WHERE {missing}", (state, GONE))

    def _enter_fresh(self) -> None:
        # A table of its own, because `items` changes while these are read.
        self._db.execute(
            "CREATE TEMP TABLE news AS SELECT item, state, fresh.key, items.cells AS old, fresh.cells AS new "
            "FROM fresh LEFT JOIN pairs USING (place) LEFT JOIN items ON id = item "
            f"WHERE item IS NULL OR state != {PRESENT} OR items.cells != fresh.cells ORDER BY place"
        )
        for item, state, key, old, new in self._db.execute("SELECT * FROM news ORDER BY rowid"):
            self._enter_row(item, state, key, json.decode(old or "{}"), json.decode(new))

    def _enter_row(self, item: int | None, state: int | None, key: bytes, old: Values, new: Values) -> None:
        old = {name: old[name] for name in self._types if name in old and self._is_comparable(name)}
        row = key, json.encode(old | new), PRESENT
        item = self._db.execute("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?)", (item, *row)).lastrowid
        unseen = state != PRESENT
        self._enter_numbers(item, {name: new[name] for name in new if unseen or new[name] != old.get(name)})
        self._report(
            [self._whole("new", new)] if state in (None, GONE) else list(self._differences(old, new))
        )

    def _is_comparable(self, name: str) -> bool:
        return self._old_types.get(name) == self._types[name]

    def _enter_numbers(self, item: int | None, values: Values) -> None:
        for name, value in values.items():
            if self._types.get(name) == "number":
                number = json.encode(value) if isinstance(value, list) else None
                self._db.execute("INSERT INTO numbers VALUES (?, ?, ?, ?)", (name, item, self.check, number))

    def _differences(self, old: Values, new: Values) -> Iterator[Change]:
        for name, value in new.items():
            if name in old and _meaning(old[name]) != _meaning(value):
                yield self._change("changed", old | new, name, old[name], value)

    def _whole(self, kind: str, row: Values) -> Change:
        name = self._terms.number
        value = row.get(name) if name else None
        old, new = (None, value) if kind == "new" else (value, None)
        change = self._change(kind, row, name if value else None, old, new)
        cells = (f"{column}: {display_text(decode_cell(cell))[:200]}" for column, cell in row.items() if cell)
        return change._replace(whole_row="; ".join(cells))

    def _change(self, kind: str, row: Values, column: str | None, old: JsonCell, new: JsonCell) -> Change:
        terms = self._terms
        crossing = terms.crossing(decode_cell(old), decode_cell(new)) if column == terms.number else None
        return Change(kind, *label_and_key(row, terms), column, old, new, crossing)

    def _report(self, changes: list[Change]) -> None:
        """One row's changes."""
        if self.is_first or not changes:
            return
        crossings = [change for change in changes if change.crossing]
        self.counts.update({changes[0].kind: 1, "crossed": len(crossings)})
        self.crossings += crossings[: _CROSSINGS_KEPT - len(self.crossings)]
        entries = [(self.check, json.encode(change)) for change in changes]
        self._db.executemany("INSERT INTO changes VALUES (NULL, ?, ?)", entries)

    def _key(self, row: Values) -> bytes:
        parts = [plain_text(decode_cell(row.get(name))) for name in self._terms.key]
        return json.encode(parts) if any(parts) else b""


def label_and_key(row: Values, terms: WatchSettings) -> tuple[str, str]:
    """A row's label and its key, as they are shown."""
    label, *key = (display_text(decode_cell(row.get(name or ""))) for name in (terms.label, *terms.key))
    return label, ", ".join(filter(None, key))


def _meaning(value: JsonCell) -> object:
    """9.5 is 9.50, but £9 is not €9."""
    return (decode_cell(value), "".join(value[1:]).strip()) if isinstance(value, list) else value
