"""Scores the elements of a page as records of the same list as a given one."""

from collections.abc import Iterator, Set
from itertools import islice

from pagepluck.core.document import Element, evaluate, is_hidden, parent_or_root
from pagepluck.core.infer.features.boilerplate_regions import is_marked_header, own_cells
from pagepluck.core.infer.features.page_index import UNREAD, PageIndex, dice, usual_traits
from pagepluck.core.infer.features.stable_class_names import GENERATED, name_risk
from pagepluck.core.infer.features.value_types import NUMERIC, value_type
from pagepluck.core.infer.features.weights import SIMILAR_ROW, weigh
from pagepluck.core.infer.lists.rows.ancestor_comparison import AncestryComparer, header_words
from pagepluck.core.infer.lists.rows.lead_item import find_lead_item
from pagepluck.core.infer.lists.rows.outliers import describe_outliers
from pagepluck.core.infer.selectors.xpath_steps import is_naming_attribute

RowScores = dict[Element, float]
"""The evidence that each candidate is a record: above 0 for yes, and the further from 0 the surer."""

CERTAIN_ROW = 9.0
_PLAIN = 5
"""With fewer traits than this, being built alike proves little."""
_MAX_SIBLINGS = 12
_STRIPES = 3
"""How many siblings on each side show whether rows are striped."""
_MAX_USES_OF_A_CLASS = 12
_THRESHOLDS = {
    "least likeness of a sibling": 0.15,
    "least likeness": 0.4,
    "likeness of stripes": 0.9,
    "both without a class": 0.5,
    "times the size": 8,
    "kinds of a record": 3,
    "kinds of a rich row": 4,
    "least content": 0.5,
    "likeness beyond a field": 0.8,
    "one cell against several": 3,
    "other cells, same table": 0.3,
}


def score_similar_rows(
    index: PageIndex, model: Element, value: Element | None = None, among: Set[Element] | None = None
) -> RowScores:
    """Score each element as another row like `model`. Above 0 means that it is one.

    `value` is the clicked element inside `model`. With `among`, no other element is considered.
    """

    def score() -> RowScores:
        return _Judgement(index, model, value, among).scores | {model: CERTAIN_ROW}

    # One click asks several times, and so does each later click in the same list.
    return score() if among is not None else index.recall(("similar rows", model, value), score).copy()


def describe_similar_rows(
    index: PageIndex, model: Element, value: Element | None
) -> dict[Element, dict[str, float]]:
    """Return the signals behind `score_similar_rows`."""
    return _Judgement(index, model, value, None).signals


class _Judgement:
    """The signals and scores of the candidates: first each against the example, then against the list."""

    def __init__(
        self, index: PageIndex, model: Element, value: Element | None, among: Set[Element] | None
    ) -> None:
        comparer, parent = _RowComparer(index, model, value), model.getparent()
        candidates = _candidates(index, model, index.place.keys() if among is None else among)
        traits = {other: index.traits(other) for other in candidates}
        alike = {build: dice(comparer.traits, build) for build in set(traits.values())}
        least, least_beside = _THRESHOLDS["least likeness"], _THRESHOLDS["least likeness of a sibling"]
        self.signals = {
            other: comparer.signals(other)
            for other, build in traits.items()
            if alike[build] > least or (alike[build] > least_beside and other.getparent() is parent)
        }
        self.scores = {other: weigh(SIMILAR_ROW, signals) for other, signals in self.signals.items()}
        # The clicked record may be an unusual one, so the others are also held against what most have.
        weight = SIMILAR_ROW["built alike"]
        usual = usual_traits(
            index, [row for row, score in self.scores.items() if score + weight * alike[traits[row]] > 0]
        )
        alike = {build: max(alike[build], dice(usual, build)) for build in alike}
        for other in self.scores:
            self._add(other, "built alike", alike[traits[other]])
        for other, signals in describe_outliers(index, model, accepted_rows(index, self.scores)).items():
            for name, strength in signals.items():
                self._add(other, name, strength)
        lead = find_lead_item(index, accepted_rows(index, self.scores))
        if lead is not None:
            self.signals[lead], self.scores[lead] = {}, 0
            self._add(lead, "leads the list, with its fields", 1)

    def _add(self, row: Element, name: str, strength: float) -> None:
        self.signals[row][name] = self.signals[row].get(name, 0) + strength
        self.scores[row] += SIMILAR_ROW[name] * strength


