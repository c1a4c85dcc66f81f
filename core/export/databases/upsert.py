"""Upserting rows into a database. What is there is read first, so that saving twice adds nothing."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from importlib import import_module
from typing import Any

from pagepluck.core.document import fix_surrogates
from pagepluck.core.errors import OutputError
from pagepluck.core.export.batching import batched
from pagepluck.core.export.databases.database_interface import (
    DatabaseRow,
    Destination,
    DriverError,
    RowUpdate,
)
from pagepluck.core.export.databases.partial_row_matching import PartialRows
from pagepluck.core.export.file_or_database import Target, path_of, public_name, scheme_of
from pagepluck.core.export.row_fingerprints import FingerprintCounter, fingerprint
from pagepluck.core.export.row_pipeline import OutputRow, RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Output
from pagepluck.core.values import Cell


def check_database(output: Target, options: Output) -> None:
    # To look into an SQLite file would create it.
    if scheme_of(output) or path_of(output).exists():
        with _connect(output, options) as destination:
            destination.check()


def save_to_database(pipeline: RowPipeline, output: Target) -> None:
    if next(pipeline.batches(), None) is None:
        return
    with _connect(output, pipeline.options) as destination, closing(FingerprintCounter()) as counter:
        destination.open(pipeline)
        upsert = _Upsert(destination, pipeline, counter)
        for batch in batched(pipeline.output_rows()):
            upsert.write(batch)
        pipeline.remarks[tr("Other rows, which were in the table before and stay")] = upsert.unmatched


class _Upsert:
    """Matches each row with a stored one: an equal row, the row with its key, or its partial form."""

    def __init__(self, destination: Destination, pipeline: RowPipeline, counter: FingerprintCounter) -> None:
        self._destination = destination
        self._pipeline = pipeline
        self._counter = counter
        self._partial_rows = PartialRows(pipeline, counter)
        self.unmatched = 0
        for row, handle in destination.read_rows():
            self.unmatched += 1
            counter.add(fingerprint(row))
            self._partial_rows.add(row, handle)
            if key := self._key(row):
                counter.add(b"stored" + key, handle)

    def write(self, batch: list[OutputRow]) -> None:
        new, changed, remarks = [], [], self._pipeline.remarks
        for _, cells, unread in batch:
            row = [self._adapt(place, cell) for place, cell in enumerate(cells)]
            key = None if unread and set(unread) & set(self._pipeline.key) else self._key(row)
            if key and self._counter.add(b"written" + key) > 1:
                remarks[tr("Rows left out because an earlier row has the same key")] += 1
            elif not self.unmatched:
                new.append(row)
            elif self._is_stored(row, unread, key):
                remarks[tr("Rows that the database already had")] += 1
                self.unmatched -= 1
            elif update := self._find_update(row, unread, key):
                remarks[tr("Rows updated")] += 1
                self.unmatched -= 1
                changed.append(update)
            else:
                new.append(row)
        if changed:
            self._destination.update(changed)
        if new:
            self._destination.insert(new)

    def _is_stored(self, row: DatabaseRow, unread: tuple[int, ...], key: bytes | None) -> bool:
        """Count a stored row as taken, so that a row which the site shows twice is stored twice."""
        if unread and not key:
            return self._partial_rows.take_fuller(row, unread)
        return self._counter.take(fingerprint(row))

    def _find_update(self, row: DatabaseRow, unread: tuple[int, ...], key: bytes | None) -> RowUpdate | None:
        if key and (handle := self._counter.payload_of(b"stored" + key)) is not None:
            return RowUpdate(row, handle, unread)
        return self._partial_rows.take_partial(row)

    def _adapt(self, place: int, cell: Cell) -> Any:
        if cell is None:
            return None
        return self._destination.adapt(place, fix_surrogates(cell) if isinstance(cell, str) else cell)

    def _key(self, row: DatabaseRow) -> bytes | None:
        values = [row[place] for place in self._pipeline.key]
        return fingerprint(values) if any(value is not None for value in values) else None


@contextmanager
def _connect(output: Target, options: Output) -> Iterator[Destination]:
    try:
        with _destination(output, options) as destination:
            yield destination
    except DriverError as error:
        cause = str(error).strip().partition("\n")[0].rpartition(" failed: ")[2].rstrip(".")[:300]
        # The driver's error is not chained: its frames and arguments may hold the password.
        raise OutputError(
            tr("Rows cannot be saved to {}: {}. {}").format(
                public_name(output), cause, _advice(cause, output)
            )
        ) from None


def _advice(cause: str, output: Target) -> str:
    cause = cause.lower()
    if not scheme_of(output):
        return tr(
            "Close any program that has the file open and check the disk's space, or choose another name."
        )
    if any(word in cause for word in ("auth", "password", "denied")):
        return tr("Check the user name, the password and what that user may do.")
    if any(word in cause for word in ("refused", "timeout", "timed out", "resolve", "can't connect")):
        return tr("Check that the server is running, and its name and port.")
    return tr("Check the database's name and the table, or choose another table.")


def _destination(output: Target, options: Output) -> AbstractContextManager[Destination]:
    if not scheme_of(output):
        from pagepluck.core.export.databases.sql import sqlite_table

        return sqlite_table(path_of(output), options.table)

    from pagepluck.core.export.databases import database_url as addresses

    address = addresses.parse_database_address(str(output))
    addresses.require_driver(address.kind)
    module = import_module(f"{__package__}.{address.kind.module}")
    connect: Callable[..., AbstractContextManager[Destination]] = module.connect
    return connect(address, addresses.password_for(str(output)), address.table or options.table)
