"""The fields of a list's rows, and which field of a new list is a column of the old one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, holder, own_texts
from pagepluck.core.extract import Record
from pagepluck.core.infer.features.node_features import top_elements
from pagepluck.core.infer.features.page_index import UNREAD, sample_evenly
from pagepluck.core.infer.features.weights import weigh
from pagepluck.core.infer.repairs.fingerprinter import Fingerprinter
from pagepluck.core.infer.repairs.fingerprints import Fingerprint, compare_fingerprints, merge_fingerprints
from pagepluck.core.infer.repairs.weights import COLUMN, CONTENT, FIELD, THRESHOLDS

Cells = dict[Record, Node]
_MOST_ELEMENTS = 150
_MOST_ROWS = 24
_ENOUGH_TO_VARY = 4


class RowField(NamedTuple):
    cells: Cells
    portrait: Fingerprint
    share: float
    """Of the rows, how many have it."""
    variety: float | None
    """From 0 for a constant to 1 when no two values are equal. None with too few to tell."""


class FieldMatch(NamedTuple):
    score: float
    field: RowField


class FieldTable:
    """Some rows of a page, cut into fields: the nodes at the same place in the markup, with one label."""

    def __init__(self, painter: Fingerprinter, records: Sequence[Record]) -> None:
        self.painter, self.records = painter, records
        self.sample = sample_evenly(records, _MOST_ROWS)
        self._fields: dict[object, list[RowField]] = {}

    def field(self, cells: Cells, what: str, among: int) -> RowField:
        drawn = sample_evenly(list(cells.items()), _MOST_ROWS)
        portraits = [self.painter.of(node, record.element, what) for record, node in drawn]
        portrait = merge_fingerprints(portraits)
        distinct = len(portrait["same values"])
        variety = (distinct - 1) / (len(drawn) - 1) if len(drawn) >= _ENOUGH_TO_VARY else None
        return RowField(cells, portrait, len(cells) / among, variety)

    def fields(self, like: Node, what: str) -> list[RowField]:
        key = what, like.name if isinstance(like, Leaf) else ""
        if key not in self._fields:
            places: dict[object, Cells] = {}
            for record in self.sample:
                for place, node in self._nodes(record, like, what):
                    label = frozenset(self.painter.of(node, record.element, what)["label"])
                    places.setdefault((place, label), {})[record] = node
            self._fields[key] = [self.field(cells, what, len(self.sample)) for cells in places.values()]
        return self._fields[key]

    def _nodes(self, record: Record, like: Node, what: str) -> Iterator[tuple[object, Node]]:
        classes = self.painter.outline.classes
        places: dict[Element | None, object] = {}
        seen: Counter[object] = Counter()
        elements = (element for top in top_elements(record) for element in top.iter("*"))
        for element in islice(elements, _MOST_ELEMENTS):
            markup = places.get(element.getparent()), element.tag, classes[element]
            places[element] = 0 if element is record.element else hash((markup, seen[markup]))
            seen[markup] += 1
            for number, node in enumerate(value_nodes(element, like, what)):
                if element.tag not in UNREAD and self.painter.value(node, what):
                    yield (places[element], number), node


def value_nodes(element: Element, like: Node, what: str) -> list[Node]:
    """The nodes of an element that could give a value as `like` does."""
    if isinstance(like, Leaf) and like.kind == "attribute":
        return [like._replace(owner=element)] if element.get(like.name) else []
    if what == "link":
        return [element] if element.get("href") or element.tag in ("iframe", "frame") else []
    if what == "image":
        return [element] if element.tag == "img" or "url(" in element.get("style", "") else []
    if what != "text" or not len(element):
        return [element]
    return [element, *own_texts(element)]


def field_similarity(one: RowField, other: RowField) -> float:
    varieties = [field.variety for field in (one, other) if field.variety is not None]
    signals = {
        "alike": compare_fingerprints(FIELD, one.portrait, other.portrait),
        "in another share of the rows": abs(one.share - other.share),
        "only one is constant": len(varieties) == 2 and min(varieties) == 0 and max(varieties) ** 0.5,
    }
    return weigh(COLUMN, signals)


def rival_fields(old: FieldTable, column: RowField, what: str, *, is_cut: bool) -> list[RowField]:
    """The old rows' other fields, whether or not the recipe took them. `is_cut`: a regex takes a part."""
    painter = old.painter

    def repeats(record: Record, node: Node) -> bool:
        if (own := column.cells.get(record)) is None:
            return False
        one, two = holder(own), holder(node)
        is_equal = painter.value(own, what) == painter.value(node, what)
        is_nested = painter.outline.holds(one, two) or painter.outline.holds(two, one)
        return is_nested and (is_equal or is_cut) if what == "text" else is_equal

    def apart(field: RowField) -> RowField | None:
        """Where rows lack some values, one place holds the column in some and another field in the rest."""
        cells = {record: node for record, node in field.cells.items() if not repeats(record, node)}
        if len(cells) == len(field.cells):
            return field
        own = (holder(node) for record, node in cells.items() if record in column.cells)
        moved = any(painter.outline.place[element] not in taken for element in own)
        return old.field(cells, what, len(old.sample)) if moved else None

    taken = {place for node in column.cells.values() for place in _line(painter, holder(node))}
    return list(filter(None, map(apart, old.fields(next(iter(column.cells.values())), what))))


def _line(painter: Fingerprinter, element: Element) -> Iterator[int]:
    """The places of an element, of what it holds, and of what holds it."""
    yield from painter.outline.span(element)
    yield from (painter.outline.place[above] for above in element.iterancestors())


def match_field(
    column: RowField, rivals: Sequence[RowField], new: FieldTable, what: str
) -> FieldMatch | None:
    """The most similar field that is not more like one of the rivals, so that a lost column stays lost."""
    fields = new.fields(next(iter(column.cells.values())), what)
    for match in sorted((FieldMatch(field_similarity(column, f), f) for f in fields), key=lambda m: -m.score):
        if match.score < THRESHOLDS["field"]:
            break
        alike = compare_fingerprints(CONTENT, column.portrait, match.field.portrait) >= THRESHOLDS["content"]
        if alike and all(field_similarity(rival, match.field) <= match.score for rival in rivals):
            return match
    return None
