"""Cutting a stream of rows into batches."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
BATCH = 1000


def batched(items: Iterable[Item], size: int = BATCH) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def split_rows(rows: Iterable[Item], size: int | None) -> Iterator[Iterator[Item]]:
    """Yield parts of `size` rows, none of them empty. Each must be read to its end before the next."""
    remaining = iter(rows)
    for first in remaining:
        yield chain([first], islice(remaining, size and size - 1))
