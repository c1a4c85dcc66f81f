"""What is given to be saved, and what comes of it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pagepluck.core.model.columns import Column
from pagepluck.core.values.convert import Row


class Failure(NamedTuple):
    address: str
    reason: str


class Origin(NamedTuple):
    """Where and when a row was found."""

    address: str
    page: int
    time: float


class Table(NamedTuple):
    """Rows of raw text. They are read more than once, and never held in memory together."""

    columns: Sequence[Column]
    rows: Callable[[], Iterator[Row]]
    language: str | None = None
    failures: Sequence[Failure] = ()
    origins: Callable[[], Iterator[Origin]] | None = None
    """One for each row, in the same order."""
    folder: Path | None = None
    """What the names of downloaded files are relative to."""
    add_sheets: Callable[[Any], None] | None = None
    """Given a workbook's `Book`, after the rows' sheets."""
    appendices: Sequence[tuple[str, "Table"]] = ()
    """Further sheets of a workbook, by name. One with no rows is left out."""


class Saved(NamedTuple):
    rows: int
    target: str
    """The first file, or the database's address without its password."""
    paths: tuple[Path, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences for the summary: what was left out, kept as text or moved."""
