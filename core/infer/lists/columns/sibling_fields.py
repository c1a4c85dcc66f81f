"""Sorts like siblings from many rows into fields, though a row may lack some or have them in another order.

Two nodes of one row are never the same field. Within that rule, nodes that share a key are one field. The
others are matched in order, by their markup, values and neighbours, as sequences are aligned.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, holder
from pagepluck.core.extract import Record, is_struck
from pagepluck.core.infer.features.page_index import PageIndex, Traits, dice
from pagepluck.core.infer.features.sibling_field_keys import KINDS, FieldKey, class_keys, find_keys
from pagepluck.core.infer.features.stable_class_names import words_in
from pagepluck.core.infer.features.value_similarity import text_similarity
from pagepluck.core.infer.features.value_types import FORMER_PRICE, NUMERIC, value_type, whole_amount
from pagepluck.core.infer.features.weights import weigh
from pagepluck.core.infer.lists.rows.table_cells import CELL_ROLES
from pagepluck.core.infer.selectors.xpath_steps import is_naming_attribute

# Is a node that has no key one more of this field? Above 0 means that it may be.
WEIGHTS = {
    "any field": -0.5,
    "same classes": 1.5,
    "built alike": 1.5,
    "values look alike": 1.5,
    "same kind of value": 1.0,
    "same text": 1.5,
    "same position": 0.7,
    "same position, of as many": 0.8,
    "every row has as many": 2.5,
    "after the same field": 0.5,
    "before the same field": 0.3,
    "lacks the field's label": -4.2,
    "only one is crossed out": -20.0,
}
_THRESHOLDS = {
    "share of rows with a key": 0.2,
    "share of rows with a usual label": 0.35,
    "share of rows with a key twice": 0.05,
    "share of rows with as many": 0.9,
    "share of nodes with a label": 0.6,
    "share of a field with its label": 0.8,
    "rows where two fields would meet": 2.0,
    "share of rows that two forms fill": 0.95,
    "likeness of two forms": 0.7,
    "most kinds in a labelled value": 3,
    "classes of two prices": 0.3,
    "classes of like siblings": 0.4,
    "most kinds in a value": 4,
    "most times a price is cut": 10,
    "share of old prices on one side": 0.9,
}
_LIMITS = {"siblings": 16, "examples": 3}
_OWN_FIELD = 100.0
_TO_PAY = FieldKey("classes", "the price to pay")
"""Joins a sale's price and a lone price, which shops mark up differently."""

Siblings = Mapping[Record, list[Node]]


@dataclass(eq=False)
class Field:
    """The nodes that are at the same place in the template of a list's rows."""

    nodes: dict[Record, Node] = field(default_factory=dict)
    keys: list[FieldKey] = field(default_factory=list)
    """What most of its nodes have and none of their siblings, the most trusted first."""
    siblings: list[Field] = field(default_factory=list)
    """The fields with its tag and parent, itself among them."""
    parent: Field | None = None
    is_old_price: bool = False

    def meets(self, other: Field) -> bool:
        """Tell whether some row has both fields."""
        return not self.nodes.keys().isdisjoint(other.nodes)


