"""Cutting a stream of rows into batches."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
BATCH = 1000
_ROWS_A_STATEMENT = 200


def batched(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def insert_rows(db: sqlite3.Connection, table: str, rows: Iterable[Sequence[object]]) -> None:
    """Insert many rows with each statement. `executemany` steps, and gives up the GIL, for every row."""
    for batch in batched(rows, _ROWS_A_STATEMENT):
        values = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
        db.execute(f"INSERT INTO {table} VALUES {values}", list(chain.from_iterable(batch)))


def split_rows(rows: Iterable[Item], size: int | None) -> Iterator[Iterator[Item]]:
    """Yield parts of `size` rows, none of them empty. Each must be read to its end before the next."""
    remaining = iter(rows)
    for first in remaining:
        yield chain([first], islice(remaining, size and size - 1))
