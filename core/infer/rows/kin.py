"""The elements of a page that are records of the same list as a given one."""

from collections.abc import Set
from itertools import islice, zip_longest

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.text import is_hidden
from pagepluck.core.documents.xpath import evaluate
from pagepluck.core.infer.rows.intruders import intruders
from pagepluck.core.infer.survey.names import GENERATED, LAYOUT, MEANINGFUL, risk_of, stable_id, words_in
from pagepluck.core.infer.survey.outline import UNREAD, Outline, overlap, usual_traits
from pagepluck.core.infer.survey.regions import (
    cells_of,
    is_aside_title,
    is_margin,
    is_marked_header,
    title_above,
)
from pagepluck.core.infer.survey.shapes import NUMERIC, address_shape, shape_of
from pagepluck.core.infer.survey.signals import KINSHIP, weigh

Kin = dict[Element, float]
"""The evidence that each candidate is a record: above 0 for yes, and the further from 0 the surer."""

SURE = 9.0
_REMEMBERED = 32
_PLAIN = 5
"""With fewer traits than this, being built alike proves little."""


def kin_of(
    outline: Outline, model: Element, value: Element | None = None, among: Set[Element] | None = None
) -> Kin:
    """`value` is the clicked element inside `model`. With `among`, no other element is considered."""
    if among is not None:
        return _weighed(outline, model, value, _candidates(outline, model, among))
    # One click asks several times, and so does each later click in the same list.
    if (kin := outline.kin.get((model, value))) is None:
        if len(outline.kin) >= _REMEMBERED:
            outline.kin.clear()
        candidates = _candidates(outline, model, outline.place.keys())
        kin = outline.kin[model, value] = _weighed(outline, model, value, candidates)
    return kin.copy()


def _weighed(outline: Outline, model: Element, value: Element | None, candidates: list[Element]) -> Kin:
    judge = _Judge(outline, model, value)
    builds = {other: overlap(judge.traits, outline.traits(other)) for other in candidates}
    rest = {
        other: weigh(KINSHIP, judge.signals(other))
        for other, build in builds.items()
        if build > (0.15 if other.getparent() is model.getparent() else 0.4)
    }
    kin = {other: rest[other] + KINSHIP["built alike"] * builds[other] for other in rest}
    # The clicked record may be an unusual one, so the others are also held against what most have.
    usual = usual_traits(outline, [other for other in kin if kin[other] > 0])
    for other in kin:
        kin[other] = rest[other] + KINSHIP["built alike"] * max(
            builds[other], overlap(usual, outline.traits(other))
        )
    for signal, intruder in intruders(outline, model, members_of(outline, kin)):
        kin[intruder] += KINSHIP[signal]
    return kin | {model: SURE}


def members_of(outline: Outline, kin: Kin) -> list[Element]:
    return sorted((element for element in kin if kin[element] > 0), key=outline.place.__getitem__)


def _candidates(outline: Outline, model: Element, among: Set[Element]) -> list[Element]:
    """Siblings, cousins under the same tags, and whatever shares a class or table headers with the model."""
    parent = model.getparent()
    assert parent is not None
    tag = str(model.tag)
    found = [*parent.iterchildren("*"), *outline.by_route[outline.route[model]]]
    for name in outline.classes[model]:
        found += outline.by_class[tag, name]
    if tag == "tr" and (headers := _header_words(outline, model)):
        # Not `iterfind`, which counts all of a row's siblings to learn its position.
        tables = evaluate(".//table/tbody/tr[1]", outline.elements[0])
        found += (
            row
            for first in tables
            if _header_words(outline, first) == headers
            for row in (first, *first.itersiblings("tr"))
        )
    holder = parent.getparent() if parent.tag == "tbody" else parent
    assert holder is not None
    for name in outline.classes[holder]:
        for other in outline.by_class[str(holder.tag), name]:
            found += (
                other.iterfind("tbody/tr") if holder is not parent else other.iterchildren(str(model.tag))
            )
    return [
        other
        for other in dict.fromkeys(found)
        if other in among
        and other.tag not in UNREAD
        and (
            outline.classes[other] & outline.classes[model]
            or other is model
            or not (outline.holds(other, model) or outline.holds(model, other))
        )
    ]


