"""Splits a list's rows into fields, and matches an old column with a field of the new list."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, holder, own_texts
from pagepluck.core.extract import Record
from pagepluck.core.infer.features.node_features import top_elements
from pagepluck.core.infer.features.page_index import UNREAD, sample_evenly
from pagepluck.core.infer.features.weights import weigh
from pagepluck.core.infer.lists.columns.alignment import Alignment
from pagepluck.core.infer.repairs.fingerprints import Fingerprint, compare_fingerprints, merge_fingerprints
from pagepluck.core.infer.repairs.make_fingerprints import Fingerprinter
from pagepluck.core.infer.repairs.weights import COLUMN, CONTENT, FIELD, MARGINS, SAMPLE_SIZES, THRESHOLDS
from pagepluck.core.recipe import Take

Cells = dict[Record, Node]


class RowField(NamedTuple):
    cells: Cells
    fingerprint: Fingerprint
    share: float
    """Of the rows, how many have it."""
    variety: float | None
    """From 0 for a constant to 1 when no two values are equal. None with too few to tell."""


class FieldMatch(NamedTuple):
    score: float
    field: RowField


class FieldTable:
    """Some rows of a page, split into fields: the nodes that are aligned, and have one label."""

    def __init__(self, fingerprinter: Fingerprinter, records: Sequence[Record]) -> None:
        self.fingerprinter, self.records = fingerprinter, records
        self.sample = sample_evenly(records, SAMPLE_SIZES["rows for a field's fingerprint"])
        self._fields: dict[object, list[RowField]] = {}
        self._alignments: dict[str, Alignment] = {}

    def field(self, cells: Cells, take: str, among: int) -> RowField:
        sampled = sample_evenly(list(cells.items()), SAMPLE_SIZES["rows for a field's fingerprint"])
        fingerprints = [self.fingerprinter.of(node, record.element, take) for record, node in sampled]
        fingerprint = merge_fingerprints(fingerprints)
        distinct = len(fingerprint["same values"])
        variety = (
            (distinct - 1) / (len(sampled) - 1)
            if len(sampled) >= SAMPLE_SIZES["rows that show variety"]
            else None
        )
        return RowField(cells, fingerprint, len(cells) / among, variety)

    def fields(self, like: Node, take: str) -> list[RowField]:
        key = take, like.name if isinstance(like, Leaf) else ""
        if key not in self._fields:
            places: dict[object, Cells] = {}
            for record in self.sample:
                for place, node in self._nodes(record, like, take):
                    label = frozenset(self.fingerprinter.of(node, record.element, take)["label"])
                    places.setdefault((place, label), {})[record] = node
            self._fields[key] = [self.field(cells, take, len(self.sample)) for cells in places.values()]
        return self._fields[key]

    def _nodes(self, record: Record, like: Node, take: str) -> Iterator[tuple[object, Node]]:
        """Yield a row's values, each with a key that is equal for the same field of other rows."""
        elements = (element for top in top_elements(record) for element in top.iter("*"))
        for element in islice(elements, SAMPLE_SIZES["elements of a row for its fields"]):
            for number, node in enumerate(() if element.tag in UNREAD else value_nodes(element, like, take)):
                if self.fingerprinter.value(node, take):
                    yield (self._field_of(record, element, take), number), node

    def _field_of(self, record: Record, element: Element, take: str) -> object:
        if take not in self._alignments:
            self._alignments[take] = Alignment(
                self.fingerprinter.index, self.sample, own_words=take == Take.LINK
            )
        field = self._alignments[take].field_of(record, element)
        # A table that is read sideways is not aligned.
        return field or (element.tag, next(element.iterancestors("tr"), None))


def value_nodes(element: Element, like: Node, take: str) -> list[Node]:
    """Return the nodes of an element that could give a value as `like` does."""
    if isinstance(like, Leaf) and like.kind == "attribute":
        return [like._replace(owner=element)] if element.get(like.name) else []
    if take == Take.LINK:
        return [element] if element.get("href") or element.tag in ("iframe", "frame") else []
    if take == Take.IMAGE:
        return [element] if element.tag == "img" or "url(" in element.get("style", "") else []
    if take != Take.TEXT or not len(element):
        return [element]
    return [element, *own_texts(element)]


def field_similarity(one: RowField, other: RowField) -> float:
    varieties = [field.variety for field in (one, other) if field.variety is not None]
    signals = {
        "alike": compare_fingerprints(FIELD, one.fingerprint, other.fingerprint),
        "in another share of the rows": abs(one.share - other.share),
        "only one is constant": len(varieties) == 2 and min(varieties) == 0 and max(varieties) ** 0.5,
    }
    return weigh(COLUMN, signals)


def rival_fields(old: FieldTable, column: RowField, take: str, *, is_cut: bool) -> list[RowField]:
    """Return the old rows' other fields, taken by the recipe or not. `is_cut`: a regex takes a part."""
    fingerprinter = old.fingerprinter

    def repeats(record: Record, node: Node) -> bool:
        if (own := column.cells.get(record)) is None:
            return False
        one, two = holder(own), holder(node)
        is_equal = fingerprinter.value(own, take) == fingerprinter.value(node, take)
        is_nested = fingerprinter.index.holds(one, two) or fingerprinter.index.holds(two, one)
        return is_nested and (is_equal or is_cut) if take == Take.TEXT else is_equal

    def apart(field: RowField) -> RowField | None:
        """Return the field without the column's cells, which share its place where rows lack a value."""
        cells = {record: node for record, node in field.cells.items() if not repeats(record, node)}
        if len(cells) == len(field.cells):
            return field
        own = (holder(node) for record, node in cells.items() if record in column.cells)
        moved = any(fingerprinter.index.place[element] not in taken for element in own)
        return old.field(cells, take, len(old.sample)) if moved else None

    taken = {place for node in column.cells.values() for place in _line(fingerprinter, holder(node))}
    return list(filter(None, map(apart, old.fields(next(iter(column.cells.values())), take))))


def _line(fingerprinter: Fingerprinter, element: Element) -> Iterator[int]:
    """Yield the numbers of an element, of what it holds, and of what holds it."""
    yield from fingerprinter.index.span(element)
    yield from (fingerprinter.index.place[above] for above in element.iterancestors())


def match_field(
    column: RowField, rivals: Sequence[RowField], new: FieldTable, take: str
) -> FieldMatch | None:
    """Return the most similar field that is not more like a rival, so that a lost column stays lost."""
    fields = new.fields(next(iter(column.cells.values())), take)
    for match in sorted((FieldMatch(field_similarity(column, f), f) for f in fields), key=lambda m: -m.score):
        if match.score < THRESHOLDS["field"]:
            break
        alike = (
            compare_fingerprints(CONTENT, column.fingerprint, match.field.fingerprint)
            >= THRESHOLDS["content"]
        )
        if alike and not any(_claims(rival, match, fields) for rival in rivals):
            return match
    return None


def _claims(rival: RowField, match: FieldMatch, fields: Sequence[RowField]) -> bool:
    """Tell whether another old field is more like a match than the column is, and has no better one."""
    similarity = field_similarity(rival, match.field)
    if similarity <= match.score + MARGINS["twin fields"]:
        # Of two like fields, such as the scores of two teams, the rival may have the other.
        twins = (
            each
            for each in fields
            if each.fingerprint["same values"] != match.field.fingerprint["same values"]
        )
        return similarity > match.score and all(field_similarity(rival, each) <= similarity for each in twins)
    return True
