"""Rates a node of another row as the same field as a clicked one."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import combinations, islice
from operator import truediv

from pagepluck.core.document import Element, Leaf, Node, holder, parent_or_root, self_and_ancestors, tidy
from pagepluck.core.extract import Record, is_struck, link_holder
from pagepluck.core.infer.features.labels import drop_plural
from pagepluck.core.infer.features.node_features import Markup, NodeFeatures
from pagepluck.core.infer.features.page_index import HEADINGS, dice
from pagepluck.core.infer.features.series import series_around
from pagepluck.core.infer.features.value_types import NUMERIC, has_digit, has_letter, value_type
from pagepluck.core.infer.features.weights import SAME_FIELD, weigh
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.columns.sibling_fields import Field
from pagepluck.core.recipe import Take

Cell = tuple[Record, Node]

WRONG = -1.0
# How much is read.
_LIMITS = {"examples with rivals": 3, "elements": 40, "rivals": 8, "stand-ins": 16}
_THRESHOLDS = {
    "least rating of a stand-in": 0.3,
    "gain on the best score": 1.4,
    "rating of the same markup": 0.5,
    "margin of a rival": 0.5,
    "doubtful rating": 0.25,
    "rating of a copy": 0.9,
    "classes of one field": 0.5,
    "classes above one field": 0.6,
    "share of rows where fields meet": 0.1,
    "no classes above": 0.5,
    "other label in telling markup": 0.3,
}
_COMMON_TAGS = frozenset(("div", "span", "a", "li", "b", "strong", "i", "em", "img", "td"))


class FieldMatcher:
    """Rates nodes from `WRONG` to 1 as the value of the column that some examples show."""

    def __init__(
        self, rows: RowSample, examples: Sequence[Cell], unwanted: Sequence[Cell], take: str, many: bool
    ) -> None:
        self.cache, self.index, self.take = rows.features, rows.index, take
        self.alignment = rows.alignment([record for record, _ in (*examples, *unwanted)], take)
        self.fields = [] if many else self._clicked_fields(examples, unwanted)
        """The aligned fields that were clicked. Empty if the clicks show the alignment to be wrong."""
        self._series = {} if unwanted or not many else _series_of(examples)
        """The clicked series' items. Each has its first, which stands by the label and so speaks for all."""
        examples = [(record, self._series.get(node, node)) for record, node in examples]
        self._cells, self._many = examples, many
        self._first = examples[0]
        self._examples = [self.cache.of(*example) for example in examples]
        self._best = [_field_score(features, features) for features in self._examples]
        self._stand_ins: dict[Record, Node | None] = {}
        self._rated: dict[tuple[Element, Node], float] = {}
        self._contradicted: dict[Node, bool] = {}
        self._neighbours: dict[Field, bool] = {}

    def aligned_node(self, record: Record) -> Node | None:
        """Return the node of a row that is aligned with a clicked one."""
        return next((field.nodes[record] for field in self.fields if record in field.nodes), None)

    def expected_node(self, record: Record) -> Node | None:
        """Return the node that is a row's value of this column, if it has one."""
        node = self.aligned_node(record)
        if node is not None and self.rate(record, node) >= _THRESHOLDS["rating of the same markup"]:
            return node
        return self.stand_in(record)

    def _clicked_fields(self, examples: Sequence[Cell], unwanted: Sequence[Cell]) -> list[Field]:
        fields = list(dict.fromkeys(filter(None, (self.alignment.field_of(*cell) for cell in examples))))
        is_refused = any(self.alignment.field_of(*cell) in fields for cell in unwanted)
        return [] if is_refused or any(one.meets(other) for one, other in combinations(fields, 2)) else fields

    @cached_property
    def _rivals(self) -> list[NodeFeatures]:
        cells = self._cells[: _LIMITS["examples with rivals"]]
        return [features for record, node in cells for features in self._rivals_of(record, node, self._many)]

    def rate(self, record: Record, node: Node) -> float:
        key = record.element, node
        if key not in self._rated:
            self._rated[key] = self._rate(record, node)
        return self._rated[key]

    def stand_in(self, record: Record) -> Node | None:
        """Return what is plainly the same field in other markup, for a row where no path found it."""
        if record not in self._stand_ins:
            likely = [node for node in self._comparable_nodes(record) if self._could_replace(record, node)]
            self._stand_ins[record] = max(reversed(likely), key=partial(self.rate, record), default=None)
        return self._stand_ins[record]

    def _comparable_nodes(self, record: Record) -> Sequence[Node]:
        """Return the nodes of a row that could pass `_may_be_one_field`, by quick tests."""
        example, index = self._first[1], self.index
        if isinstance(example, Leaf):
            return self.cache.texts_in(record)[: _LIMITS["elements"]]
        first, classes = self._examples[0], index.classes[example]

        def may_be(element: Element) -> bool:
            is_text = self.take == Take.TEXT and _has_text(example) and _has_text(element)
            if classes & index.classes[element] or not (element.tag == example.tag or is_text):
                return bool(classes & index.classes[element])
            if first.shape == "money" and value_type(index.text(element)) == "money":
                return True
            if first.heading and any(above.tag in HEADINGS for above in self_and_ancestors(element, 2)):
                return True
            is_named = first.markup.classes != classes and element.tag == example.tag
            if is_named or classes or index.classes[element]:
                return is_named
            return (
                element.tag == example.tag
                or index.route[parent_or_root(element)] == index.route[parent_or_root(example)]
            )

        return list(islice(filter(may_be, self.cache.elements_in(record)), _LIMITS["stand-ins"]))

    def _could_replace(self, record: Record, node: Node) -> bool:
        features = self.cache.of(record, node)
        return (
            (
                self._is_only_match(record, node)
                or any(_may_be_one_field(features, example) for example in self._examples)
            )
            and (features.markup, features.above) not in self._other_markup
            and not self._is_other_field(record, node)
            and self.rate(record, node) > _THRESHOLDS["least rating of a stand-in"]
        )

    def _is_other_field(self, record: Record, node: Node) -> bool:
        """Tell whether a node is aligned with what other rows show beside the clicked field."""
        if not self.fields or (self._has_telling_markup(node) and not self._has_old_price):
            return False
        field = self.alignment.field_of(record, node)
        if field is None or field in self.fields:
            return False
        if any(own.is_old_price and field in own.siblings for own in self.fields):
            return True
        if field not in self._neighbours:
            both = [
                (row, own, other)
                for row, other in field.nodes.items()
                if (own := self.aligned_node(row)) is not None
            ]
            pairs = [(own, other) for row, own, other in both if not self._contradicts(row, own)]
            apart = sum(
                not self._is_copy(own, other) and not self._are_nested(own, other) for own, other in pairs
            )
            self._neighbours[field] = apart > _THRESHOLDS["share of rows where fields meet"] * len(pairs)
        return self._neighbours[field]

    def _has_telling_markup(self, node: Node) -> bool:
        """Tell whether a node has a clicked one's markup, which no row has twice."""
        if isinstance(node, Leaf):
            return False
        cousins = self.index.cousins(node)
        return any(
            not features.repeatable
            and features.cell is None
            and self.index.cousins(holder(example)) is cousins
            for (_, example), features in zip(self._cells, self._examples, strict=True)
        )

    def _is_copy(self, one: Node, other: Node) -> bool:
        if self.take == Take.TEXT:
            return self.index.text(one) == self.index.text(other)
        name = "href" if self.take == Take.LINK else "src"
        return bool(holder(one).get(name)) and holder(one).get(name) == holder(other).get(name)

    def _are_nested(self, one: Node, other: Node) -> bool:
        pairs = ((one, other), (other, one))
        return any(
            not isinstance(outer, Leaf) and self.index.holds(outer, holder(inner)) for outer, inner in pairs
        )

    @cached_property
    def _other_markup(self) -> set[tuple[Markup, frozenset[str]]]:
        """Return the markup of the clicked row's other values."""
        record, node = self._first
        others = [] if isinstance(node, Leaf) else self.cache.elements_in(record)[: _LIMITS["elements"]]
        apart = (other for other in others if self._are_apart(other, holder(node)))
        described = (self.cache.of(record, other) for other in apart if _has_text(other))
        return {(each.markup, each.above) for each in described if not each.struck} - {
            (each.markup, each.above) for each in self._examples
        }

    def _rate(self, record: Record, node: Node) -> float:
        """Go by the alignment where it has an answer, and else by how like a clicked node this one is."""
        if not self._has_value(node):
            return 0.0
        if self._many and (rating := self._rate_in_series(record, node)) is not None:
            return rating
        aligned = self.aligned_node(record)
        if node == aligned and not self._contradicts(record, node):
            return 1.0
        if aligned is not None and node != aligned and self.rate(record, aligned) == 1:
            if self._is_copy(node, aligned):
                return _THRESHOLDS["rating of a copy"]
            return min(self._rate_likeness(record, node), 0.0) if self._are_nested(node, aligned) else WRONG
        return WRONG if self._is_other_field(record, node) else self._rate_likeness(record, node)

    def _rate_in_series(self, record: Record, node: Node) -> float | None:
        """Rate one of a row's tags by its holder or by the first tag in that; None if they do not tell."""
        example = self._first[1]
        if isinstance(node, Leaf) or isinstance(example, Leaf):
            return None
        if node in self._series:
            return 1.0
        if self._series and (first := series_around(node)[0]) is not node and self._has_value(first):
            return self.rate(record, first)
        above, clicked = parent_or_root(node), parent_or_root(example)
        holds_items = node not in (items := self.index.cousins(example)) and any(
            inner in items for inner in islice(node.iterdescendants(str(example.tag)), 1)
        )
        if holds_items or (len(self._cells) == 1 and _opens_with_other_words(above, clicked)):
            return WRONG
        if self._is_in_clicked_series(record, node, example):
            return 1.0
        own, wanted = above.get("class", "").split()[:1], clicked.get("class", "").split()[:1]
        if own and wanted and own != wanted and len(self._cells) == 1:
            others = (each for each in self.index.cousins(clicked) if self.index.holds(record.element, each))
            if any(self._are_apart(each, above) for each in others):
                return WRONG
        is_uniform = node.get("class") and all(
            (each.tag, each.get("class")) == (node.tag, node.get("class")) for each in above
        )
        return self.rate(record, above[0]) if is_uniform and above[0] is not node else None

    def _is_in_clicked_series(self, record: Record, node: Element, example: Element) -> bool:
        """Tell whether a node stands where the clicked tag does, in any colour that later classes give."""
        if not example.get("class"):
            return False
        own, clicked = (
            (each.tag, each.get("class", "").split()[:1], above.get("class"), self.index.route[above])
            for each, above in ((node, parent_or_root(node)), (example, parent_or_root(example)))
        )
        if own != clicked:
            return False
        # Two holders that look alike, such as a table's cells, may hold two fields.
        holders = self.index.cousins(parent_or_root(example))
        if sum(self.index.holds(record.element, each) for each in holders) > 1:
            return False
        features = self.cache.of(record, node)
        return features.address == self._examples[0].address and _other_label(features, self._examples[0]) < 1

    def _contradicts(self, record: Record, node: Node) -> bool:
        """Tell whether an aligned node is crossed out, labelled or marked up as another field."""
        if node not in self._contradicted:
            self._contradicted[node] = self._differs(record, node)
        return self._contradicted[node]

    def _differs(self, record: Record, node: Node) -> bool:
        element, example = holder(node), holder(self._first[1])
        struck = self.index.cached(is_struck)
        is_same = self.index.cousins(element) is self.index.cousins(example)
        lines = zip(*(self_and_ancestors(each, 2) for each in (element, example)), strict=False)
        if (
            is_same
            and not self._examples[0].sure
            and (self._examples[0].shape not in NUMERIC or all(struck(a) == struck(b) for a, b in lines))
        ):
            return False
        features = self.cache.of(record, node)
        # Beside old prices, a sale's price and a lone one are one field whatever their classes.
        is_price = (
            features.shape == self._examples[0].shape == "money" and bool(self.fields) and self._has_old_price
        )
        return all(
            features.struck != other.struck
            or _other_label(features, other) == 1
            or (
                features.markup.classes != other.markup.classes
                and not is_price
                # A link's class is often a state: visited, redirected, or a moderator's.
                and not (
                    features.markup.tag == "a" and features.address and features.address == other.address
                )
                and dice(features.markup.classes, other.markup.classes) < _THRESHOLDS["classes of one field"]
            )
            for other in self._examples
        )

    def _rate_likeness(self, record: Record, node: Node) -> float:
        features = self.cache.of(record, node)
        scores = [_field_score(features, example) for example in self._examples]
        rating = _THRESHOLDS["gain on the best score"] * max(map(truediv, scores, self._best))
        if not features.repeatable and any(_same_markup(features, example) for example in self._examples):
            return max(_THRESHOLDS["rating of the same markup"], min(rating, 1.0))
        if self._is_only_match(record, node):
            return max(_THRESHOLDS["rating of the same markup"], min(rating, 1.0))
        # A node that is more like another field of the clicked row is that field.
        bar = max(scores) + _THRESHOLDS["margin of a rival"]
        if any(_field_score(features, rival) > bar for rival in self._rivals):
            return WRONG
        # Where the markup cannot tell, what is no price and is shaped like a neighbour is that neighbour.
        if all(example.shape == "money" != features.shape for example in self._examples) and any(
            (rival.markup, rival.shape) == (features.markup, features.shape) and features.repeatable
            for rival in self._rivals
        ):
            return WRONG
        if any(_differs_by_a_wrapper(features, example) for example in self._examples):
            rating = max(rating, _THRESHOLDS["rating of the same markup"])
        doubtful = _THRESHOLDS["doubtful rating"]
        return max(WRONG, min(rating if rating > doubtful else 2 * (rating - doubtful), 1.0))

    def _has_value(self, node: Node) -> bool:
        if isinstance(node, Leaf) or self.take == Take.TEXT:
            return bool(self.index.text(node)) or self._examples[0].shape == "empty"
        return self.take != Take.LINK or link_holder(node) is not None

    def _rivals_of(self, record: Record, node: Node, many: bool) -> list[NodeFeatures]:
        """Return the nearest other fields of a clicked row that could be taken for the clicked one."""
        place, own = self.index.place, self.cache.of(record, node)
        others = [other for other in self._others_like(record, node) if other not in self._series]
        others.sort(key=lambda other: abs(place[holder(other)] - place[holder(node)]))
        rivals = [self.cache.of(record, other) for other in others[: _LIMITS["rivals"]]]
        if many:
            return [
                features
                for features in rivals
                if features.markup != own.markup
                or _other_label(features, own)
                or (self._series and features.address != own.address and features.cues != own.cues)
            ]
        return rivals

    def _others_like(self, record: Record, node: Node) -> list[Node]:
        if isinstance(node, Leaf):
            return [other for other in self.cache.texts_in(record) if other != node]
        classes = self.index.classes
        return [
            other
            for other in self.cache.elements_in(record)
            if (other.tag == node.tag or classes[other] & classes[node])
            and self._are_apart(other, node)
            and not (self.take == Take.LINK and other.get("href") == node.get("href"))
        ]

    def _are_apart(self, one: Element, other: Element) -> bool:
        return not (self.index.holds(one, other) or self.index.holds(other, one))

    @cached_property
    def _has_old_price(self) -> bool:
        """Tell whether a click is on an old price or beside one. Both may then have a lone price's markup."""
        field: Field | None = self.fields[0]
        while field is not None and not any(each.is_old_price for each in field.siblings):
            field = field.parent
        return field is not None

    def undecided_nodes(self, record: Record) -> list[Node]:
        """Return the nodes of a row that only `SAME_FIELD` can judge, since the alignment has no answer."""
        aligned = self.aligned_node(record)
        if aligned is not None and not self._contradicts(record, aligned):
            return []
        return [node for node in self._comparable_nodes(record) if not self._is_other_field(record, node)]

    def _is_only_match(self, record: Record, node: Node) -> bool:
        """Tell whether a node and the clicked one are each their row's only `time`, long `p` or title."""
        example, index = self._first[1], self.index
        if isinstance(node, Leaf) or isinstance(example, Leaf) or node.tag != example.tag:
            return False
        if node.tag in _COMMON_TAGS and not (_is_title_link(node) and _is_title_link(example)):
            return False
        ours, theirs = self.cache.of(record, node), self._examples[0]
        if (
            ours.markup.classes != theirs.markup.classes
            or ours.struck != theirs.struck
            or ours.cell != theirs.cell
        ):
            return False

        def is_twin(other: Element) -> bool:
            return (
                other.tag == node.tag
                and index.classes[other] == index.classes[node]
                and _is_title_link(other) == _is_title_link(node)
                and (not ours.shape == theirs.shape == "prose" or value_type(index.text(other)) == "prose")
            )

        counts = [sum(map(is_twin, self.cache.elements_in(each))) for each in (record, self._first[0])]
        is_alike = _is_title_link(node) or _same_shape(ours, theirs)
        return counts == [1, 1] and is_alike and not _other_label(ours, theirs)


