"""Remembering what was worked out about a page, for as long as the page lives."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from pagepluck.core.documents.page import Page

T = TypeVar("T")


def per_page(work_out: Callable[[Page], T]) -> Callable[[Page], T]:
    """A decorator. The result must not refer to the page, which would then never be freed."""
    known: WeakKeyDictionary[Page, T] = WeakKeyDictionary()

    @wraps(work_out)
    def remembered(page: Page) -> T:
        if page not in known:
            known[page] = work_out(page)
        return known[page]

    return remembered
