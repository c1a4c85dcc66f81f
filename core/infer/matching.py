"""How well a node of another row stands in for a clicked one."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf, Node, children_of
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import BLOCKS
from pagepluck.core.extract.prices import is_struck
from pagepluck.core.extract.records import GridColumn, GridRow, Record, SiblingRun
from pagepluck.core.extract.take import link_holder
from pagepluck.core.infer.cues import cues_of, value_text
from pagepluck.core.infer.outline import HEADINGS, UNREAD, Outline, outline_of, overlap
from pagepluck.core.infer.shapes import NUMERIC, address_shape, shape_of
from pagepluck.core.infer.signals import FIELD, weigh
from pagepluck.core.infer.steps import position_of
from pagepluck.core.infer.targets import holder

WRONG = -1.0
_MOST_NODES = 200


class Look(NamedTuple):
    tag: str
    classes: frozenset[str]
    route: tuple[str, ...]
    position: tuple[int, ...]
    above: frozenset[str]
    cell: int | None
    cues: frozenset[str]
    label: str
    sure: bool
    """Whether `label` is known to be one."""
    unit: str
    twins: int
    """How many elements of its row have the same markup, itself included."""
    repeatable: bool
    """Whether any row has several elements of this markup, so that markup cannot tell what a value is."""
    shape: str
    address: str
    heading: bool
    blocks: bool
    struck: bool

    @property
    def kind(self) -> object:
        return self.tag, self.classes, self.route


class Looks:
    """The looks of the nodes in some rows, each worked out once."""

    def __init__(self, page: Page, sample: Sequence[Record]) -> None:
        self.outline = outline_of(page)
        self._sample = sample
        self._counts: dict[Record, Counter[object]] = {}
        self._known: dict[tuple[Element, Node], Look] = {}

    def of(self, record: Record, node: Node) -> Look:
        key = record.element, node
        if key not in self._known:
            self._known[key] = self._look(record, node)
        return self._known[key]

    @cached_property
    def _repeatable(self) -> set[object]:
        return {
            markup for record in self._sample for markup, count in self._twins(record).items() if count > 1
        }

    def _twins(self, record: Record) -> Counter[object]:
        if record not in self._counts:
            elements = map(holder, nodes_in(record, like=record.element))
            self._counts[record] = Counter(_markup(self.outline, element) for element in elements)
        return self._counts[record]

    def _look(self, record: Record, node: Node) -> Look:
        outline, row, element = self.outline, record.element, holder(node)
        inside = outline.holds(row, element)
        top = row if inside else holder(Leaf(row, "tail"))
        cell = cell_of(record, node)
        line = []
        for above in (element, *element.iterancestors()):
            if above is top or above.getparent() is None or (cell and above.tag == "tr"):
                break
            line.append(above)
        wrappers = line if isinstance(node, Leaf) else line[1:]
        cues = cues_of(outline, node, top)
        if any(above.tag == "a" or above.tag in HEADINGS for above in line[:2]):
            # A title may have a colon or a number in it.
            cues = [
                cue
                for cue in cues
                if cue.where not in ("start", "inside")
                or (shape_of(value_text(outline, node)) == "counted" and cue.words.isascii())
            ]
        labels = (cue for cue in cues if cue.certain or cue.where in ("element before", "icon before"))
        label = max(labels, key=lambda cue: cue.certain, default=None)
        is_cell = cell is not None and len(line) == 1
        link = next((above for above in line if above.tag == "a"), None)
        text = value_text(outline, node)
        return Look(
            tag="" if isinstance(node, Leaf) else str(node.tag),
            classes=frozenset() if isinstance(node, Leaf) else _names(outline.classes[node], node),
            route=tuple(str(above.tag) for above in wrappers),
            position=(*_text_place(node), *(_place(record, above) for above in line[:4])),
            above=frozenset[str]().union(*(outline.classes[above] for above in wrappers)),
            cell=cell,
            cues=frozenset(cue.words for cue in cues),
            label="" if label is None else label.words,
            sure=label is not None and label.certain,
            unit=next((cue.words[:4] for cue in cues if cue.where in ("inside", "after")), ""),
            twins=self._twins(record)[_markup(outline, element)],
            repeatable=isinstance(node, Leaf)
            or (_markup(outline, element) in self._repeatable and not is_cell),
            shape=shape_of(text),
            address="" if link is None else address_shape(link.get("href", "")),
            heading=any(above.tag in HEADINGS for above in line),
            blocks=not isinstance(node, Leaf) and any(c.tag in BLOCKS and c.tag != "br" for c in node),
            struck=len(text) < 40 and any(map(is_struck, line[:3])) and shape_of(text) in NUMERIC,
        )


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
                and other.tag == node.tag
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


def _markup(outline: Outline, element: Element) -> object:
    return outline.route[element], outline.classes[element]


def _same_shape(one: Look, other: Look) -> bool:
    return one.shape == other.shape or {one.shape, other.shape} == {"words", "prose"}


def cell_of(record: Record, node: Node) -> int | None:
    """The column of the table's grid that a node is in, from 1."""
    if not isinstance(record, GridRow):
        return None
    element = holder(node)
    line = {element, *element.iterancestors("td", "th")}
    return next((place for place, cell in enumerate(record.cells, 1) if cell in line), None)


def tops_of(record: Record) -> list[Element]:
    if isinstance(record, GridColumn):
        return [cell for cell in record.cells if cell is not None]
    return record.members if isinstance(record, SiblingRun) else [record.element]


def nodes_in(record: Record, like: Node) -> list[Node]:
    """A row's elements, or its pieces of text if `like` is one."""
    elements = (e for top in tops_of(record) for e in top.iter("*") if e.tag not in UNREAD)
    found: list[Node] = list(islice(elements, _MOST_NODES))
    if not isinstance(like, Leaf):
        return found
    texts = (child for element in found for child in children_of(holder(element)))
    return [text for text in texts if isinstance(text, Leaf) and text.kind != "attribute"]


def _names(classes: frozenset[str], element: Element) -> frozenset[str]:
    name = element.get("itemprop") or element.get("data-testid") or element.get("data-label")
    return classes | {name} if name else classes


def _place(record: Record, element: Element) -> int:
    if isinstance(record, SiblingRun) and element in record.members:
        return [member for member in record.members if member.tag == element.tag].index(element)
    return position_of(element)


def _text_place(node: Node) -> tuple[int, ...]:
    if not isinstance(node, Leaf):
        return ()
    return (
        (0,)
        if node.kind == "text"
        else (1 + sum(1 for _ in islice(node.owner.itersiblings(preceding=True), 30)),)
    )
