"""The elements of a page that are records of the same list as a given one."""

from collections.abc import Iterator, Set
from itertools import islice

from pagepluck.core.document import Element, evaluate, is_hidden, parent_or_root
from pagepluck.core.infer.features.class_names import GENERATED, MEANINGFUL, name_risk
from pagepluck.core.infer.features.page_index import UNREAD, PageIndex, dice, usual_traits
from pagepluck.core.infer.features.regions import cells_of, is_marked_header
from pagepluck.core.infer.features.value_types import NUMERIC, value_type
from pagepluck.core.infer.features.weights import SIMILAR_ROW, weigh
from pagepluck.core.infer.lists.rows.ancestry import AncestryComparer, header_words
from pagepluck.core.infer.lists.rows.outliers import find_outliers

RowScores = dict[Element, float]
"""The evidence that each candidate is a record: above 0 for yes, and the further from 0 the surer."""

CERTAIN_ROW = 9.0
_REMEMBERED = 32
_PLAIN = 5
"""With fewer traits than this, being built alike proves little."""


def score_similar_rows(
    outline: PageIndex, model: Element, value: Element | None = None, among: Set[Element] | None = None
) -> RowScores:
    """`value` is the clicked element inside `model`. With `among`, no other element is considered."""
    if among is not None:
        return _score_candidates(outline, model, value, _candidates(outline, model, among))
    # One click asks several times, and so does each later click in the same list.
    if (kin := outline.kin.get((model, value))) is None:
        if len(outline.kin) >= _REMEMBERED:
            outline.kin.clear()
        candidates = _candidates(outline, model, outline.place.keys())
        kin = outline.kin[model, value] = _score_candidates(outline, model, value, candidates)
    return kin.copy()


def _score_candidates(
    outline: PageIndex, model: Element, value: Element | None, candidates: list[Element]
) -> RowScores:
    judge = _RowComparer(outline, model, value)
    traits = {other: outline.traits(other) for other in candidates}
    alike = {build: dice(judge.traits, build) for build in set(traits.values())}
    parent = model.getparent()
    rest = {
        other: weigh(SIMILAR_ROW, judge.signals(other))
        for other in candidates
        if alike[traits[other]] > (0.15 if other.getparent() is parent else 0.4)
    }

    def evidence(other: Element) -> float:
        return rest[other] + SIMILAR_ROW["built alike"] * alike[traits[other]]

    # The clicked record may be an unusual one, so the others are also held against what most have.
    usual = usual_traits(outline, [other for other in rest if evidence(other) > 0])
    alike |= {build: max(alike[build], dice(usual, build)) for build in alike}
    kin = {other: evidence(other) for other in rest}
    for signal, intruder in find_outliers(outline, model, accepted_rows(outline, kin)):
        kin[intruder] += SIMILAR_ROW[signal]
    return kin | {model: CERTAIN_ROW}


def accepted_rows(outline: PageIndex, kin: RowScores) -> list[Element]:
    return sorted((element for element in kin if kin[element] > 0), key=outline.place.__getitem__)


def _candidates(outline: PageIndex, model: Element, among: Set[Element]) -> list[Element]:
    """Siblings, cousins under the same tags, and whatever shares a class or table headers with the model."""
    classes = outline.classes[model]
    found = [
        *parent_or_root(model).iterchildren("*"),
        *outline.by_route[outline.route[model]],
        *_of_same_class(outline, model),
        *_under_same_headers(outline, model),
        *_in_like_lists(outline, model),
    ]
    inside = outline.span(model)
    nested = {*model.iterancestors(), *outline.elements[inside.start + 1 : inside.stop]}
    return [
        other
        for other in dict.fromkeys(found)
        if other in among
        and other.tag not in UNREAD
        and (other not in nested or classes & outline.classes[other])
    ]


def _of_same_class(outline: PageIndex, element: Element) -> Iterator[Element]:
    for name in outline.classes[element]:
        yield from outline.by_class[str(element.tag), name]