def _series_of(examples: Sequence[Cell]) -> dict[Node, Node]:
    found = [series_around(node) for _, node in examples if not isinstance(node, Leaf)]
    return {item: series[0] for series in found for item in series}


def _opens_with_other_words(one: Element, other: Element) -> bool:
    """Tell whether two series are introduced differently, as by "Posted in" and "Tags:"."""
    words = [drop_plural(tidy(each.text or "").rstrip(":： ").casefold()) for each in (one, other)]
    return words[0] != words[1] and all(has_letter(each) and not has_digit(each) for each in words)


def _is_title_link(element: Element) -> bool:
    return element.tag == "a" and parent_or_root(element).tag in HEADINGS


def _may_be_one_field(one: NodeFeatures, other: NodeFeatures) -> bool:
    ours, theirs = one.markup, other.markup
    prices = one.shape == other.shape == "money"
    if prices or ours.classes & theirs.classes or (one.heading and other.heading):
        return True
    if _differs_by_a_wrapper(one, other):
        return True
    plain = not (ours.classes or theirs.classes) and (ours.tag == "a") == (theirs.tag == "a")
    return plain and ours.route == theirs.route and not _other_label(one, other) and _same_shape(one, other)


def _field_score(one: NodeFeatures, other: NodeFeatures) -> float:
    return weigh(SAME_FIELD, describe_pair(one, other))


def describe_pair(one: NodeFeatures, other: NodeFeatures) -> dict[str, float]:
    """Return the signals of `SAME_FIELD` for two nodes."""
    ours, theirs = one.markup, other.markup
    above = dice(one.above, other.above) if one.above or other.above else _THRESHOLDS["no classes above"]
    in_table = one.cell is not None and other.cell is not None
    return {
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


def _differs_by_a_wrapper(one: NodeFeatures, other: NodeFeatures) -> bool:
    ours, theirs = one.markup, other.markup
    if (ours.tag, ours.classes, one.struck) != (
        theirs.tag,
        theirs.classes,
        other.struck,
    ) or ours.route == theirs.route:
        return False
    is_near = bool(one.above) and dice(one.above, other.above) >= _THRESHOLDS["classes above one field"]
    return is_near and _same_shape(one, other) and not _other_label(one, other)
