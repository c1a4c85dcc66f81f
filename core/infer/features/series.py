"""Finds a series: like siblings that are several values of one field, such as a post's tags."""

import re
from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import Element, is_element
from pagepluck.core.infer.features.value_types import url_pattern

_BETWEEN_ITEMS = ",;·•|/&、，"
HAS_WORDS = f"translate(normalize-space(),'{_BETWEEN_ITEMS} ','') and normalize-space()!='and'"
"""An XPath test that what stands between two items fails."""
_SEPARATOR = re.compile(rf"[\s{_BETWEEN_ITEMS}]*(?:(?:and|und|et|y|e|en|и)\s+)?")
_TAG_CLASS = re.compile(r"\s*(?:\S*[-_])?(?:tag|chip|pill|genre|keyword|topic)(?:\s|$)", re.IGNORECASE)
_MOST_ITEMS = 50


def series_around(item: Element) -> list[Element]:
    """Return an element and the like ones on each side of it, up to any words between them."""
    if item.tag in ("td", "th") or not (item.tag in ("a", "li") or item.get("class")):
        return [item]
    before, after = (list(islice(_like_neighbours(item, way), _MOST_ITEMS)) for way in (True, False))
    return [*reversed(before), item, *after]


def ends_series(element: Element) -> bool:
    """Tell whether words follow an element, such as the label of the next field."""
    return not _SEPARATOR.fullmatch(element.tail or "")


def is_separator(element: Element) -> bool:
    """Tell whether an element is only a sign between two items."""
    return is_element(element) and not len(element) and (element.text or "").strip() in tuple(_BETWEEN_ITEMS)


def is_tag(element: Element) -> bool:
    """Tell whether an element's first class calls it a tag."""
    return _TAG_CLASS.match(element.get("class", "")) is not None


def _like_neighbours(item: Element, preceding: bool) -> Iterator[Element]:
    last = item
    for other in item.itersiblings(preceding=preceding):
        if ends_series(other if preceding else last):
            return
        last = other
        if is_element(other) and _are_alike(item, other):
            yield other
        elif is_element(other) and not is_separator(other):
            return


def _are_alike(one: Element, other: Element) -> bool:
    """Tell whether two elements have one first class, or else one tag, and any links of one kind."""
    names = [each.get("class", "").split()[:1] for each in (one, other)]
    addresses = {url_pattern(address) for each in (one, other) if (address := each.get("href"))}
    return names[0] == names[1] and bool(names[0] or one.tag == other.tag) and len(addresses) < 2
