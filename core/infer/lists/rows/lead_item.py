"""Finds a list's lead item: its first record, shown before it in a box of its own."""

from itertools import islice

from pagepluck.core.document import Element, is_hidden, self_and_ancestors
from pagepluck.core.infer.features.boilerplate_regions import is_advert
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex, usual_traits
from pagepluck.core.infer.features.stable_class_names import MEANINGFUL, name_risk
from pagepluck.core.infer.features.value_types import url_pattern

_LIMITS = {"elements before the list": 80, "rows compared": 200}
_THRESHOLDS = {
    "fewest rows": 4,
    "kinds of a rich row": 4,
    "fewest named fields": 3,
    "share of the named fields": 0.6,
    "times the size": 8,
}


def find_lead_item(index: PageIndex, members: list[Element]) -> Element | None:
    """Return the element just before a list that has a title like its rows', and most of their named fields.

    Its box is named and placed like a sidebar's, so only its content can show what it is.
    """
    if (
        len(members) < _THRESHOLDS["fewest rows"]
        or index.variety(members[0]) < _THRESHOLDS["kinds of a rich row"]
    ):
        return None
    first, start = members[0], index.place[members[0]]
    before = index.elements[max(start - _LIMITS["elements before the list"], 0) : start]
    if (title := next(filter(_is_linked_title, reversed(before)), None)) is None:
        return None
    addresses = [_title_address(row) for row in members[: _LIMITS["rows compared"]]]
    if not all(addresses) or (address := _title_address(title)) in addresses:
        return None
    fields = {t for t in usual_traits(index, members) if t[0] == "." and name_risk(t[1:]) == MEANINGFUL}
    if len(fields) < _THRESHOLDS["fewest named fields"] or url_pattern(address) != url_pattern(addresses[0]):
        return None
    for box in title.iterancestors():
        if index.holds(box, first) or index.weight(box) > _THRESHOLDS["times the size"] * index.weight(first):
            return None
        if len(fields & index.traits(box)) >= _THRESHOLDS["share of the named fields"] * len(fields):
            is_alone = len(index.cousins(box)) == 1 and sum(map(_is_linked_title, box.iter(*HEADINGS))) == 1
            is_record = not (is_advert(box) or any(map(is_hidden, self_and_ancestors(box))))
            return box if is_alone and is_record else None
    return None


def _is_linked_title(element: Element) -> bool:
    return element.tag in HEADINGS and bool(_title_address(element))


def _title_address(element: Element) -> str:
    """Return the address of the link in or around an element's first heading, or nothing."""
    for heading in islice(element.iter(*HEADINGS), 1):
        for link in (*heading.iter("a"), *heading.iterancestors("a")):
            return link.get("href", "")
    return ""