def accepted_rows(index: PageIndex, scores: RowScores) -> list[Element]:
    return sorted((element for element in scores if scores[element] > 0), key=index.place.__getitem__)


def _candidates(index: PageIndex, model: Element, among: Set[Element]) -> list[Element]:
    """Return siblings, cousins under the same tags, and whatever shares a class or table headers."""
    classes = index.classes[model]
    found = [
        *parent_or_root(model).iterchildren("*"),
        *index.by_route[index.route[model]],
        *_of_same_class(index, model),
        *_under_same_headers(index, model),
        *_in_like_lists(index, model),
    ]
    inside = index.span(model)
    nested = {*model.iterancestors(), *index.elements[inside.start + 1 : inside.stop]}
    return [
        other
        for other in dict.fromkeys(found)
        if other in among
        and other.tag not in UNREAD
        and (other not in nested or classes & index.classes[other])
    ]


def _of_same_class(index: PageIndex, element: Element) -> Iterator[Element]:
    for name in index.classes[element]:
        yield from index.by_class[str(element.tag), name]


def _under_same_headers(index: PageIndex, model: Element) -> Iterator[Element]:
    if model.tag == "tr" and (headers := header_words(index, model)):
        # Not `iterfind`, which counts all of a row's siblings to learn its position.
        for first in evaluate(".//table/tbody/tr[1]", index.elements[0]):
            if header_words(index, first) == headers:
                yield from (first, *first.itersiblings("tr"))


def _in_like_lists(index: PageIndex, model: Element) -> Iterator[Element]:
    """Yield the items of the lists and tables that share a class with the model's."""
    parent = parent_or_root(model)
    in_table = parent.tag == "tbody"
    for other in dict.fromkeys(_of_same_class(index, parent_or_root(parent) if in_table else parent)):
        yield from other.iterfind("tbody/tr") if in_table else other.iterchildren(str(model.tag))


