"""The exporter's input and result: a table of raw text, and what was saved."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from pagepluck.core.recipe import Column
from pagepluck.core.values import Row


class FailedPage(NamedTuple):
    """The address of a page that failed, and why."""

    address: str
    reason: str


class RowOrigin(NamedTuple):
    """Where and when a row was found."""

    address: str
    page: int
    time: float
    unread: tuple[int, ...] = ()
    """The places of the cells whose page or file was not read. Such a cell is unknown, not empty."""
    link: bytes | None = None
    """A hash of the link that was followed from the row, or to its page; or else of the link on its name."""


def first_unread(row: Sequence[object], unread: Sequence[int]) -> int:
    """Return the first of the `unread` places that has no value, or else the row's length."""
    return min((place for place in unread if row[place] is None), default=len(row))


class RowIdentity(NamedTuple):
    """The ids and keys that identify a table's rows and columns from run to run."""

    row_ids: Sequence[int] = ()
    column_ids: Sequence[str] = ()
    key: tuple[int, ...] = ()
    parent_key: tuple[int, ...] = ()
    """The key of the rows above the lowest, where those go on a sheet of their own."""
    ids_from_key: bool = False
    """The rows are such parents, and their ids are made from their key."""


class Table(NamedTuple):
    """A run's rows of raw text. They are read more than once, and never held in memory together."""

    columns: Sequence[Column]
    rows: Callable[[], Iterator[Row]]
    language: str | None = None
    failures: Sequence[FailedPage] = ()
    origins: Callable[[], Iterator[RowOrigin]] | None = None
    """One for each row, in the same order."""
    folder: Path | None = None
    """What the names of downloaded files are relative to."""
    add_sheets: Callable[[Any], None] | None = None
    """Adds sheets to a `WorkbookDraft`, after those of the rows."""
    appendices: Sequence[tuple[str, "Table"]] = ()
    """Further sheets of a workbook, by name. One with no rows is left out."""
    covers: str | None = None
    """Names the recipe and its output, if every page was read and none failed."""
    complete: bool = True
    """Whether every page that the run was asked for was read."""
    missing_rows: bool = False
    """Whether whole rows may be missing: a page of a list was not read, or the site states more."""
    keeps_missing_rows: bool = False
    """Whether such rows stay even in a job's workbook that holds no work of the user's."""
    started: float | None = None
    """When the run first began, before any resume."""
    level_starts: tuple[int, ...] = ()
    """The place of the first column of each level below the top."""
    row_start: int = 0
    """The place of the first column of the lowest level that has rows, if that is not the top."""
    page_limit: int | None = None
    """The limit on pages, if the run ended at it."""
    identity: RowIdentity | None = None
    change_log: "Table | None" = None
    """Saved beside a file that cannot have further sheets."""

    def count_repeats(self, among: int) -> int:
        """Count how many of the first rows are exactly like an earlier one."""
        rows = Counter(hash(tuple(row)) for row in islice(self.rows(), among) if any(row))
        return rows.total() - len(rows)


class KnownRows(NamedTuple):
    """The rows that a growing table has already."""

    key: tuple[str, ...]
    rows: frozenset[bytes]
    """The `row_key` of each."""
    stops: bool
    """Whether paging may end at them."""
    unchanged: frozenset[bytes] = frozenset()
    """The `row_key` of each over all its level's columns but downloads. Only such a row is not followed."""


def row_key(cells: Sequence[str | None], places: Sequence[int]) -> bytes | None:
    """Return a hash of the cells at these places, or None if they are all empty."""
    chosen = [cells[place] for place in places]
    return blake2b(ascii(chosen).encode(), digest_size=16).digest() if any(chosen) else None


def files_in(column: Column, cell: str) -> list[str]:
    """Return the addresses, or the names, in the cell of a column of downloads."""
    return cell.split(column.join) if column.join else [cell]


class SaveResult(NamedTuple):
    """What a save wrote, and where."""

    rows: int
    target: str
    """The first file, or the database's address without its password."""
    paths: tuple[Path, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences for the summary: what was left out, kept as text or moved."""
    added: int | None = None
    """How many of the rows are new, if the table grows from run to run."""
    merged: bool = False
    """Whether the rows went into a workbook that holds the user's work."""
