"""Cuts the middle out of a huge page's long lists, so that it can be shown and learned from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import turbohtml

from pagepluck.core.document.html_parser import parse_html
from pagepluck.core.document.page import Page

MOST_TAGS = 80_000
"""A page with more start tags than this is shortened."""


class _Cut(NamedTuple):
    """How much of a long list is kept and cut."""

    first: int
    last: int
    """How many children stay at each end, at least."""
    period: int
    """A multiple of this many go, so that records of several siblings, and stripes, stay in step."""


# The second is for a page that has many lists of a middling length.
_CUTS = (_Cut(500, 20, 840), _Cut(24, 6, 12))
_SOONER = 4
_SHORTEST_HOLDER = 5000
"""An element with fewer characters is not looked into."""


def shorten_lists(page: Page, *, for_learning: bool = False) -> Page:
    """Return a huge HTML page with only the two ends of each long list, and any other as it is.

    A copy that nobody will see is worth shortening sooner: that is `for_learning`.
    """
    limits = (MOST_TAGS // _SOONER if for_learning else MOST_TAGS, MOST_TAGS)
    if _count_tags(page.text) <= limits[0] or page.is_table_file or page.left_out or page.kind != "html":
        return page
    source, left_out = page.source, 0
    for cut, limit in zip(_CUTS, limits, strict=True):
        root = parse_html(source, locations=True).root if _count_tags(source) > limit else None
        gaps = [] if root is None else sorted(_find_gaps(root, len(source), cut))
        edges = [0, *(edge for start, end, _ in gaps for edge in (start, end)), len(source)]
        source = "".join(source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
        left_out += sum(count for *_, count in gaps)
    if not left_out:
        return page
    data = source.encode(page.encoding, "xmlcharrefreplace")
    return page.but(data=data, content_type=f"text/html; charset={page.encoding}", left_out=left_out)


def _count_tags(source: str) -> int:
    return source.count("<") - source.count("</")


def _find_gaps(root: turbohtml.Element, length: int, cut: _Cut) -> Iterator[tuple[int, int, int]]:
    """Yield the start and end in the source of each stretch to cut, and how many siblings it has."""
    waiting = [(root, length)]
    while waiting:
        element, end = waiting.pop()
        children = [child for child in element.children if isinstance(child, turbohtml.Element)]
        count = max(len(children) - cut.first - cut.last, 0) // cut.period * cut.period
        resume = len(children) - cut.last
        gap = [_start_of(children[index]) for index in (resume - count, resume)] if count else [0, 0]
        runs = [(children, end)]
        if 0 < gap[0] < gap[1]:
            yield gap[0], gap[1], count
            runs = [(children[: resume - count], gap[0]), (children[resume:], end)]
        for run, stop in runs:
            spans = zip(run, pairwise([*map(_start_of, run), stop]), strict=True)
            waiting += [(child, after) for child, (start, after) in spans if after - start > _SHORTEST_HOLDER]


def _start_of(element: turbohtml.Element) -> int:
    """Return where an element starts. An implied one, such as `tbody`, starts with its child."""
    each: turbohtml.Element | None = element
    while each is not None and each.source_location is None:
        each = each.select_one("*")
    return 0 if each is None or each.source_location is None else each.source_location[0].start_offset
