"""The exact time that an element carries behind words such as "last week"."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import islice

from pagepluck.core.document import Element, Page, tidy, visible_text
from pagepluck.core.recipe import Column
from pagepluck.core.values import DateParser, may_stand_for_date

_FOR_MACHINES = "datetime"
_FOR_TOOLTIPS = ("title", "data-original-title", "data-bs-title", "data-tooltip", "aria-label")
_STAMPS = ("data-timestamp", "data-time", "data-utime", "data-date", "data-datetime")
_ATTRIBUTES = frozenset((_FOR_MACHINES, *_FOR_TOOLTIPS, *_STAMPS))
_EPOCH = re.compile(r"(1\d{9}|[6-9]\d{8})(?:\d{3})?")
_TIME_AGO = re.compile(r"^time |time-?ago|relative-?(?:time|date)|from-?now", re.IGNORECASE)
"""Markup that makes its words a time, in whatever language."""
_DATES = Column("", type="date")
_LONGEST = 100


def exact_time(page: Page, element: Element, text: str) -> str:
    """The exact time in the attributes of an element or its wrappers, or else `text`.

    A `text` that is a whole date itself is kept.
    """
    carriers = [each for each in _nearby(element) if not _ATTRIBUTES.isdisjoint(each.keys())]
    if not carriers or len(text) > _LONGEST or _is_date(text, page):
        return text
    # A tooltip over other words may be another date, such as that of an edit.
    is_relative = may_stand_for_date(text, page.language) or any(
        _TIME_AGO.search(f"{carrier.tag!s} {carrier.get('class', '')}") and visible_text(carrier) == text
        for carrier in carriers
    )
    names = (_FOR_MACHINES, *_STAMPS, *_FOR_TOOLTIPS) if is_relative else (_FOR_MACHINES,)
    for name in names:
        for carrier in carriers:
            value = _as_date_text(carrier.get(name, ""))
            if value and _is_date(value, page) and _stands_for(carrier, element, text, is_relative):
                return value
    return text


def _nearby(element: Element) -> Iterator[Element]:
    yield from islice(element.iter("*"), 8)
    yield from islice(element.iterancestors(), 2)


def _stands_for(carrier: Element, element: Element, text: str, is_relative: bool) -> bool:
    """Whether the carrier's time is all that the element says."""
    if carrier is element or is_relative:
        return True
    return carrier in element.iterancestors() or visible_text(carrier) == text


def _as_date_text(value: str) -> str:
    if epoch := _EPOCH.fullmatch(value := tidy(value)):
        return datetime.fromtimestamp(int(epoch[1]), UTC).isoformat()
    return value


def _is_date(text: str, page: Page) -> bool:
    """Whether a text is a date with one meaning, whatever the rest of its column holds."""
    parser = DateParser(_DATES, page.language)
    parser.survey([text])
    return not isinstance(parser.read(text), str)
