"""The interface that each kind of database implements."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol

from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.values import Cell

DatabaseRow = list[Any]
"""A row in the database's own types, one value for each column."""


class RowUpdate(NamedTuple):
    """New values for a stored row."""

    row: DatabaseRow
    handle: bytes
    unread: tuple[int, ...] = ()
    """The places whose stored values stay."""
    replaces: DatabaseRow | None = None
    """The stored row, if it is not found by the key."""


class DriverError(Exception):
    """A driver's error, in the driver's words."""


class Destination(Protocol):
    """A database table that rows are read from, inserted into and updated in."""

    def check(self) -> None:
        """Sign in and look at the table, changing nothing."""

    def open(self, pipeline: RowPipeline) -> None:
        """Make the table ready for these columns."""

    def read_rows(self) -> Iterator[tuple[DatabaseRow, bytes]]:
        """Yield the stored rows, each with whatever `update` needs to find it."""

    def adapt(self, place: int, cell: Cell) -> Any:
        """Convert a value that is not None to the form in which `read_rows` gives it back."""

    def insert(self, rows: list[DatabaseRow]) -> None: ...

    def update(self, rows: list[RowUpdate]) -> None: ...
