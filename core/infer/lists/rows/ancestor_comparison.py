"""Compares the ancestors of two like elements: are they sections of one list, or a list and a sidebar?"""

from functools import lru_cache
from itertools import chain, zip_longest

from pagepluck.core.document import Element, is_hidden, parent_or_root
from pagepluck.core.infer.features.boilerplate_regions import (
    is_aside_title,
    is_boilerplate_region,
    is_marked_header,
    own_cells,
    table_of,
    title_above,
)
from pagepluck.core.infer.features.page_index import PageIndex, dice
from pagepluck.core.infer.features.stable_class_names import LAYOUT, name_risk, stable_id, words_in
from pagepluck.core.infer.features.value_types import url_pattern

_THRESHOLDS = {
    "links elsewhere, in a named list": 0.4,
    "overlap of like headers": 0.6,
    "other tag": 0.6,
    "other id, same opening": 0.1,
    "other id": 0.5,
    "other class": 0.6,
}


class AncestryComparer:
    """Compares others' ancestors with one row's. `plain` says that the row has little inside it."""

    def __init__(self, index: PageIndex, model: Element, plain: bool) -> None:
        self._index = index
        self._model = model
        self._plain = plain
        self._ancestors = list(model.iterancestors())
        self._heights = {model: 0} | {above: height for height, above in enumerate(self._ancestors)}
        self._title = title_above(index, model)
        self._titled_aside = is_aside_title(index, self._title)
        self._address = _first_address(model)
        self._headers = header_words(index, model)
        self._is_boilerplate = index.cached(is_boilerplate_region)
        self._is_hidden = index.cached(is_hidden)
        self._first_address = index.cached(_first_address)
        self._by_parent: dict[Element | None, dict[str, float]] = {model.getparent(): {"sibling": 1}}

    def signals(self, other: Element) -> dict[str, float]:
        """Return the signals of `SIMILAR_ROW` that depend on where an element is."""
        parent = other.getparent()
        if parent not in self._by_parent:
            self._by_parent[parent] = self._compare(other)
        return self._by_parent[parent]

    def _compare(self, other: Element) -> dict[str, float]:
        ours, theirs = self._lines_apart(other)
        if (
            self._is_folded_rest(ours, theirs)
            and self._index.classes[other] == self._index.classes[self._model]
        ):
            return {"sibling": 1}
        distance = self._distance(ours, theirs)
        named = self._share_name(self._model, other) or bool(
            ours and theirs and self._share_name(ours[0], theirs[0])
        )
        title = title_above(self._index, other)
        sections = self._title is not None and title is not None and self._title.tag == title.tag
        ours_aside = self._titled_aside or any(map(self._is_boilerplate, ours))
        theirs_aside = any(map(self._is_boilerplate, theirs)) or is_aside_title(self._index, title)
        headers = self._header_overlap(other)
        little_else = (self._plain or not named) and headers != 1
        links_elsewhere = self._plain and self._first_address(other) != self._address
        return {
            "other surroundings": distance,
            "other surroundings, little else to go by": little_else * distance,
            "in a menu, sidebar or footer": ours_aside != theirs_aside,
            "plain, elsewhere, and links elsewhere": links_elsewhere
            * (_THRESHOLDS["links elsewhere, in a named list"] if named or sections else 1),
            "in a table with other headers": headers is not None
            and headers < _THRESHOLDS["overlap of like headers"],
            "in a list or table of the same class": headers is None and self._in_like_list(other),
            "in a table with the same headers": headers == 1,
            "hidden": any(map(self._is_hidden, theirs)) and not any(map(self._is_hidden, ours)),
        }

    def _is_folded_rest(self, ours: list[Element], theirs: list[Element]) -> bool:
        """Tell whether rows are in a hidden box among the shown ones or after them, as for "Show more"."""
        if not theirs or not self._is_hidden(box := theirs[-1]) or box.tag == "template":
            return False
        if not ours:
            return len(theirs) == 1
        is_alike = len(ours) == 1 and len(theirs) <= 2 and theirs[0].tag == ours[0].tag
        return is_alike and box.getprevious() is ours[0]

    def _lines_apart(self, other: Element) -> tuple[list[Element], list[Element]]:
        """Return the model's ancestors and the other's, below the first that they share."""
        theirs = []
        above = other.getparent()
        while above is not None and above not in self._heights:
            theirs.append(above)
            above = above.getparent()
        return self._ancestors[: 0 if above is None else self._heights[above]], theirs

    def _share_name(self, one: Element, other: Element) -> bool:
        classes = self._index.classes
        return _has_name(classes[one] & classes[other])

    def _distance(self, ours: list[Element], theirs: list[Element]) -> float:
        """Rate from 0 to 1 how much two lines of ancestors differ."""
        distance = 0.0
        for one, other in zip_longest(ours, theirs):
            if (distance := distance + self._difference(one, other)) >= 1:
                return 1.0
        return distance

    def _difference(self, ours: Element | None, theirs: Element | None) -> float:
        if ours is None or theirs is None or ours.tag != theirs.tag:
            return _THRESHOLDS["other tag"]
        one, other = self._index.classes[ours], self._index.classes[theirs]
        if one or other:
            return _class_difference(one, other)
        if stable_id(ours) == stable_id(theirs):
            return 0
        # Sections have ids of their own, but they open alike.
        return (
            _THRESHOLDS["other id, same opening"]
            if len(ours) and len(theirs) and ours[0].tag == theirs[0].tag
            else _THRESHOLDS["other id"]
        )

    def _header_overlap(self, other: Element) -> float | None:
        """Compare the headers over two rows. None unless both are in tables with headers."""
        theirs = header_words(self._index, other) if self._headers and other.tag == "tr" else None
        return dice(self._headers, theirs) if theirs else None

    def _in_like_list(self, other: Element) -> bool:
        ours, theirs = (
            table_of(row) if row.tag == "tr" else parent_or_root(row) for row in (self._model, other)
        )
        classes = self._index.classes
        return (
            ours.tag in ("table", "ul", "ol")
            and classes[ours] == classes[theirs]
            and _has_name(classes[ours])
        )


def header_words(index: PageIndex, row: Element) -> frozenset[str]:
    first = next(table_of(row).iter("tr"), row)
    cells = own_cells(first) if is_marked_header(first) else []
    # A first header often names the section, as on a forum's front page.
    return frozenset(map(index.text, cells[1:]))


@lru_cache(4096)
def _has_name(classes: frozenset[str]) -> bool:
    return any(name_risk(name[1:]) != LAYOUT for name in classes)


@lru_cache(4096)
def _class_difference(one: frozenset[str], other: frozenset[str]) -> float:
    words = (frozenset(word for name in names for word in words_in(name)) for names in (one, other))
    return _THRESHOLDS["other class"] * (1 - max(dice(one, other), dice(*words))) ** 2


def _first_address(element: Element) -> str:
    """Return the pattern of an element's first link, or nothing for a link to another site."""
    link = next(
        chain(element.iter("a"), parent_or_root(element).iter("a") if element.tag == "tr" else ()), None
    )
    shape = "" if link is None else url_pattern(link.get("href", ""))
    return shape if shape.startswith("/") else ""
