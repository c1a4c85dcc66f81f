"""Describes a node by its markup, label, value and position in its row."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from pagepluck.core.document import (
    BLOCKS,
    Element,
    Leaf,
    Node,
    holder,
    is_element,
    own_texts,
    parent_or_root,
    self_and_ancestors,
    tidy,
)
from pagepluck.core.extract import GridColumn, GridRow, Record, SiblingRun, is_struck
from pagepluck.core.infer.features.label_finder import find_labels
from pagepluck.core.infer.features.labels import Label, has_label_tag
from pagepluck.core.infer.features.page_index import HEADINGS, UNREAD, PageIndex
from pagepluck.core.infer.features.value_types import NUMERIC, ValueType, url_pattern, value_type

_MOST_NODES = 200
# How much is read.
_LIMITS = {
    "levels of position": 4,
    "letters of a unit": 4,
    "levels to a strike": 3,
    "siblings": 60,
    "texts": 30,
}
_LONGEST_STRUCK_PRICE = 40
_SHARE_WITH_A_LABEL = 0.35


class Markup(NamedTuple):
    tag: str
    classes: frozenset[str]
    route: tuple[str, ...]
    """The tags above it in its row."""


class NodeFeatures(NamedTuple):
    """What is compared to tell whether two nodes are the same field of their records."""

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
    shape: ValueType
    address: str
    heading: bool
    blocks: bool
    struck: bool


class FeatureCache:
    """Works out the features of the nodes in some rows, each once."""

    def __init__(self, index: PageIndex, sample: Sequence[Record]) -> None:
        self.index = index
        self._sample = sample
        self._elements: dict[Record, list[Element]] = {}
        self._repeatable: dict[int, bool] = {}
        self._recurring: dict[str, bool] = {}
        self._known: dict[tuple[Element, Node], NodeFeatures] = {}

    def of(self, record: Record, node: Node) -> NodeFeatures:
        key = record.element, node
        if key not in self._known:
            self._known[key] = self._describe(record, node)
        return self._known[key]

    def elements_in(self, record: Record) -> list[Element]:
        if record not in self._elements:
            elements = (e for top in top_elements(record) for e in top.iter("*") if e.tag not in UNREAD)
            self._elements[record] = list(islice(elements, _MOST_NODES))
        return self._elements[record]

    def texts_in(self, record: Record) -> list[Leaf]:
        return [text for element in self.elements_in(record) for text in own_texts(element)]

    def is_repeatable(self, element: Element) -> bool:
        """Tell whether any row has several elements of this one's markup."""
        cousins = self.index.cousins(element)
        if id(cousins) not in self._repeatable:
            counts = (self._count_twins(record, element) for record in self._sample)
            self._repeatable[id(cousins)] = len(cousins) > 1 and any(count > 1 for count in counts)
        return self._repeatable[id(cousins)]

    def is_template(self, label: Label) -> bool:
        """Tell whether a label is the site's own wording, and not a value that one row happens to have."""
        is_marked = label.element is not None and has_label_tag(label.element)
        if label.where == "icon before" or is_marked or len(self._sample) < 2:
            return True
        has_colon = label.certain and (label.where != "element before" or label.confidence == 1)
        if label.words not in self._recurring:
            rows = sum(label.words in text for text in self._row_texts)
            self._recurring[label.words] = rows >= max(2, _SHARE_WITH_A_LABEL * len(self._sample))
        return has_colon or self._recurring[label.words]

    @cached_property
    def _row_texts(self) -> list[str]:
        tops = ([top for top in top_elements(record) if is_element(top)] for record in self._sample)
        return [tidy(" ".join(f"{top.xpath('string()')} {top.tail or ''}" for top in each)) for each in tops]

    def _count_twins(self, record: Record, element: Element) -> int:
        tops = (top for top in top_elements(record) if top in self.index.place)
        return sum(self.index.count_cousins(element, self.index.span(top)) for top in tops)

    def _describe(self, record: Record, node: Node) -> NodeFeatures:
        index, element = self.index, holder(node)
        top = record.element if index.holds(record.element, element) else parent_or_root(record.element)
        cell = grid_column(record, node)
        line = _ancestors_below(top, element, in_grid=cell is not None)
        wrappers = line if isinstance(node, Leaf) else line[1:]
        text = index.text(node)
        shape = value_type(text)
        cues = _drop_title_cues([*filter(self.is_template, find_labels(index, node, top))], line, shape)
        labels = (cue for cue in cues if cue.certain or cue.where in ("element before", "icon before"))
        label = max(labels, key=lambda cue: cue.certain, default=None)
        link = next((above for above in line if above.tag == "a"), None)
        is_cell = cell is not None and len(line) == 1
        return NodeFeatures(
            markup=_markup(index, node, wrappers),
            position=(
                *_text_index(node),
                *(_sibling_index(index, record, above) for above in line[: _LIMITS["levels of position"]]),
            ),
            above=frozenset[str]().union(*(index.classes[above] for above in wrappers)),
            cell=cell,
            cues=frozenset(cue.words for cue in cues),
            label="" if label is None else label.words,
            sure=label is not None and label.certain,
            unit=next(
                (
                    cue.words[: _LIMITS["letters of a unit"]]
                    for cue in cues
                    if cue.where in ("inside", "after")
                ),
                "",
            ),
            twins=self._count_twins(record, element),
            repeatable=isinstance(node, Leaf) or (not is_cell and self.is_repeatable(element)),
            shape=shape,
            address="" if link is None else url_pattern(link.get("href", "")),
            heading=any(above.tag in HEADINGS for above in line),
            blocks=not isinstance(node, Leaf) and any(c.tag in BLOCKS and c.tag != "br" for c in node),
            struck=shape in NUMERIC
            and len(text) < _LONGEST_STRUCK_PRICE
            and any(map(is_struck, line[: _LIMITS["levels to a strike"]])),
        )


