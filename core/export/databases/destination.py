"""What each kind of database provides."""

from collections.abc import Iterator
from typing import Any, Protocol

from pagepluck.core.export.prepared import Prepared
from pagepluck.core.values.cells import Cell

Stored = list[Any]
"""A row in the database's own types, one value for each column."""


class Refused(Exception):
    """A driver's error, in the driver's words."""


class Destination(Protocol):
    def check(self) -> None:
        """Sign in and look at the table, changing nothing."""

    def open(self, prepared: Prepared) -> None:
        """Make the table ready for these columns."""

    def stored(self) -> Iterator[tuple[Stored, bytes]]:
        """The rows that are there, each with whatever `update` needs to find it."""

    def storable(self, place: int, cell: Cell) -> Any:
        """A value that is not None, as `stored` will give it back."""

    def insert(self, rows: list[Stored]) -> None: ...

    def update(self, rows: list[tuple[Stored, bytes]]) -> None: ...
