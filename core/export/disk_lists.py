"""Lists of rows that stay on disk."""

import marshal
from array import array
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Generic, TypeVar

from pagepluck.core.export.row_pipeline import batched
from pagepluck.core.export.table_types import Table
from pagepluck.core.values import Row

Item = TypeVar("Item")
_BYTES_IN_MEMORY = 2 * 2**20


class Spool(Generic[Item]):
    """Holds built-in values in a temporary file, and 8 bytes for each in memory. Append first, then read."""

    def __init__(self, folder: Path | None = None) -> None:
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115
        self._ends = array("q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

    @property
    def size(self) -> int:
        """How many bytes are stored."""
        return self._ends[-1]

    def append(self, item: Any) -> None:
        self._ends.append(self._ends[-1] + self._file.write(marshal.dumps(item)))

    def __getitem__(self, number: int) -> Item:
        start = self._file.seek(self._ends[number])
        item: Item = marshal.loads(self._file.read(self._ends[number + 1] - start))
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))

    def close(self) -> None:
        self._file.close()


@contextmanager
def spool_rows(table: Table) -> Iterator[Table]:
    """Yield the table with its rows read once, so that further passes do not join the levels again.

    The first rows, which are all of a small table, also stay in memory.
    """
    first: list[list[Row]] = []
    with closing(Spool[list[Row]]()) as spool:
        for batch in batched(map(tuple, table.rows()), 200):
            spool.append(batch)
            if spool.size <= _BYTES_IN_MEMORY:
                first.append(batch)
        later = range(len(first), len(spool))
        yield table._replace(rows=lambda: chain.from_iterable(chain(first, map(spool.__getitem__, later))))