def _under_same_headers(outline: PageIndex, model: Element) -> Iterator[Element]:
    if model.tag == "tr" and (headers := header_words(outline, model)):
        # Not `iterfind`, which counts all of a row's siblings to learn its position.
        for first in evaluate(".//table/tbody/tr[1]", outline.elements[0]):
            if header_words(outline, first) == headers:
                yield from (first, *first.itersiblings("tr"))


def _in_like_lists(outline: PageIndex, model: Element) -> Iterator[Element]:
    """The items of the lists and tables that share a class with the model's."""
    parent = parent_or_root(model)
    in_table = parent.tag == "tbody"
    for other in _of_same_class(outline, parent_or_root(parent) if in_table else parent):
        yield from other.iterfind("tbody/tr") if in_table else other.iterchildren(str(model.tag))


class _RowComparer:
    """Holds other elements against the model."""

    def __init__(self, outline: PageIndex, model: Element, value: Element | None) -> None:
        self.outline = outline
        self.model = model
        self.traits = outline.traits(model)
        self._plain = len(self.traits) < _PLAIN
        self._weight = outline.weight(model)
        self._hidden = is_hidden(model)
        siblings = (
            *islice(model.itersiblings("*"), 12),
            *islice(model.itersiblings("*", preceding=True), 12),
        )
        self._classes_beside = {name for sibling in siblings for name in outline.classes[sibling]}
        self._bare = (
            value is model
            and not outline.classes[model]
            and value_type(outline.text(model)) in ("money", "date")
        )
        self._variety = outline.variety(model)
        self._value = _value_traits(outline, model, value)
        self._surroundings = AncestryComparer(outline, model, self._plain)

    def signals(self, other: Element) -> dict[str, float]:
        outline, model = self.outline, self.model
        ours, theirs = outline.classes[model], outline.classes[other]
        shared = ours & theirs
        strange = bool(ours or theirs) and not shared
        hidden = is_hidden(other)
        has_value = not self._value or not self._value.isdisjoint(outline.traits(other))
        weight = outline.weight(other)
        return {
            "any element": 1,
            "same class": dice(ours, theirs) if ours else 0.5 * (not theirs),
            "other class": strange,
            "other class, little else to go by": strange and self._plain and model.tag not in ("tr", "li"),
            "another field of a larger record": ours != theirs and self._is_other_field(other),
            "other tag": other.tag != model.tag and not shared,
            "other number of cells": model.tag == other.tag == "tr" and self._cells_differ(other),
            "hidden": hidden and not self._hidden,
            "has the clicked value": has_value,
            "lacks the clicked value": not has_value,
            "very different size": not self._weight / 8 <= weight <= self._weight * 8,
            "much simpler": self._variety >= 4 and outline.variety(other) <= 1,
            "empty": weight < 0.5 < self._weight,
            "header or total": other.tag == "tr" and is_marked_header(other) != is_marked_header(model),
            "only one has the page's heading": not shared
            and (model in outline.titled) != (other in outline.titled),
            "sibling with the same named class": other.getparent() is model.getparent()
            and any(name_risk(name[1:]) == MEANINGFUL for name in shared),
            "a bare value of another shape": self._bare and value_type(outline.text(other)) not in NUMERIC,
            "a template for scripts": hidden and "{" in outline.text(other),
            **self._surroundings.signals(other),
        }

    def _is_other_field(self, other: Element) -> bool:
        outline, model = self.outline, self.model
        ours, theirs = outline.classes[model], outline.classes[other]
        if not self._plain and dice(self.traits, outline.traits(other)) > 0.8:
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


def _marks_field(outline: PageIndex, element: Element, classes: frozenset[str]) -> bool:
    """Whether one of these classes of an element is used once in each of several parents."""
    for name in classes:
        others = outline.by_class[str(element.tag), name][:12]
        if len(others) > 2 and len({other.getparent() for other in others}) == len(others):
            return True
    return False


def _value_traits(outline: PageIndex, model: Element, value: Element | None) -> frozenset[str]:
    if value is None or value is model or not outline.holds(model, value):
        return frozenset()
    states = {name for name in outline.classes[value] if name_risk(name[1:]) > GENERATED}
    return frozenset(trait for trait in outline.own_traits(value) - states if not trait.endswith("'"))
