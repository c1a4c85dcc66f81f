"""Rates a node of another row as the same field as a clicked one."""

from collections.abc import Sequence
from functools import cached_property, partial

from pagepluck.core.document import Element, Leaf, Node, holder
from pagepluck.core.extract import Record, link_holder
from pagepluck.core.infer.features.node_features import FeatureCache, Markup, NodeFeatures
from pagepluck.core.infer.features.page_index import dice
from pagepluck.core.infer.features.value_types import NUMERIC
from pagepluck.core.infer.features.weights import SAME_FIELD, weigh

WRONG = -1.0
# How much is read.
_LIMITS = {"examples with rivals": 3, "elements": 40, "rivals": 8}
_THRESHOLDS = {
    "least rating of a stand-in": 0.3,
    "gain on the best score": 1.4,
    "rating of the same markup": 0.5,
    "margin of a rival": 0.5,
    "doubtful rating": 0.25,
    "no classes above": 0.5,
    "other label in telling markup": 0.3,
}


class FieldMatcher:
    """Rates nodes from `WRONG` to 1 as the value of the column that some examples show."""

    def __init__(
        self, cache: FeatureCache, examples: Sequence[tuple[Record, Node]], take: str, many: bool
    ) -> None:
        self.cache = cache
        self.take = take
        self._examples = [cache.of(*example) for example in examples]
        self._first = examples[0]
        self._best = [_field_score(features, features) for features in self._examples]
        self._rivals = [
            features
            for record, node in examples[: _LIMITS["examples with rivals"]]
            for features in self._rivals_of(record, node, many)
        ]
        self._stand_ins: dict[Record, Node | None] = {}
        self._rated: dict[tuple[Element, Node], float] = {}

    def rate(self, record: Record, node: Node) -> float:
        key = record.element, node
        if key not in self._rated:
            self._rated[key] = self._rate(record, node)
        return self._rated[key]

    def stand_in(self, record: Record) -> Node | None:
        """Return what is plainly the same field in other markup, for a row where no path found it."""
        if record not in self._stand_ins:
            likely = [node for node in self._comparable(record) if self._could_replace(record, node)]
            self._stand_ins[record] = max(reversed(likely), key=partial(self.rate, record), default=None)
        return self._stand_ins[record]

    def _comparable(self, record: Record) -> Sequence[Node]:
        example, classes = self._first[1], self.cache.index.classes
        if isinstance(example, Leaf):
            return self.cache.texts_in(record)
        tag, any_text = example.tag, self.take == "text" and _has_text(example)
        return [
            element
            for element in self.cache.elements_in(record)
            if classes[element] & classes[example] or element.tag == tag or (any_text and _has_text(element))
        ]

    def _could_replace(self, record: Record, node: Node) -> bool:
        features = self.cache.of(record, node)
        if features.markup in self._other_markup:
            return False
        return (
            any(_may_be_one_field(features, example) for example in self._examples)
            and self.rate(record, node) > _THRESHOLDS["least rating of a stand-in"]
        )

    @cached_property
    def _other_markup(self) -> set[Markup]:
        """Return the markup of the clicked row's other values."""
        record, node = self._first
        others = [] if isinstance(node, Leaf) else self.cache.elements_in(record)[: _LIMITS["elements"]]
        apart = (other for other in others if self._are_apart(other, holder(node)))
        described = (self.cache.of(record, other) for other in apart if _has_text(other))
        return {features.markup for features in described if not features.struck} - {
            features.markup for features in self._examples
        }

    def _rate(self, record: Record, node: Node) -> float:
        features = self.cache.of(record, node)
        if not self._has_value(node, features):
            return 0.0
        scores = [_field_score(features, example) for example in self._examples]
        rating = max(
            _THRESHOLDS["gain on the best score"] * score / best
            for score, best in zip(scores, self._best, strict=True)
        )
        if not features.repeatable and any(_same_markup(features, example) for example in self._examples):
            return max(_THRESHOLDS["rating of the same markup"], min(rating, 1.0))
        # A node that is more like another field of the clicked row is that field.
        if any(
            _field_score(features, rival) > max(scores) + _THRESHOLDS["margin of a rival"]
            for rival in self._rivals
        ):
            return WRONG
        # Where the markup cannot tell, what is no price and is shaped like a neighbour is that neighbour.
        if all(example.shape == "money" != features.shape for example in self._examples) and any(
            (rival.markup, rival.shape) == (features.markup, features.shape) and features.repeatable
            for rival in self._rivals
        ):
            return WRONG
        return max(
            WRONG,
            min(
                rating
                if rating > _THRESHOLDS["doubtful rating"]
                else 2 * (rating - _THRESHOLDS["doubtful rating"]),
                1.0,
            ),
        )

    def _has_value(self, node: Node, features: NodeFeatures) -> bool:
        if isinstance(node, Leaf) or self.take == "text":
            return features.shape != "empty" or self._examples[0].shape == "empty"
        return self.take != "link" or link_holder(node) is not None

    def _rivals_of(self, record: Record, node: Node, many: bool) -> list[NodeFeatures]:
        """Return the nearest other fields of a clicked row that could be taken for the clicked one."""
        place, own = self.cache.index.place, self.cache.of(record, node)
        others = sorted(
            self._others_like(record, node), key=lambda other: abs(place[holder(other)] - place[holder(node)])
        )
        rivals = [self.cache.of(record, other) for other in others[: _LIMITS["rivals"]]]
        if many:
            return [
                features
                for features in rivals
                if features.markup != own.markup or _other_label(features, self._examples[0])
            ]
        return rivals

    def _others_like(self, record: Record, node: Node) -> list[Node]:
        if isinstance(node, Leaf):
            return [other for other in self.cache.texts_in(record) if other != node]
        classes = self.cache.index.classes
        return [
            other
            for other in self.cache.elements_in(record)
            if (other.tag == node.tag or classes[other] & classes[node])
            and self._are_apart(other, node)
            and not (self.take == "link" and other.get("href") == node.get("href"))
        ]

    def _are_apart(self, one: Element, other: Element) -> bool:
        return not (self.cache.index.holds(one, other) or self.cache.index.holds(other, one))