class _Judge:
    def __init__(self, outline: Outline, model: Element, value: Element | None) -> None:
        self.outline = outline
        self.model = model
        self.traits = outline.traits(model)
        self._plain = len(self.traits) < _PLAIN
        self._weight = outline.weight(model)
        self._line = {model, *model.iterancestors()}
        siblings = (
            *islice(model.itersiblings("*"), 12),
            *islice(model.itersiblings("*", preceding=True), 12),
        )
        self._classes_beside = {name for sibling in siblings for name in outline.classes[sibling]}
        self._bare = (
            value is model
            and not outline.classes[model]
            and shape_of(outline.text(model)) in ("money", "date")
        )
        self._variety = outline.variety(outline.span(model))
        self._title = title_above(outline, model)
        self._address = _first_address(model)
        self._value = _value_traits(outline, model, value)
        self._surroundings: dict[Element | None, dict[str, float]] = {model.getparent(): {"sibling": 1}}

    def signals(self, other: Element) -> dict[str, float]:
        outline, model = self.outline, self.model
        ours, theirs = outline.classes[model], outline.classes[other]
        strange = bool(ours or theirs) and not ours & theirs
        has_value = not self._value or not self._value.isdisjoint(outline.traits(other))
        weight = outline.weight(other)
        return {
            "any element": 1,
            "same class": overlap(ours, theirs) if ours else 0.5 * (not theirs),
            "other class": strange,
            "other class, little else to go by": strange and self._plain and model.tag not in ("tr", "li"),
            "another field of a larger record": ours != theirs and self._is_other_field(other),
            "other tag": other.tag != model.tag and not ours & theirs,
            "other number of cells": model.tag == other.tag == "tr" and self._cells_differ(other),
            "hidden": is_hidden(other) and not is_hidden(model),
            "has the clicked value": has_value,
            "lacks the clicked value": not has_value,
            "very different size": not self._weight / 8 <= weight <= self._weight * 8,
            "much simpler": self._variety >= 4 and outline.variety(outline.span(other)) <= 1,
            "empty": weight < 0.5 < self._weight,
            "header or total": other.tag == "tr" and is_marked_header(other) != is_marked_header(model),
            "only one has the page's heading": not ours & theirs
            and (model in outline.titled) != (other in outline.titled),
            "sibling with the same named class": other.getparent() is model.getparent()
            and any(risk_of(name[1:]) == MEANINGFUL for name in ours & theirs),
            "a bare value of another shape": self._bare and shape_of(outline.text(other)) not in NUMERIC,
            "a template for scripts": is_hidden(other) and "{" in outline.text(other),
            **self._around(other),
        }

    def _is_other_field(self, other: Element) -> bool:
        outline, model = self.outline, self.model
        ours, theirs = outline.classes[model], outline.classes[other]
        if not self._plain and overlap(self.traits, outline.traits(other)) > 0.8:
            return False
        beside = not self._classes_beside.isdisjoint(theirs - ours)
        return (
            beside
            and _marks_field(outline, model, ours - theirs)
            and _marks_field(outline, other, theirs - ours)
        )

    def _cells_differ(self, row: Element) -> float:
        ours, theirs = len(cells_of(self.model)), len(cells_of(row))
        if ours == theirs:
            return 0
        if min(ours, theirs) <= 1:
            return 3
        return 0.3 if row.getparent() is self.model.getparent() else 1

    def _around(self, other: Element) -> dict[str, float]:
        parent = other.getparent()
        if parent not in self._surroundings:
            self._surroundings[parent] = self._compare_surroundings(other)
        return self._surroundings[parent]

    def _compare_surroundings(self, other: Element) -> dict[str, float]:
        """The two lines of ancestors are compared up to the one that they share."""
        theirs, ours = [], []
        for shared in other.iterancestors():
            if shared in self._line:
                break
            theirs.append(shared)
        for above in self.model.iterancestors():
            if above is shared or shared is self.model:
                break
            ours.append(above)
        distance = min(1.0, sum(self._difference(*pair) for pair in zip_longest(ours, theirs)))
        classes = self.outline.classes
        pairs = zip([self.model, *ours[:1]], [other, *theirs[:1]], strict=False)
        named = any(risk_of(name[1:]) != LAYOUT for a, b in pairs for name in classes[a] & classes[b])
        ours_title, theirs_title = self._title, title_above(self.outline, other)
        sections = ours_title is not None and theirs_title is not None and ours_title.tag == theirs_title.tag
        aside = [
            any(map(is_margin, line)) or is_aside_title(self.outline, title)
            for line, title in ((ours, ours_title), (theirs, theirs_title))
        ]
        headers = self._header_overlap(other) if other.tag == "tr" else None
        return {
            "other surroundings": distance,
            "other surroundings, little else to go by": (self._plain or not named)
            * distance
            * (headers != 1),
            "in a menu, sidebar or footer": aside[0] != aside[1],
            "plain, elsewhere, and links elsewhere": (self._plain and _first_address(other) != self._address)
            * (0.4 if named or sections else 1),
            "in a table with other headers": headers is not None and headers < 0.6,
            "in a table with the same headers": headers == 1,
            "hidden": any(map(is_hidden, theirs)) and not any(map(is_hidden, ours)),
        }

    def _difference(self, ours: Element | None, theirs: Element | None) -> float:
        if ours is None or theirs is None or ours.tag != theirs.tag:
            return 0.6
        one, other = self.outline.classes[ours], self.outline.classes[theirs]
        if one or other:
            words = (frozenset(word for name in names for word in words_in(name)) for names in (one, other))
            return 0.6 * (1 - max(overlap(one, other), overlap(*words))) ** 2
        if stable_id(ours) == stable_id(theirs):
            return 0
        # Sections have ids of their own, but they open alike.
        return 0.1 if len(ours) and len(theirs) and ours[0].tag == theirs[0].tag else 0.5

    def _header_overlap(self, row: Element) -> float | None:
        ours, theirs = (_header_words(self.outline, each) for each in (self.model, row))
        return overlap(ours, theirs) if ours and theirs else None


def _first_address(element: Element) -> str:
    """The shape of its first link. A list of other sites has no one shape."""
    link = next(element.iter("a"), None)
    shape = "" if link is None else address_shape(link.get("href", ""))
    return shape if shape.startswith("/") else ""


def _marks_field(outline: Outline, element: Element, classes: frozenset[str]) -> bool:
    """Whether one of these classes of an element is used once in each of several parents."""
    for name in classes:
        others = outline.by_class[str(element.tag), name][:12]
        if len(others) > 2 and len({other.getparent() for other in others}) == len(others):
            return True
    return False


def _header_words(outline: Outline, row: Element) -> frozenset[str]:
    table = next(row.iterancestors("table"), row)
    first = next(table.iter("tr"), row)
    cells = cells_of(first) if is_marked_header(first) else []
    # A first header often names the section, as on a forum's front page.
    return frozenset(map(outline.text, cells[1:]))


def _value_traits(outline: Outline, model: Element, value: Element | None) -> frozenset[str]:
    if value is None or value is model or not outline.holds(model, value):
        return frozenset()
    pair, *rest = outline.own_traits(value)
    named = [name for name in rest if name.startswith(".") and risk_of(name[1:]) <= GENERATED]
    return frozenset([pair, *named])
