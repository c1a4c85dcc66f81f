"""Caches that last as long as a page does."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, cast
from weakref import WeakKeyDictionary

from pagepluck.core.document.page import Page

T = TypeVar("T")


def cache_per_page(work_out: Callable[[Page], T]) -> Callable[[Page], T]:
    """Cache a function's result for each page. The result must not refer to the page, or neither is freed."""
    known: WeakKeyDictionary[Page, T] = WeakKeyDictionary()

    @wraps(work_out)
    def remembered(page: Page) -> T:
        if page not in known:
            known[page] = work_out(page)
        return known[page]

    return remembered


def get_or_compute(page: Page, question: Hashable, work_out: Callable[[], T]) -> T:
    """A value cached for a page under a key. It must not refer to the page."""
    answers = _answers(page)
    if question not in answers:
        answers[question] = work_out()
    return cast(T, answers[question])


@cache_per_page
def _answers(_page: Page) -> dict[Hashable, object]:
    return {}
