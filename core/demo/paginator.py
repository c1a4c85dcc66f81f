"""Cutting a list into pages."""

from collections.abc import Sequence
from math import ceil
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Paginator(Generic[Item]):
    """A list cut into pages, numbered from 1. An empty list has one page."""

    def __init__(self, items: Sequence[Item], size: int) -> None:
        self._items, self._size = items, size
        self.last = max(ceil(len(items) / size), 1)

    def __contains__(self, page: int) -> bool:
        return 1 <= page <= self.last

    def __getitem__(self, page: int) -> Sequence[Item]:
        """Return a page's items, or none past either end."""
        return self._items[(page - 1) * self._size : page * self._size] if page in self else ()
