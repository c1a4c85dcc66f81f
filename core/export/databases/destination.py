"""What each kind of database provides."""

from collections.abc import Iterator
from typing import Any, Protocol

from pagepluck.core.export.pipeline import RowPipeline
from pagepluck.core.values import Cell

DatabaseRow = list[Any]
"""A row in the database's own types, one value for each column."""


class DriverError(Exception):
    """A driver's error, in the driver's words."""


class Destination(Protocol):
    def check(self) -> None:
        """Sign in and look at the table, changing nothing."""

    def open(self, prepared: RowPipeline) -> None:
        """Make the table ready for these columns."""

    def stored(self) -> Iterator[tuple[DatabaseRow, bytes]]:
        """The rows that are there, each with whatever `update` needs to find it."""

    def storable(self, place: int, cell: Cell) -> Any:
        """A value that is not None, as `stored` will give it back."""

    def insert(self, rows: list[DatabaseRow]) -> None: ...

    def update(self, rows: list[tuple[DatabaseRow, bytes]]) -> None: ...
