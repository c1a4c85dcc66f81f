"""What "not this one" means: that its row is no record, or only that its cell is wrong."""

from collections.abc import Sequence

from pagepluck.core.documents.nodes import Element, Node
from pagepluck.core.extract.records import Record
from pagepluck.core.infer.column_search import Rows
from pagepluck.core.infer.kin import SURE
from pagepluck.core.infer.matching import Look
from pagepluck.core.infer.outline import Outline, overlap, usual_traits
from pagepluck.core.infer.regions import is_advert
from pagepluck.core.infer.row_sets import RowSet
from pagepluck.core.infer.shapes import NUMERIC
from pagepluck.core.infer.targets import Target, anchor

_DOUBTED = -1.0


def rejected_rows(found: RowSet, rows: Rows, targets: Sequence[Target], first: str) -> list[Element]:
    """The rows to leave out. Rows that are unusual in the same way become doubtful in `found`."""
    clicked = set(found.homes.values())
    rejected = []
    for target in targets:
        for node in target.unwanted if target.name not in found.outer else ():
            record = rows.around(node)
            row = _candidate_around(found, node) if record is None else record.element
            if row is None or row in clicked:
                continue
            if record is None or not _is_cell_fault(found, rows, target, record, node, target.name == first):
                rejected.append(row)
    for row in rejected:
        for other in _others_like(found, row, clicked):
            if found.kin[other] < SURE:
                found.kin[other] = _DOUBTED
    return rejected


def _candidate_around(found: RowSet, node: Node) -> Element | None:
    """A short path may take in a row that the evidence was against, or that it never looked at."""
    element, model = anchor(node), found.models[0]
    line = [above for above in (element, *element.iterancestors()) if not found.outline.holds(above, model)]
    likely = [above for above in line if above in found.kin] or [a for a in line if a.tag == model.tag]
    return next(iter(likely), None)


def _is_cell_fault(
    found: RowSet, rows: Rows, target: Target, record: Record, node: Node, first: bool
) -> bool:
    look = rows.looks.of(record, node)
    examples = [rows.looks.of(home, each) for each in target.wanted if (home := rows.around(each))]
    if first:
        return look.struck and not any(example.struck for example in examples)
    outline = found.outline
    usual = overlap(usual_traits(outline, found.members), outline.traits(record.element)) > 0.6
    return usual and not is_advert(record.element) and all(_differs(look, each) for each in examples)


def _differs(one: Look, other: Look) -> bool:
    shapes = (one.shape in NUMERIC) != (other.shape in NUMERIC)
    markup = (one.tag, one.classes, one.route, one.above) != (
        other.tag,
        other.classes,
        other.route,
        other.above,
    )
    return markup or shapes or one.position != other.position or (one.sure and one.label != other.label)


def _others_like(found: RowSet, rejected: Element, clicked: set[Element]) -> list[Element]:
    outline = found.outline
    marks = {row: _marks(outline, row) for row in {*found.members, *clicked, rejected}}
    unusual = marks[rejected].difference(*(marks[row] for row in clicked))
    unusual = {mark for mark in unusual if 2 * sum(mark in each for each in marks.values()) <= len(marks)}
    text = outline.text(rejected)
    alike = [row for row in found.members if (unusual and unusual <= marks[row]) or outline.text(row) == text]
    group = next((group for group in found.groups if rejected in group), [])
    if (
        len(alike) <= 1
        and group[:1] == [rejected]
        and clicked.isdisjoint(group)
        and _stands_apart(found, group)
    ):
        return group
    return alike


def _marks(outline: Outline, row: Element) -> frozenset[str]:
    own = (f"own {name}" for name in (*row.get("class", "").split(), *row.attrib))
    return outline.traits(row).union(name for name in own if not any(map(str.isdigit, name)))


def _stands_apart(found: RowSet, group: list[Element]) -> bool:
    """Whether a group of rows is a list of its own, and not one line of a grid."""
    return len(found.groups) <= 3 or sum(len(other) == len(group) for other in found.groups) == 1
