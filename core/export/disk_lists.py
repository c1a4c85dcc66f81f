"""Lists of rows that stay on disk."""

import marshal
from array import array
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from itertools import chain, starmap
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Generic, TypeVar

from pagepluck.core.export.batching import batched
from pagepluck.core.export.table_types import RowOrigin, Table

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
    """Yield the table with its rows and origins read once, so that no later pass joins the levels again."""
    with closing(Spool[list[Any]]()) as row_spool, closing(Spool[list[Any]]()) as origin_spool:
        table = table._replace(rows=_read_once(table.rows, row_spool))
        if table.origins:
            origins = _read_once(table.origins, origin_spool)
            table = table._replace(origins=lambda: starmap(RowOrigin, origins()))
        yield table


def _read_once(read: Callable[[], Iterator[Any]], spool: Spool[list[Any]]) -> Callable[[], Iterator[Any]]:
    """Return a reader of the same tuples that spools them all on first use. The first also stay in memory."""

    @cache
    def fill() -> list[list[Any]]:
        first = []
        for batch in batched(map(tuple, read()), 200):
            spool.append(batch)
            if spool.size <= _BYTES_IN_MEMORY:
                first.append(batch)
        return first

    return lambda: chain.from_iterable(chain(fill(), map(spool.__getitem__, range(len(fill()), len(spool)))))
