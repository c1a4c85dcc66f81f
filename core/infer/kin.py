"""The elements of a page that are records of the same list as a given one."""

from collections import Counter
from itertools import islice, pairwise, zip_longest

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.text import is_hidden
from pagepluck.core.infer.outline import UNREAD, Outline, overlap
from pagepluck.core.infer.regions import cells_of, frames_list, is_advert, is_margin, is_marked_header
from pagepluck.core.infer.shapes import address_shape
from pagepluck.core.infer.signals import KINSHIP, weigh
from pagepluck.core.infer.steps import GENERATED, risk_of, stable_id

Kin = dict[Element, float]
"""The evidence that each candidate is a record: above 0 for yes, and the further from 0 the surer."""

SURE = 9.0
_PLAIN = 5
"""With fewer traits than this, being built alike proves little."""


def kin_of(outline: Outline, model: Element, value: Element | None = None) -> Kin:
    """`value` is the clicked element inside `model`."""
    judge = _Judge(outline, model, value)
    builds = {other: overlap(judge.traits, outline.traits(other)) for other in _candidates(outline, model)}
    rest = {other: weigh(KINSHIP, judge.signals(other)) for other, build in builds.items() if build > 0.15}
    kin = {other: rest[other] + KINSHIP["built alike"] * builds[other] for other in rest}
    # The clicked record may be an unusual one, so the others are also held against what most have.
    usual = usual_traits(outline, [other for other in kin if kin[other] > 0])
    for other in kin:
        kin[other] = rest[other] + KINSHIP["built alike"] * max(
            builds[other], overlap(usual, outline.traits(other))
        )
    _mark_intruders(outline, model, kin)
    return kin | {model: SURE}


def members_of(outline: Outline, kin: Kin) -> list[Element]:
    return sorted((element for element in kin if kin[element] > 0), key=outline.place.__getitem__)


def by_parent(elements: list[Element]) -> list[list[Element]]:
    groups: dict[Element | None, list[Element]] = {}
    for element in elements:
        groups.setdefault(element.getparent(), []).append(element)
    return list(groups.values())


def spread(elements: list[Element], most: int) -> list[Element]:
    """At most so many, from all along the list."""
    return elements[:: -(-len(elements) // most) or 1]


def _candidates(outline: Outline, model: Element) -> list[Element]:
    """Siblings, cousins under the same tags, and elements anywhere with a class of the model or its parent."""
    parent = model.getparent()
    assert parent is not None
    tag = str(model.tag)
    found = [*parent.iterchildren("*"), *outline.by_route[outline.route[model]]]
    for name in outline.classes[model]:
        found += outline.by_class[tag, name]
    holder = parent.getparent() if parent.tag == "tbody" else parent
    assert holder is not None
    for name in outline.classes[holder]:
        for other in outline.by_class[str(holder.tag), name]:
            found += other.iterfind("tbody/tr") if holder is not parent else other.iterchildren(model.tag)
    return [
        other
        for other in dict.fromkeys(found)
        if other.tag not in UNREAD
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
            "other tag": other.tag != model.tag,
            "other number of cells": model.tag == other.tag == "tr" and self._cells_differ(other),
            "hidden": is_hidden(other) and not is_hidden(model),
            "has the clicked value": has_value,
            "lacks the clicked value": not has_value,
            "very different size": not self._weight / 8 <= weight <= self._weight * 8,
            "empty": weight < 0.5 < self._weight,
            "header or total": other.tag == "tr" and is_marked_header(other) != is_marked_header(model),
            "plain, elsewhere, and links elsewhere": self._plain
            and other.getparent() is not model.getparent()
            and _first_address(other) != self._address,
            "only one has the page's heading": ("h1'" in self.traits) != ("h1'" in outline.traits(other)),
            **self._around(other),
        }

    def _is_other_field(self, other: Element) -> bool:
        outline, model = self.outline, self.model
        ours, theirs = outline.classes[model], outline.classes[other]
        if not self._plain and overlap(self.traits, outline.traits(other)) > 0.8:
            return False
        return _marks_field(outline, model, ours - theirs) and _marks_field(outline, other, theirs - ours)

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
        named = any(
            classes[a] & classes[b]
            for a, b in zip([self.model, *ours[:1]], [other, *theirs[:1]], strict=False)
        )
        headers = self._header_overlap(other) if other.tag == "tr" else None
        return {
            "other surroundings": distance,
            "other surroundings, little else to go by": (self._plain or not named)
            * distance
            * (headers != 1),
            "in a menu, sidebar or footer": any(map(is_margin, theirs)) != any(map(is_margin, ours)),
            "in a table with other headers": headers is not None and headers < 0.6,
            "in a table with the same headers": headers == 1,
            "hidden": any(map(is_hidden, theirs)) and not any(map(is_hidden, ours)),
        }

    def _difference(self, ours: Element | None, theirs: Element | None) -> float:
        if ours is None or theirs is None or ours.tag != theirs.tag:
            return 0.6
        one, other = self.outline.classes[ours], self.outline.classes[theirs]
        if one or other:
            return 0.6 * (1 - overlap(one, other)) ** 2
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


def usual_traits(outline: Outline, members: list[Element]) -> frozenset[str]:
    sample = spread(members, 40)
    counts = Counter(trait for member in sample for trait in outline.traits(member))
    return frozenset(trait for trait, count in counts.items() if 2 * count > len(sample))


def _linking_elsewhere(outline: Outline, members: list[Element]) -> list[Element]:
    """Those with no class to vouch for them, and with links unlike nearly all the others'."""
    if len(members) < 8 or outline.classes[members[len(members) // 2]]:
        return []
    shapes = {m: {address_shape(link.get("href", "")) for link in islice(m.iter("a"), 6)} for m in members}
    usual = Counter(shape for each in shapes.values() for shape in each).most_common(1)
    if not usual or usual[0][1] < 0.85 * len(members):
        return []
    return [member for member in members if shapes[member] and usual[0][0] not in shapes[member]]


def _false_nesting(outline: Outline, model: Element, members: list[Element]) -> set[Element]:
    """Replies nest inside comments, each with values of its own. Of other nested pairs, one is no record."""
    found = set()
    for outer, inner in pairwise(members):
        if outline.holds(outer, inner):
            before = outline.elements[outline.place[outer] + 1 : outline.place[inner]][:50]
            own = frozenset(trait for element in before for trait in outline.own_traits(element))
            if overlap(own, outline.traits(inner)) < 0.5:
                found.add(outer if outline.route[inner] == outline.route[model] else inner)
    return found


def _mark_intruders(outline: Outline, model: Element, kin: Kin) -> None:
    members = members_of(outline, kin)
    if not is_advert(model):
        adverts = [member for member in members if is_advert(member)]
        if 2 * len(adverts) <= len(members):
            for advert in adverts:
                kin[advert] += KINSHIP["advert"]
    for member in _linking_elsewhere(outline, members):
        kin[member] += KINSHIP["links to another kind of page"]
    for wrapper in _false_nesting(outline, model, members):
        kin[wrapper] += KINSHIP["wraps a record, or is a part of one"]
    for group in by_parent(members):
        for edge, others in ((group[0], group[1:6]), (group[-1], group[-6:-1])):
            if frames_list(outline, edge, others):
                kin[edge] += KINSHIP["header or total"]
