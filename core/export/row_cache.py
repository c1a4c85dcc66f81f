"""A disk cache of a table's rows, from which the window reads, sorts and filters a few at a time."""

import marshal
import sqlite3
import threading
import weakref
from array import array
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import date, datetime, time
from decimal import Decimal
from typing import NamedTuple

from pagepluck.core.document import fix_surrogates
from pagepluck.core.errors import OutputError
from pagepluck.core.export.batching import batched, insert_rows
from pagepluck.core.export.table_types import Table
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column
from pagepluck.core.values import Cell, Cells, Converter, Row, without_zone

# Small, since a thread that works through them holds up the window for the length of one.
_BATCH = 200
_SORTED_LETTERS = 200


class SortFilter(NamedTuple):
    """The text filter and sort order of the rows that are shown."""

    words: str = ""
    """Only rows that hold this are shown."""
    within: int | None = None
    """The column to look for the words in; None for any."""
    sort: int | None = None
    descending: bool = False


class RowCache:
    """Holds rows in a temporary SQLite file, numbered from 0 as they are added. It is thread-safe.

    Many rows go in, and come out, in one step. sqlite3 lets go of the interpreter at each step, and beside a
    busy thread the window would wait to get it back for every row.
    """

    def __init__(self, columns: Sequence[Column] = (), language: str | None = None) -> None:
        self.columns = columns
        self.count = 0
        self.filled = [0] * len(columns)
        self._converter = Converter(columns, language)
        self._lock = threading.Lock()
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.execute("CREATE TABLE rows (number INTEGER PRIMARY KEY, cells BLOB)")
        weakref.finalize(self, self._db.close)

    def add(self, rows: Sequence[Row]) -> None:
        self._converter.survey(rows)
        try:
            with self._lock:
                packed = enumerate((marshal.dumps(tuple(row)) for row in rows), self.count)
                insert_rows(self._db, "rows", packed)
        except sqlite3.OperationalError as error:
            raise OutputError(
                tr("The rows cannot be shown: {}. Free some space on the disk.").format(error)
            ) from error
        for place, texts in enumerate(zip(*rows, strict=True)):
            self.filled[place] += len(texts) - texts.count(None)
        self.count += len(rows)

    def cells(self, numbers: Sequence[int]) -> list[Cells]:
        rows = [row for some in batched(numbers, _BATCH) for row in self._rows(some)]
        return self._converter.convert(rows)

    def _rows(self, numbers: list[int]) -> list[Row]:
        places = ", ".join("?" * len(numbers))
        query = f"SELECT group_concat(number || ' ' || hex(cells)) FROM rows WHERE number IN ({places})"
        with self._lock:
            [(found,)] = self._db.execute(query, numbers)
        packed = dict(entry.split(" ") for entry in found.split(","))
        return [marshal.loads(bytes.fromhex(packed[str(number)])) for number in numbers]

    def select(self, how: SortFilter, cancel: threading.Event) -> Sequence[int]:
        """Return the numbers of the rows to show, in order: numbers, then text, then empty cells."""
        found = self._filter(how, cancel)
        if how.sort is None:
            return array("l", (number for number, _ in found))
        place, read = how.sort, self._converter.readers.get(how.sort)
        cells = ((number, read(text) if (text := row[place]) and read else text) for number, row in found)
        # SQLite sorts on disk, and lets the window's thread run meanwhile, which list.sort does not.
        with closing(sqlite3.connect("")) as db:
            db.execute("CREATE TABLE keys (number INTEGER PRIMARY KEY, key)")
            insert_rows(db, "keys", ((number, _sort_key(cell)) for number, cell in cells))
            way = "DESC" if how.descending else "ASC"
            order = db.execute(
                f"SELECT number FROM keys ORDER BY key IS NULL, typeof(key) = 'text', key {way}, number"
            )
            return array("l", (number for (number,) in order))

    def _filter(self, how: SortFilter, cancel: threading.Event) -> Iterator[tuple[int, Row]]:
        words = how.words.casefold()
        for start in range(0, self.count, _BATCH):
            if cancel.is_set():
                return
            with self._lock:
                query = "SELECT number, cells FROM rows WHERE number >= ? LIMIT ?"
                packed = self._db.execute(query, (start, _BATCH)).fetchall()
            for number, cells in packed:
                row = marshal.loads(cells)
                texts = row if how.within is None else (row[how.within],)
                if not words or words in "\0".join(filter(None, texts)).casefold():
                    yield number, row


def fill_cache(cache: RowCache, table: Table, cancel: threading.Event) -> None:
    for rows in batched(table.rows(), _BATCH):
        if cancel.is_set():
            return
        cache.add(rows)


def _sort_key(cell: Cell) -> float | str | None:
    if isinstance(cell, Decimal):
        return float(cell)
    if isinstance(cell, date):
        moment = without_zone(cell) if isinstance(cell, datetime) else datetime.combine(cell, time())
        return (moment - datetime.min).total_seconds()
    return cell and fix_surrogates(cell[:_SORTED_LETTERS]).casefold()
