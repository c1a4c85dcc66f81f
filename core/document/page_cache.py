"""Caches that last as long as a page does."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

from pagepluck.core.document.page import Page

T = TypeVar("T")


def cache_per_page(compute: Callable[[Page], T]) -> Callable[[Page], T]:
    """Cache a function's result for each page. The result must not refer to the page, or neither is freed."""
    known: WeakKeyDictionary[Page, T] = WeakKeyDictionary()

    @wraps(compute)
    def cached(page: Page) -> T:
        if page not in known:
            known[page] = compute(page)
        return known[page]

    return cached


def get_or_compute(page: Page, key: Hashable, compute: Callable[[], T]) -> T:
    """A value cached for a page under a key. It must not refer to the page."""
    values = _values_by_key(page)
    if key not in values:
        values[key] = compute()
    return cast(T, values[key])


@cache_per_page
def _values_by_key(_page: Page) -> dict[Hashable, object]:
    return {}
