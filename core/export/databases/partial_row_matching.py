"""Matching, without a key, a row whose detail page or file was not read with the whole row."""

import pickle
from datetime import datetime

from pagepluck.core.export.databases.database_interface import DatabaseRow, RowUpdate
from pagepluck.core.export.row_fingerprints import FingerprintCounter, canonical_text, fingerprint
from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.export.table_types import first_unread


class PartialRows:
    """An index of stored rows by their leading cells: those of the levels down to each one."""

    def __init__(self, pipeline: RowPipeline, counter: FingerprintCounter) -> None:
        table, extra = pipeline.table, pipeline.options.extra
        self._counter, self._width = counter, len(table.columns)
        self._files = [place for place, column in enumerate(table.columns) if column.download]
        self._ends = [*table.level_starts, *([self._width] if self._files else [])]
        self._expects_gaps = not table.complete
        self._count = 0
        # With "Collected at", each run has rows of its own.
        self._time = self._width + extra.index("time") if "time" in extra else None
        self._started = str(datetime.fromtimestamp(int(table.started or 1e9)))

    def add(self, row: DatabaseRow, handle: bytes) -> None:
        """Index a stored row."""
        if not self._ends or (self._time and (canonical_text(row[self._time]) or "") < self._started):
            return
        for end in self._ends if self._expects_gaps else ():
            self._counter.add(self._mark(b"any", row, end))
        if (end_of_values := self._find_gap(row)) is not None:
            mark = self._mark(b"partial", row, end_of_values)
            self._counter.add(b"%s %d" % (mark, self._counter.add(mark)), pickle.dumps((row, handle)))
            self._count += 1

    def take_fuller(self, row: DatabaseRow, unread: tuple[int, ...]) -> bool:
        """Whether a stored row, not yet taken, agrees with all the cells of this one that were read."""
        return self._counter.take(self._mark(b"any", row, min(self._width, first_unread(row, unread))))

    def take_partial(self, row: DatabaseRow) -> RowUpdate | None:
        """Return the update of a stored row that this one completes, if there is one."""
        for end in reversed(self._ends) if self._count else ():
            mark = self._mark(b"partial", row, end)
            while self._counter.take(mark):
                packed = self._counter.payload_of(b"%s %d" % (mark, self._counter.add(mark + b" taken")))
                stored, handle = pickle.loads(packed or b"")
                # An equal row of this run may have claimed it.
                if self._counter.take(fingerprint(stored)):
                    return RowUpdate(row, handle, replaces=stored)
        return None

    def _find_gap(self, row: DatabaseRow) -> int | None:
        """Return where the values of a row end that may be partial. None for one that is whole."""
        for end in self._ends:
            if end < self._width and all(cell is None for cell in row[end : self._width]):
                return end
        return self._width if any("://" in str(row[place]) for place in self._files) else None

    def _mark(self, kind: bytes, row: DatabaseRow, end: int) -> bytes:
        return kind + fingerprint(cell for place, cell in enumerate(row[:end]) if place not in self._files)
