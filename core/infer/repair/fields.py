"""The fields of a list's rows, and which field of a new list is a column of the old one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf, Node
from pagepluck.core.documents.walks import holder, own_texts
from pagepluck.core.extract.records import Record
from pagepluck.core.infer.repair.painter import Painter
from pagepluck.core.infer.repair.portraits import Portrait, blend, likeness
from pagepluck.core.infer.repair.signals import COLUMN, CONTENT, FIELD, LEAST
from pagepluck.core.infer.survey.looks import tops_of
from pagepluck.core.infer.survey.outline import UNREAD, spread
from pagepluck.core.infer.survey.signals import weigh

Cells = dict[Record, Node]
_MOST_ELEMENTS = 150
_MOST_ROWS = 24
_ENOUGH_TO_VARY = 4


class Field(NamedTuple):
    cells: Cells
    portrait: Portrait
    share: float
    """Of the rows, how many have it."""
    variety: float | None
    """From 0 for a constant to 1 when no two values are equal. None with too few to tell."""


class Match(NamedTuple):
    score: float
    field: Field


class Sheet:
    """Some rows of a page, cut into fields: the nodes at the same place in the markup, with one label."""

    def __init__(self, painter: Painter, records: Sequence[Record]) -> None:
        self.painter, self.records = painter, records
        self.sample = spread(records, _MOST_ROWS)
        self._fields: dict[object, list[Field]] = {}

    def field(self, cells: Cells, what: str, among: int) -> Field:
        drawn = spread(list(cells.items()), _MOST_ROWS)
        portraits = [self.painter.of(node, record.element, what) for record, node in drawn]
        portrait = blend(portraits)
        distinct = len(portrait["same values"])
        variety = (distinct - 1) / (len(drawn) - 1) if len(drawn) >= _ENOUGH_TO_VARY else None
        return Field(cells, portrait, len(cells) / among, variety)

    def fields(self, like: Node, what: str) -> list[Field]:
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
        elements = (element for top in tops_of(record) for element in top.iter("*"))
        for element in islice(elements, _MOST_ELEMENTS):
            markup = places.get(element.getparent()), element.tag, classes[element]
            places[element] = 0 if element is record.element else hash((markup, seen[markup]))
            seen[markup] += 1
            for number, node in enumerate(forms_of(element, like, what)):
                if element.tag not in UNREAD and self.painter.value(node, what):
                    yield (places[element], number), node


def forms_of(element: Element, like: Node, what: str) -> list[Node]:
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


def field_likeness(one: Field, other: Field) -> float:
    varieties = [field.variety for field in (one, other) if field.variety is not None]
    signals = {
        "alike": likeness(FIELD, one.portrait, other.portrait),
        "in another share of the rows": abs(one.share - other.share),
        "only one is constant": len(varieties) == 2 and min(varieties) == 0 and max(varieties) ** 0.5,
    }
    return weigh(COLUMN, signals)


def rivals_of(old: Sheet, column: Field, what: str, *, is_cut: bool) -> list[Field]:
    """The old rows' other fields, whether or not the recipe took them. `is_cut`: a regex takes a part."""
    painter = old.painter

    def repeats(record: Record, node: Node) -> bool:
        if (own := column.cells.get(record)) is None:
            return False
        one, two = holder(own), holder(node)
        is_equal = painter.value(own, what) == painter.value(node, what)
        is_nested = painter.outline.holds(one, two) or painter.outline.holds(two, one)
        return is_nested and (is_equal or is_cut) if what == "text" else is_equal

    def apart(field: Field) -> Field | None:
        """Where rows lack some values, one place holds the column in some and another field in the rest."""
        cells = {record: node for record, node in field.cells.items() if not repeats(record, node)}
        if len(cells) == len(field.cells):
            return field
        own = (holder(node) for record, node in cells.items() if record in column.cells)
        moved = any(painter.outline.place[element] not in taken for element in own)
        return old.field(cells, what, len(old.sample)) if moved else None

    taken = {place for node in column.cells.values() for place in _line(painter, holder(node))}
    return list(filter(None, map(apart, old.fields(next(iter(column.cells.values())), what))))


def _line(painter: Painter, element: Element) -> Iterator[int]:
    """The places of an element, of what it holds, and of what holds it."""
    yield from painter.outline.span(element)
    yield from (painter.outline.place[above] for above in element.iterancestors())


def match_field(column: Field, rivals: Sequence[Field], new: Sheet, what: str) -> Match | None:
    """The most similar field that is not more like one of the rivals, so that a lost column stays lost."""
    fields = new.fields(next(iter(column.cells.values())), what)
    for match in sorted((Match(field_likeness(column, f), f) for f in fields), key=lambda m: -m.score):
        if match.score < LEAST["field"]:
            break
        alike = likeness(CONTENT, column.portrait, match.field.portrait) >= LEAST["content"]
        if alike and all(field_likeness(rival, match.field) <= match.score for rival in rivals):
            return match
    return None
