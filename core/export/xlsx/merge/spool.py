"""A list of rows that stays on disk."""

import marshal
from array import array
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")


class Spool(Generic[Item]):
    """Holds built-in values in a temporary file, and 8 bytes for each in memory. Append first, then read."""

    def __init__(self, folder: Path) -> None:
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115
        self._ends = array("q", [0])

    def __len__(self) -> int:
        return len(self._ends) - 1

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
