"""What is known of a node by itself and by its place in its row."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf, Node
from pagepluck.core.documents.text import BLOCKS
from pagepluck.core.documents.walks import holder, lineage, own_texts, wrapper_of
from pagepluck.core.extract.records import GridColumn, GridRow, Record, SiblingRun
from pagepluck.core.extract.takes.prices import is_struck
from pagepluck.core.infer.survey.cues import Cue, cues_of
from pagepluck.core.infer.survey.outline import HEADINGS, UNREAD, Outline
from pagepluck.core.infer.survey.shapes import NUMERIC, Shape, address_shape, shape_of

_MOST_NODES = 200


class Markup(NamedTuple):
    tag: str
    classes: frozenset[str]
    route: tuple[str, ...]
    """The tags above it in its row."""


class Look(NamedTuple):
    markup: Markup
    position: tuple[int, ...]
    above: frozenset[str]
    """The classes above it in its row."""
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
    shape: Shape
    address: str
    heading: bool
    blocks: bool
    struck: bool


class Looks:
    """The looks of the nodes in some rows, each worked out once."""

    def __init__(self, outline: Outline, sample: Sequence[Record]) -> None:
        self.outline = outline
        self._sample = sample
        self._elements: dict[Record, list[Element]] = {}
        self._counts: dict[Record, Counter[object]] = {}
        self._known: dict[tuple[Element, Node], Look] = {}

    def of(self, record: Record, node: Node) -> Look:
        key = record.element, node
        if key not in self._known:
            self._known[key] = self._look(record, node)
        return self._known[key]

    def elements_in(self, record: Record) -> list[Element]:
        if record not in self._elements:
            elements = (e for top in tops_of(record) for e in top.iter("*") if e.tag not in UNREAD)
            self._elements[record] = list(islice(elements, _MOST_NODES))
        return self._elements[record]

    def texts_in(self, record: Record) -> list[Leaf]:
        return [text for element in self.elements_in(record) for text in own_texts(element)]

    @cached_property
    def _repeatable(self) -> set[object]:
        return {kind for record in self._sample for kind, count in self._twins(record).items() if count > 1}

    def _twins(self, record: Record) -> Counter[object]:
        if record not in self._counts:
            self._counts[record] = Counter(map(self._kind, self.elements_in(record)))
        return self._counts[record]

    def _kind(self, element: Element) -> object:
        return self.outline.route[element], self.outline.classes[element]

    def _look(self, record: Record, node: Node) -> Look:
        outline, element = self.outline, holder(node)
        top = record.element if outline.holds(record.element, element) else wrapper_of(record.element)
        cell = grid_place(record, node)
        line = _line_up_to(top, element, in_grid=cell is not None)
        wrappers = line if isinstance(node, Leaf) else line[1:]
        text = outline.text(node)
        shape = shape_of(text)
        cues = _without_titles(cues_of(outline, node, top), line, shape)
        labels = (cue for cue in cues if cue.certain or cue.where in ("element before", "icon before"))
        label = max(labels, key=lambda cue: cue.certain, default=None)
        link = next((above for above in line if above.tag == "a"), None)
        is_cell = cell is not None and len(line) == 1
        return Look(
            markup=_markup(outline, node, wrappers),
            position=(*_text_place(node), *(_place(outline, record, above) for above in line[:4])),
            above=frozenset[str]().union(*(outline.classes[above] for above in wrappers)),
            cell=cell,
            cues=frozenset(cue.words for cue in cues),
            label="" if label is None else label.words,
            sure=label is not None and label.certain,
            unit=next((cue.words[:4] for cue in cues if cue.where in ("inside", "after")), ""),
            twins=self._twins(record)[self._kind(element)],
            repeatable=isinstance(node, Leaf) or (self._kind(element) in self._repeatable and not is_cell),
            shape=shape,
            address="" if link is None else address_shape(link.get("href", "")),
            heading=any(above.tag in HEADINGS for above in line),
            blocks=not isinstance(node, Leaf) and any(c.tag in BLOCKS and c.tag != "br" for c in node),
            struck=shape in NUMERIC and len(text) < 40 and any(map(is_struck, line[:3])),
        )


def grid_place(record: Record, node: Node) -> int | None:
    """The column of the table's grid that a node is in, from 1."""
    if not isinstance(record, GridRow):
        return None
    element = holder(node)
    line = {element, *element.iterancestors("td", "th")}
    return next((place for place, cell in enumerate(record.cells, 1) if cell in line), None)


def tops_of(record: Record) -> list[Element]:
    """The outermost elements of a row."""
    if isinstance(record, GridColumn):
        return [cell for cell in record.cells if cell is not None]
    return record.members if isinstance(record, SiblingRun) else [record.element]


def _marks(outline: Outline, element: Element) -> frozenset[str]:
    """An element's classes, and any attribute that names it as a class does."""
    name = element.get("itemprop") or element.get("data-testid") or element.get("data-label")
    return outline.classes[element] | {name} if name else outline.classes[element]


def _line_up_to(top: Element, element: Element, in_grid: bool) -> list[Element]:
    def is_below(above: Element) -> bool:
        return above is not top and not (in_grid and above.tag == "tr")

    return list(takewhile(is_below, lineage(element)[:-1]))


def _markup(outline: Outline, node: Node, wrappers: list[Element]) -> Markup:
    route = tuple(str(above.tag) for above in wrappers)
    if isinstance(node, Leaf):
        return Markup("", frozenset(), route)
    return Markup(str(node.tag), _marks(outline, node), route)


def _without_titles(cues: list[Cue], line: list[Element], shape: Shape) -> list[Cue]:
    """A title may have a colon or a number in it."""
    if not any(above.tag == "a" or above.tag in HEADINGS for above in line[:2]):
        return cues
    return [
        c for c in cues if c.where not in ("start", "inside") or (shape == "counted" and c.words.isascii())
    ]


def _place(outline: Outline, record: Record, element: Element) -> int:
    """Among the siblings with its tag and classes, so that a badge before it does not move it."""
    if element.getprevious() is None:
        return 0
    before = list(islice(element.itersiblings(str(element.tag), preceding=True), 60))
    if isinstance(record, SiblingRun) and element in record.members:
        before = [other for other in before if other in record.members]
    return sum(outline.classes[other] == outline.classes[element] for other in before)


def _text_place(node: Node) -> tuple[int, ...]:
    if not isinstance(node, Leaf):
        return ()
    if node.kind == "text":
        return (0,)
    return (1 + sum(1 for _ in islice(node.owner.itersiblings(preceding=True), 30)),)
