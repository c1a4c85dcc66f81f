"""How well a node of another row stands in for a clicked one."""

from collections.abc import Sequence
from functools import cached_property

from pagepluck.core.documents.nodes import Element, Leaf, Node
from pagepluck.core.documents.walks import holder
from pagepluck.core.extract.records import Record
from pagepluck.core.extract.takes.take import link_holder
from pagepluck.core.infer.survey.looks import Look, Looks, nodes_in
from pagepluck.core.infer.survey.outline import overlap
from pagepluck.core.infer.survey.shapes import NUMERIC
from pagepluck.core.infer.survey.signals import FIELD, weigh

WRONG = -1.0


class Matcher:
    """Rates nodes from `WRONG` to 1 as the value of the column that some examples show."""

    def __init__(self, looks: Looks, examples: Sequence[tuple[Record, Node]], take: str, many: bool) -> None:
        self.looks = looks
        self.take = take
        self._examples = [looks.of(*example) for example in examples]
        self._first = examples[0]
        self._best = [resemblance(look, look) for look in self._examples]
        self._rivals = [
            look
            for record, node in examples[:3]
            for look in self._other_fields(record, node)
            if not (
                many
                and look.kind == looks.of(record, node).kind
                and not _other_label(look, self._examples[0])
            )
        ]
        self._rated: dict[tuple[Element, Node], float] = {}

    def rate(self, record: Record, node: Node) -> float:
        key = record.element, node
        if key not in self._rated:
            self._rated[key] = self._rate(record, node)
        return self._rated[key]

    def could_replace(self, record: Record, node: Node) -> bool:
        """Whether a node that no path found is plainly the same field in other markup."""
        look = self.looks.of(record, node)
        if look.kind in self._other_kinds:
            return False
        for example in self._examples:
            prices = look.shape == example.shape == "money"
            plain = not (look.classes or example.classes) and (look.tag == "a") == (example.tag == "a")
            placed = (
                plain
                and look.route == example.route
                and not _other_label(look, example)
                and _same_shape(look, example)
            )
            if prices or placed or look.classes & example.classes or (look.heading and example.heading):
                return self.rate(record, node) > 0.3
        return False

    @cached_property
    def _other_kinds(self) -> set[object]:
        """The markup of the clicked row's other values."""
        record, node = self._first
        outline, element = self.looks.outline, holder(node)
        others = (other for other in nodes_in(record, like=node)[:40] if not isinstance(other, Leaf))
        apart = (e for e in others if not outline.holds(e, element) and not outline.holds(element, e))
        looks = (self.looks.of(record, other) for other in apart if (other.text or "").strip())
        return {look.kind for look in looks if not look.struck} - {look.kind for look in self._examples}

    def _rate(self, record: Record, node: Node) -> float:
        look = self.looks.of(record, node)
        if not self._has_value(node, look):
            return 0.0
        scores = [resemblance(look, example) for example in self._examples]
        rating = max(1.4 * score / best for score, best in zip(scores, self._best, strict=True))
        if not look.repeatable and any(_same_markup(look, example) for example in self._examples):
            return max(0.5, min(rating, 1.0))
        # A node that is more like another field of the clicked row is that field.
        if any(resemblance(look, rival) > max(scores) + 0.5 for rival in self._rivals):
            return WRONG
        # Where the markup cannot tell, what is no price and is shaped like a neighbour is that neighbour.
        if all(example.shape == "money" != look.shape for example in self._examples) and any(
            (rival.kind, rival.shape) == (look.kind, look.shape) and look.repeatable for rival in self._rivals
        ):
            return WRONG
        return max(WRONG, min(rating if rating > 0.25 else 2 * (rating - 0.25), 1.0))

    def _has_value(self, node: Node, look: Look) -> bool:
        if isinstance(node, Leaf) or self.take == "text":
            return look.shape != "empty" or self._examples[0].shape == "empty"
        return self.take != "link" or link_holder(node) is not None

    def _other_fields(self, record: Record, node: Node) -> list[Look]:
        outline = self.looks.outline
        if isinstance(node, Leaf):
            others = [other for other in nodes_in(record, like=node) if other != node]
        else:
            others = [
                other
                for other in nodes_in(record, like=node)
                if not isinstance(other, Leaf)
                and (other.tag == node.tag or outline.classes[other] & outline.classes[node])
                and not (outline.holds(other, node) or outline.holds(node, other))
                and not (self.take == "link" and other.get("href") == node.get("href"))
            ]
        place = outline.place[holder(node)]
        others.sort(key=lambda other: abs(outline.place[holder(other)] - place))
        return [self.looks.of(record, other) for other in others[:8]]


def resemblance(one: Look, other: Look) -> float:
    above = overlap(one.above, other.above) if one.above or other.above else 0.5
    in_table = one.cell is not None and other.cell is not None
    signals = {
        "any node": 1,
        "same tag": one.tag == other.tag,
        "only one holds blocks": one.blocks != other.blocks,
        "same class": overlap(one.classes, other.classes) if one.classes else 0,
        "other class": bool(one.classes and other.classes) and one.classes.isdisjoint(other.classes),
        "only one has a class": bool(one.classes) != bool(other.classes),
        "same tags above": one.route == other.route,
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
    return weigh(FIELD, signals)


def _other_label(one: Look, other: Look) -> float:
    if not (one.label and other.label and (one.sure or other.sure)):
        return 0
    if one.label.rstrip("s").casefold() == other.label.rstrip("s").casefold():
        return 0
    return 1 if one.repeatable or other.repeatable else 0.3 * (one.sure and other.sure)


def _same_markup(one: Look, other: Look) -> bool:
    return (one.kind, one.above, one.cell, one.struck) == (other.kind, other.above, other.cell, other.struck)


def _same_shape(one: Look, other: Look) -> bool:
    return one.shape == other.shape or {one.shape, other.shape} == {"words", "prose"}