def _may_be_one_field(one: NodeFeatures, other: NodeFeatures) -> bool:
    ours, theirs = one.markup, other.markup
    prices = one.shape == other.shape == "money"
    if prices or ours.classes & theirs.classes or (one.heading and other.heading):
        return True
    plain = not (ours.classes or theirs.classes) and (ours.tag == "a") == (theirs.tag == "a")
    return plain and ours.route == theirs.route and not _other_label(one, other) and _same_shape(one, other)


def _field_score(one: NodeFeatures, other: NodeFeatures) -> float:
    ours, theirs = one.markup, other.markup
    above = dice(one.above, other.above) if one.above or other.above else _THRESHOLDS["no classes above"]
    in_table = one.cell is not None and other.cell is not None
    signals = {
        "any node": 1,
        "same tag": ours.tag == theirs.tag,
        "only one holds blocks": one.blocks != other.blocks,
        "same class": dice(ours.classes, theirs.classes) if ours.classes else 0,
        "other class": bool(ours.classes and theirs.classes) and ours.classes.isdisjoint(theirs.classes),
        "only one has a class": bool(ours.classes) != bool(theirs.classes),
        "same tags above": ours.route == theirs.route,
        "same position": one.position == other.position,
        "same classes above": above,
        "other classes above": bool(one.above and other.above) * (1 - above),
        "same table column": in_table and one.cell == other.cell,
        "other table column": in_table and one.cell != other.cell,
        "same label or unit": not one.cues.isdisjoint(other.cues),
        "other label": _other_label(one, other),
        "other unit": bool(one.unit and other.unit) and one.unit != other.unit and one.twins != other.twins,
        "same shape": _same_shape(one, other),
        "number against words": (one.shape in NUMERIC) != (other.shape in NUMERIC),
        "both prices": one.shape == other.shape == "money",
        "both headings": one.heading and other.heading,
        "same kind of address": bool(one.address) and one.address == other.address,
        "only one is crossed out": one.struck != other.struck,
    }
    return weigh(SAME_FIELD, signals)


def _other_label(one: NodeFeatures, other: NodeFeatures) -> float:
    if not (one.label and other.label and (one.sure or other.sure)):
        return 0
    if one.label.rstrip("s").casefold() == other.label.rstrip("s").casefold():
        return 0
    return (
        1
        if one.repeatable or other.repeatable
        else _THRESHOLDS["other label in telling markup"] * (one.sure and other.sure)
    )


def _same_markup(one: NodeFeatures, other: NodeFeatures) -> bool:
    return (one.markup, one.above, one.cell, one.struck) == (
        other.markup,
        other.above,
        other.cell,
        other.struck,
    )


def _same_shape(one: NodeFeatures, other: NodeFeatures) -> bool:
    return one.shape == other.shape or {one.shape, other.shape} == {"words", "prose"}


def _has_text(element: Element) -> bool:
    return bool((element.text or "").strip())