def grid_column(record: Record, node: Node) -> int | None:
    """Return the column of the table's grid that a node is in, from 1."""
    if not isinstance(record, GridRow):
        return None
    element = holder(node)
    line = {element, *element.iterancestors("td", "th")}
    return next((place for place, cell in enumerate(record.cells, 1) if cell in line), None)


def top_elements(record: Record) -> list[Element]:
    """Return the outermost elements of a row."""
    if isinstance(record, GridColumn):
        return [cell for cell in record.cells if cell is not None]
    return record.members if isinstance(record, SiblingRun) else [record.element]


def _class_like_names(index: PageIndex, element: Element) -> frozenset[str]:
    """Return an element's classes, and any attribute that names it as a class does."""
    name = element.get("itemprop") or element.get("data-testid") or element.get("data-label")
    return index.classes[element] | {name} if name else index.classes[element]


def _ancestors_below(top: Element, element: Element, in_grid: bool) -> list[Element]:
    def is_below(above: Element) -> bool:
        return above is not top and not (in_grid and above.tag == "tr")

    return list(takewhile(is_below, self_and_ancestors(element)[:-1]))


def _markup(index: PageIndex, node: Node, wrappers: list[Element]) -> Markup:
    route = tuple(str(above.tag) for above in wrappers)
    if isinstance(node, Leaf):
        return Markup("", frozenset(), route)
    return Markup(str(node.tag), _class_like_names(index, node), route)


def _drop_title_cues(cues: list[Label], line: list[Element], shape: ValueType) -> list[Label]:
    """Drop the labels and units found inside a title, which may have a colon or a number in it."""
    if not any(above.tag == "a" or above.tag in HEADINGS for above in line[:2]):
        return cues
    return [
        c for c in cues if c.where not in ("start", "inside") or (shape == "counted" and c.words.isascii())
    ]


def _sibling_index(index: PageIndex, record: Record, element: Element) -> int:
    """Count the earlier siblings with the same tag and classes, so that a badge moves nothing."""
    if element.getprevious() is None:
        return 0
    before = list(islice(element.itersiblings(str(element.tag), preceding=True), _LIMITS["siblings"]))
    if isinstance(record, SiblingRun) and element in record.members:
        before = [other for other in before if other in record.members]
    return sum(index.classes[other] == index.classes[element] for other in before)


def _text_index(node: Node) -> tuple[int, ...]:
    if not isinstance(node, Leaf):
        return ()
    if node.kind == "text":
        return (0,)
    return (1 + sum(1 for _ in islice(node.owner.itersiblings(preceding=True), _LIMITS["texts"])),)