class _RowComparer:
    """Gives the signals of `SIMILAR_ROW` for other elements against one example row."""

    def __init__(self, index: PageIndex, model: Element, value: Element | None) -> None:
        self.index = index
        self.model = model
        self.traits = index.traits(model)
        self._plain = len(self.traits) < _PLAIN
        self._weight = index.weight(model)
        self._is_hidden = index.cached(is_hidden)
        self._hidden = is_hidden(model)
        siblings = (
            *islice(model.itersiblings("*"), _MAX_SIBLINGS),
            *islice(model.itersiblings("*", preceding=True), _MAX_SIBLINGS),
        )
        self._classes_beside = {name for sibling in siblings for name in index.classes[sibling]}
        self._bare = (
            value is model and not index.classes[model] and value_type(index.text(model)) in ("money", "date")
        )
        self._variety = index.variety(model)
        self._marks = _record_marks(model)
        self._stripe = _other_stripe(index, model)
        self._value = _value_traits(index, model, value)
        self._ancestry = AncestryComparer(index, model, self._plain)

    def signals(self, other: Element) -> dict[str, float]:
        index, model = self.index, self.model
        ours, theirs = index.classes[model], index.classes[other]
        theirs = ours if theirs == self._stripe else theirs
        shared = ours & theirs
        strange = bool(ours or theirs) and not shared
        hidden = self._is_hidden(other)
        has_value = not self._value or not self._value.isdisjoint(index.traits(other))
        weight = index.weight(other)
        ancestry = self._ancestry.signals(other)
        is_rich = (
            bool(self._marks) and min(self._variety, index.variety(other)) >= _THRESHOLDS["kinds of a record"]
        )
        return {
            "any element": 1,
            "same class": dice(ours, theirs) if ours else _THRESHOLDS["both without a class"] * (not theirs),
            "other class": strange,
            "other class, little else to go by": strange and self._plain and model.tag not in ("tr", "li"),
            "another field of a larger record": ours != theirs and self._is_other_field(other),
            "other tag": other.tag != model.tag and not shared,
            "other number of cells": model.tag == other.tag == "tr" and self._cells_differ(other),
            "hidden": hidden and not self._hidden,
            "has the clicked value": has_value,
            "lacks the clicked value": not has_value,
            "very different size": not self._weight / _THRESHOLDS["times the size"]
            <= weight
            <= self._weight * _THRESHOLDS["times the size"],
            "much simpler": self._variety >= _THRESHOLDS["kinds of a rich row"] and index.variety(other) <= 1,
            "empty": weight < _THRESHOLDS["least content"] < self._weight,
            "header or total": is_marked_header(other) != is_marked_header(model) and other.tag == model.tag,
            "only one has the page's heading": not shared
            and (model in index.titled) != (other in index.titled),
            "a bare value of another shape": self._bare and value_type(index.text(other)) not in NUMERIC,
            "a template for scripts": hidden and "{" in index.text(other),
            "the same card in another section": is_rich
            and not self._marks.isdisjoint(_record_marks(other))
            and ancestry.get("other surroundings", 0),
            **ancestry,
        }

    def _is_other_field(self, other: Element) -> bool:
        index, model = self.index, self.model
        ours, theirs = index.classes[model], index.classes[other]
        if (
            not self._plain
            and dice(self.traits, index.traits(other)) > _THRESHOLDS["likeness beyond a field"]
        ):
            return False
        beside = not self._classes_beside.isdisjoint(theirs - ours)
        return (
            beside and _marks_field(index, model, ours - theirs) and _marks_field(index, other, theirs - ours)
        )

    def _cells_differ(self, row: Element) -> float:
        ours, theirs = len(own_cells(self.model)), len(own_cells(row))
        if ours == theirs:
            return 0
        if min(ours, theirs) <= 1:
            return _THRESHOLDS["one cell against several"]
        is_merged = any(cell.get("colspan") for line in (row, self.model) for cell in own_cells(line))
        return (
            _THRESHOLDS["other cells, same table"]
            if is_merged or row.getparent() is self.model.getparent()
            else 1
        )


def _other_stripe(index: PageIndex, row: Element) -> frozenset[str] | None:
    """Return the classes that take turns with a row's own on like siblings, whatever they are called."""
    before = list(islice(row.itersiblings("*", preceding=True), _STRIPES))
    line = [*reversed(before), row, *islice(row.itersiblings("*"), _STRIPES)]
    start = len(before) % 2
    ours, theirs = ({index.classes[each] for each in line[first::2]} for first in (start, 1 - start))
    if len(line) <= _STRIPES + 1 or len(ours) > 1 or len(theirs) > 1 or ours == theirs:
        return None
    builds = (usual_traits(index, line[first::2]) for first in (0, 1))
    is_alike = index.variety(row) > 1 and dice(*builds) > _THRESHOLDS["likeness of stripes"]
    return theirs.pop() if is_alike else None


def _record_marks(element: Element) -> set[object]:
    """Return what says that an element is a record, whatever its classes: `article`, or a name for tests."""
    names: set[object] = {pair for pair in element.items() if is_naming_attribute(pair[0])}
    return names | {"article"} if element.tag == "article" else names


def _marks_field(index: PageIndex, element: Element, classes: frozenset[str]) -> bool:
    """Tell whether one of these classes of an element is used once in each of several parents."""
    for name in classes:
        others = index.by_class[str(element.tag), name][:_MAX_USES_OF_A_CLASS]
        if len(others) > 2 and len({other.getparent() for other in others}) == len(others):
            return True
    return False


def _value_traits(index: PageIndex, model: Element, value: Element | None) -> frozenset[str]:
    if value is None or value is model or not index.holds(model, value):
        return frozenset()
    states = {name for name in index.classes[value] if name_risk(name[1:]) > GENERATED}
    return frozenset(trait for trait in index.own_traits(value) - states if not trait.endswith("'"))