def sort_into_fields(index: PageIndex, siblings: Siblings, *, own_words: bool) -> list[Field]:
    """Return the fields of each row's like siblings. See `find_keys` for `own_words`."""
    most = max(map(len, siblings.values()), default=0)
    if most > 1 and sorted(map(len, siblings.values()))[len(siblings) // 2] <= _LIMITS["siblings"]:
        layouts = {tuple(index.classes[holder(node)] for node in nodes) for nodes in siblings.values()}
        if (len(layouts) == 1 and not _like_classes(layouts)) or _are_table_cells(siblings, most):
            return _by_position(siblings, most)
        firsts = {record: nodes[: 2 * _LIMITS["siblings"]] for record, nodes in siblings.items()}
        return _Sorter(index, firsts, own_words).fields()
    return _by_position(siblings, most)


class _Form(NamedTuple):
    """What is compared of a node that has no key."""

    classes: frozenset[str]
    traits: Traits
    kind: str
    common_text: str
    struck: bool


@dataclass(eq=False)
class _Profile(Field):
    """A field with counts of where its nodes are, and of what they are like."""

    places: Counter[tuple[int, int]] = field(default_factory=Counter)
    neighbours: Counter[tuple[int, Hashable]] = field(default_factory=Counter)
    forms: Counter[_Form] = field(default_factory=Counter)
    examples: list[str] = field(default_factory=list)
    is_labelled: bool = False


class _Sorter:
    def __init__(self, index: PageIndex, siblings: Siblings, own_words: bool) -> None:
        self.index, self.siblings = index, siblings
        self.keys = _keys_of_siblings(index, siblings, own_words)
        self.usual_count, rows = Counter(map(len, siblings.values())).most_common(1)[0]
        self.is_fixed = self.usual_count > 1 and rows >= _THRESHOLDS["share of rows with as many"] * len(
            siblings
        )
        self.least_rows = max(2, _THRESHOLDS["share of rows with a key"] * len(siblings))
        self.old_prices = set() if self.is_fixed else _find_old_prices(index, siblings)
        # A lone price may well have the markup of an old one.
        self.keys |= {
            node: {key for key in self.keys[node] if key.kind == "label"} for node in self.old_prices
        }
        for nodes in siblings.values() if self.old_prices else ():
            prices = [node for _, node in _prices_in(index, nodes) if node not in self.old_prices]
            if len(prices) == 1:
                self.keys[prices[0]] = {key for key in self.keys[prices[0]] if key.kind == "label"} | {
                    _TO_PAY
                }
        self.field_of: dict[Node, _Profile] = {}
        self.order: list[_Profile] = []

    def fields(self) -> list[Field]:
        keys, are_labelled = self._usable_keys()
        if self.is_fixed and not are_labelled:
            # Where every row has the same places, a mark that moves among them is a state, such as "winner".
            usual = {
                record: nodes for record, nodes in self.siblings.items() if len(nodes) == self.usual_count
            }
            for place in range(self.usual_count):
                profile = _Profile({record: nodes[place] for record, nodes in usual.items()})
                self.field_of |= dict.fromkeys(profile.nodes.values(), profile)
        for key in sorted(keys, key=lambda key: (KINDS.index(key.kind), -len(keys[key]), key)):
            self._join_by_key(key, keys[key])
        for records, forms in self._layouts():
            self._place(records, forms)
        for one, other in combinations(sorted(self.order, key=lambda each: -len(each.nodes)), 2):
            if one.nodes and other.nodes and self._are_two_forms(one, other):
                one.nodes |= other.nodes
                other.nodes = {}
        fields = [Field(each.nodes) for each in self.order if each.nodes]
        for each in fields:
            each.keys = self._telling_keys(each, fields)
            each.is_old_price = not self.old_prices.isdisjoint(each.nodes.values())
        return fields

    def _usable_keys(self) -> tuple[dict[FieldKey, dict[Record, Node]], bool]:
        """Return the keys that rows have once each, with their nodes, and whether most nodes are labelled."""
        holders: defaultdict[FieldKey, defaultdict[Record, list[Node]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for record, nodes in self.siblings.items():
            for node in nodes:
                for key in self.keys[node]:
                    holders[key][record].append(node)
        usable: dict[FieldKey, dict[Record, Node]] = {}
        for key, rows in holders.items():
            once = {record: nodes[0] for record, nodes in rows.items() if len(nodes) == 1}
            twice = 0 if key.kind == "unit" else _THRESHOLDS["share of rows with a key twice"] * len(rows)
            if len(rows) - len(once) <= twice:
                usable[key] = once
        common = {key: nodes for key, nodes in usable.items() if len(nodes) >= self.least_rows}
        usual = _THRESHOLDS["share of rows with a usual label"] * len(self.siblings)
        labelled = {
            node
            for key, nodes in common.items()
            if key.kind != "classes" and len(nodes) >= usual
            for node in nodes.values()
        }
        are_labelled = len(labelled) >= _THRESHOLDS["share of nodes with a label"] * len(self.keys)
        # A rare label counts where the siblings go by labels. Elsewhere it is a title with a colon in it.
        kinds = {
            (key.kind, key.is_sure) for key in common if key.is_sure or (are_labelled and key.kind == "unit")
        }
        for key, once in usable.items():
            if (key.kind, key.is_sure) in kinds or (key.kind in ("name", "classes") and len(once) > 1):
                common[key] = once
        return common, are_labelled

    def _join_by_key(self, key: FieldKey, nodes: dict[Record, Node]) -> None:
        known = list(dict.fromkeys(self.field_of[node] for node in nodes.values() if node in self.field_of))
        joined = dict(nodes)
        for each in known:
            if any(joined.setdefault(record, node) != node for record, node in each.nodes.items()):
                return
        # A living area and a plot share their unit, but each has a label of its own.
        if key.kind == "unit" and sum(each.keys[0].kind == "label" for each in known if each.keys) > 1:
            return
        merged = _Profile(joined, [*(old for each in known for old in each.keys), key])
        merged.is_labelled = any(each.is_labelled for each in known) or self._is_label(key, nodes)
        self.field_of |= dict.fromkeys(joined.values(), merged)

    def _is_label(self, key: FieldKey, nodes: dict[Record, Node]) -> bool:
        """Tell whether a key says what one value is, as against being some words in a part of a card."""
        node = next(iter(nodes.values()))
        is_small = (
            isinstance(node, Leaf)
            or self.index.variety(node) <= _THRESHOLDS["most kinds in a labelled value"]
        )
        return key.kind not in ("classes", "neighbour") and is_small

    def _layouts(self) -> list[tuple[list[Record], list[_Form]]]:
        """Group the rows whose siblings are alike one for one. The fullest come first, and set the order."""
        texts = Counter(map(self._text, self.keys))
        groups: dict[Hashable, tuple[list[Record], list[_Form]]] = {}
        for record, nodes in self.siblings.items():
            forms = [self._form(node, texts) for node in nodes]
            layout = tuple(self.field_of.get(node, form) for node, form in zip(nodes, forms, strict=True))
            groups.setdefault(layout, ([], forms))[0].append(record)
        most = self.usual_count if self.is_fixed else None
        return sorted(groups.values(), key=lambda g: (len(g[1]) != most, -len(g[1]), -len(g[0])))

    def _form(self, node: Node, texts: Counter[str]) -> _Form:
        index, text = self.index, self._text(node)
        kind = value_type(text)
        common = text if texts[text] >= self.least_rows else ""
        if isinstance(node, Leaf):
            return _Form(frozenset(), frozenset(), kind, common, False)
        struck = node in self.old_prices or (kind in NUMERIC and is_struck(node))
        return _Form(
            index.classes[node], index.traits(node), "words" if kind == "prose" else kind, common, struck
        )

    def _place(self, records: list[Record], forms: list[_Form]) -> None:
        """Give each sibling of some like rows a field: the best that keeps the order, or a new one."""
        nodes = self.siblings[records[0]]
        keyed = [self.field_of.get(node) for node in nodes]
        scores = [
            [
                (_OWN_FIELD if own is each else 0)
                if own or each in keyed
                else self._score(nodes, place, forms[place], each)
                for each in self.order
            ]
            for place, own in enumerate(keyed)
        ]
        matched = _best_in_order(scores)
        chosen = [
            own or (self.order[matched[place]] if place in matched else _Profile())
            for place, own in enumerate(keyed)
        ]
        for place, each in enumerate(chosen):
            if each not in self.order:
                self.order.insert(self.order.index(chosen[place - 1]) + 1 if place else 0, each)
            each.nodes |= {record: self.siblings[record][place] for record in records}
            each.places[place, len(nodes)] += len(records)
            each.forms[forms[place]] += len(records)
            each.neighbours.update(_neighbours(keyed, place))
            if len(each.examples) < _LIMITS["examples"]:
                each.examples.append(self._text(nodes[place]))

    def _score(self, nodes: list[Node], place: int, form: _Form, profile: _Profile) -> float:
        forms = profile.forms.most_common(_LIMITS["examples"])
        total, text = profile.forms.total(), self._text(nodes[place])
        before, after = _neighbours([self.field_of.get(node) for node in nodes], place)
        same_place = (place, len(nodes)) in profile.places
        signals = {
            "any field": 1,
            "same classes": max(dice(form.classes, other.classes) for other, _ in forms),
            "built alike": max(dice(form.traits, other.traits) for other, _ in forms),
            "values look alike": max(text_similarity(text, other) for other in profile.examples),
            "same kind of value": sum(n for other, n in profile.forms.items() if other.kind == form.kind)
            / total,
            "same text": bool(form.common_text)
            * sum(n for other, n in profile.forms.items() if other.common_text == text)
            / total,
            "same position": sum(n for (at, _), n in profile.places.items() if at == place) / total,
            "same position, of as many": same_place,
            "every row has as many": same_place and self.is_fixed and len(nodes) == self.usual_count,
            "after the same field": before[1] is not None and before in profile.neighbours,
            "before the same field": after[1] is not None and after in profile.neighbours,
            "lacks the field's label": profile.is_labelled,
            "only one is crossed out": form.struck != forms[0][0].struck,
        }
        return weigh(WEIGHTS, signals)

    def _are_two_forms(self, one: _Profile, other: _Profile) -> bool:
        """Tell whether two fields with other keys are one, as "3 days" and "2 weeks" are: they never meet."""
        if one.meets(other) or one.places.keys().isdisjoint(other.places) or not (one.keys and other.keys):
            return False
        ours, theirs = (each.forms.most_common(1)[0][0] for each in (one, other))
        if ours.struck != theirs.struck or all(each.keys[0].is_sure for each in (one, other)):
            return False
        are_alone = all(each.places.most_common(1)[0][0] == (0, 1) for each in (one, other))
        if are_alone or not (one.is_labelled and other.is_labelled):
            return dice(ours.classes, theirs.classes) > 0 or ours.traits == theirs.traits
        rows, counts = len(self.siblings), (len(one.nodes), len(other.nodes))
        would_meet = counts[0] * counts[1] / rows >= _THRESHOLDS["rows where two fields would meet"]
        fill = sum(counts) >= _THRESHOLDS["share of rows that two forms fill"] * rows
        alike = text_similarity(one.examples[0], other.examples[0]) >= _THRESHOLDS["likeness of two forms"]
        return alike and (would_meet or fill) and one.neighbours.keys() == other.neighbours.keys()

    def _telling_keys(self, own: Field, fields: list[Field]) -> list[FieldKey]:
        others = {
            key
            for each in fields
            if each is not own
            for node in each.nodes.values()
            for key in self.keys[node]
        }
        counts = Counter(key for node in own.nodes.values() for key in self.keys[node] - others)
        least = _THRESHOLDS["share of a field with its label"] * len(own.nodes)
        telling = (
            key
            for key, count in counts.items()
            if count >= least and (count > 1 or key.is_sure or key.kind == "unit")
        )
        return sorted(telling, key=lambda key: (-counts[key], KINDS.index(key.kind), len(key.test), key))

    def _text(self, node: Node) -> str:
        """Return a value's text. A larger part of a card is known by its markup alone."""
        return "…" if _is_block(self.index, node) else self.index.text(node)


def _neighbours(keyed: list[_Profile | None], place: int) -> list[tuple[int, Hashable]]:
    """Return the keyed field, or the edge, on each side of a place."""
    return [(side, keyed[place + side] if 0 <= place + side < len(keyed) else "edge") for side in (-1, 1)]


def _find_old_prices(index: PageIndex, siblings: Siblings) -> set[Node]:
    """Return the higher of each row's two like prices, where other rows have one: a sale's old price."""
    higher: dict[bool, set[Node]] = {False: set(), True: set()}
    has_lone_prices = False
    for nodes in siblings.values():
        prices = _prices_in(index, nodes)
        has_lone_prices |= len(prices) == 1
        if len(prices) == 2:
            (low, new), (high, old) = sorted(prices, key=lambda price: price[0])
            alike = (
                dice(index.classes[holder(new)], index.classes[holder(old)])
                >= _THRESHOLDS["classes of two prices"]
            )
            is_cut = low < high < low * _THRESHOLDS["most times a price is cut"]
            if is_cut and (alike or _is_called_former(index, old)):
                higher[old == prices[0][1]].add(old)
    usual = max(higher.values(), key=len)
    is_steady = len(usual) >= _THRESHOLDS["share of old prices on one side"] * sum(map(len, higher.values()))
    return usual if has_lone_prices and is_steady else set()


def _prices_in(index: PageIndex, nodes: list[Node]) -> list[tuple[int, Node]]:
    """Return the nodes that are prices, with their amounts. The top of a range, as "- $20", is none."""
    texts = ("" if _is_block(index, node) else index.text(node) for node in nodes)
    amounts = (0 if text.startswith(("-", "–")) else whole_amount(text) for text in texts)
    return [(amount, node) for amount, node in zip(amounts, nodes, strict=True) if amount]


def _is_called_former(index: PageIndex, price: Node) -> bool:
    """Tell whether a price's words or names say that it is the one before a sale."""
    names = (value for name, value in holder(price).items() if name == "class" or is_naming_attribute(name))
    words = [index.text(price).lower(), *(word for name in names for word in words_in(name))]
    return FORMER_PRICE.search(" ".join(words)) is not None


def _best_in_order(scores: list[list[float]]) -> dict[int, int]:
    """Match rows to columns without crossing, for the highest sum. Of equal matches the earlier wins."""
    width = len(scores[0])
    best = [[0.0] * (width + 1) for _ in range(len(scores) + 1)]
    for row in reversed(range(len(scores))):
        here, below = best[row], best[row + 1]
        for column in reversed(range(width)):
            here[column] = max(below[column], here[column + 1], scores[row][column] + below[column + 1])
    matched, row, column = {}, 0, 0
    while row < len(scores) and column < width:
        if scores[row][column] > 0 and best[row][column] == scores[row][column] + best[row + 1][column + 1]:
            matched[row] = column
            row, column = row + 1, column + 1
        elif best[row][column] == best[row][column + 1]:
            column += 1
        else:
            row += 1
    return matched


def _are_table_cells(siblings: Siblings, count: int) -> bool:
    """Tell whether every row has as many siblings, which their roles make a table's cells."""
    rows = siblings.values()
    return all(len(nodes) == count and holder(nodes[-1]).get("role") in CELL_ROLES for nodes in rows)


def _by_position(siblings: Siblings, most: int) -> list[Field]:
    return [
        Field({r: nodes[place] for r, nodes in siblings.items() if place < len(nodes)})
        for place in range(most)
    ]


def _is_block(index: PageIndex, node: Node) -> bool:
    return not isinstance(node, Leaf) and index.variety(node) > _THRESHOLDS["most kinds in a value"]


def _like_classes(layouts: set[tuple[frozenset[str], ...]]) -> set[frozenset[str]]:
    """Return the sets of classes that do not tell an element from one of its siblings."""
    pairs = {pair for layout in layouts for pair in combinations(layout, 2)}
    return {each for pair in pairs if dice(*pair) >= _THRESHOLDS["classes of like siblings"] for each in pair}


def _keys_of_siblings(index: PageIndex, siblings: Siblings, own_words: bool) -> dict[Node, set[FieldKey]]:
    """Find each node's keys. Links, and nodes that their classes do not tell apart, are read through."""
    alike = _like_classes(
        {tuple(index.classes[holder(node)] for node in nodes) for nodes in siblings.values()}
    )
    return {
        node: class_keys(index, node)
        if isinstance(node, Element)
        and (classes := index.classes[node])
        and ((classes not in alike and node.tag != "a") or _is_block(index, node))
        else find_keys(index, node, own_words=own_words)
        for nodes in siblings.values()
        for node in nodes
    }
