"""What is known of a node by itself and by its place in its row."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf, Node, children_of
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import BLOCKS
from pagepluck.core.documents.walks import holder, wrapper_of
from pagepluck.core.extract.records import GridColumn, GridRow, Record, SiblingRun
from pagepluck.core.extract.takes.prices import is_struck
from pagepluck.core.infer.survey.cues import cues_of, value_text
from pagepluck.core.infer.survey.outline import HEADINGS, UNREAD, Outline, outline_of
from pagepluck.core.infer.survey.shapes import NUMERIC, address_shape, shape_of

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
        top = row if inside else wrapper_of(row)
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
            position=(*_text_place(node), *(_place(outline, record, above) for above in line[:4])),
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


def _place(outline: Outline, record: Record, element: Element) -> int:
    """Among the siblings with its tag and classes, so that a badge before it does not move it."""
    before = islice(element.itersiblings(str(element.tag), preceding=True), 60)
    if isinstance(record, SiblingRun) and element in record.members:
        before = islice((other for other in before if other in record.members), 60)
    return sum(outline.classes[other] == outline.classes[element] for other in before)


def _text_place(node: Node) -> tuple[int, ...]:
    if not isinstance(node, Leaf):
        return ()
    return (
        (0,)
        if node.kind == "text"
        else (1 + sum(1 for _ in islice(node.owner.itersiblings(preceding=True), 30)),)
    )


def _markup(outline: Outline, element: Element) -> object:
    return outline.route[element], outline.classes[element]
