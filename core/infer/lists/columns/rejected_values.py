"""Works out what "Not this one" means: that its row is no record, or only that its cell is wrong."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from pagepluck.core.document import Element, Node, self_and_ancestors
from pagepluck.core.extract import Record
from pagepluck.core.infer.features.boilerplate_regions import is_advert
from pagepluck.core.infer.features.node_features import NodeFeatures
from pagepluck.core.infer.features.page_index import PageIndex, dice, usual_traits
from pagepluck.core.infer.features.stable_class_names import NUMBERED, name_risk
from pagepluck.core.infer.features.value_types import NUMERIC
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW
from pagepluck.core.infer.picks_by_column import ColumnTarget, anchor

_DOUBTED = -1.0
_PROMINENT = re.compile("sticky|featured")
_THRESHOLDS = {"likeness of a record": 0.6, "extra content of a wrapper": 8, "most separate lists": 3}


def find_rejected_rows(
    found: RowSet, rows: RowSample, targets: Sequence[ColumnTarget], first: str
) -> list[Element]:
    """Return the rows to leave out. Rows that are unusual in the same way become doubtful in `found`."""
    clicked = set(found.row_of.values())
    rejected = []
    for target in targets:
        for node in target.unwanted if not found.is_outer(target) else ():
            record = rows.around(node)
            row = _candidate_around(found, node) if record is None else record.element
            if row is None or row in clicked:
                continue
            if record is None or not _is_cell_fault(found, rows, target, record, node, target.name == first):
                rejected.append(row)
    for row in rejected:
        for other in _others_like(found, row):
            if found.scores[other] < CERTAIN_ROW:
                found.scores[other] = _DOUBTED
    return rejected


def _candidate_around(found: RowSet, node: Node) -> Element | None:
    """Return the row around a node that a short path took in against the evidence, or without any."""
    element, model = anchor(node), found.models[0]
    line = [above for above in self_and_ancestors(element) if not found.index.holds(above, model)]
    likely = [above for above in line if above in found.scores] or [a for a in line if a.tag == model.tag]
    return next(iter(likely), None)


def _is_cell_fault(
    found: RowSet, rows: RowSample, target: ColumnTarget, record: Record, node: Node, first: bool
) -> bool:
    features = rows.features.of(record, node)
    examples = [rows.features.of(home, each) for each in target.wanted if (home := rows.around(each))]
    if first:
        return features.struck and not any(example.struck for example in examples)
    index, row = found.index, record.element
    if (
        is_advert(row)
        or dice(usual_traits(index, found.members), index.traits(row)) < _THRESHOLDS["likeness of a record"]
    ):
        return False
    # Emptying a cell loses less than dropping a row, so only a row with a mark of its own goes.
    marked = _unusual_marks(found, row, partial(_own_marks, index))
    return not marked or all(_differs(features, example) for example in examples)


def _differs(one: NodeFeatures, other: NodeFeatures) -> bool:
    shapes = (one.shape in NUMERIC) != (other.shape in NUMERIC)
    return shapes or (one.markup, one.position, one.struck) != (other.markup, other.position, other.struck)


def _others_like(found: RowSet, rejected: Element) -> list[Element]:
    index = found.index
    for marks_of in (partial(_own_marks, index), index.traits):
        if unusual := _unusual_marks(found, rejected, marks_of):
            return [row for row in found.members if unusual <= marks_of(row)]
    group = next((group for group in found.groups if rejected in group), [])
    is_unclicked = set(group).isdisjoint(found.row_of.values())
    if group[:1] == [rejected] and is_unclicked and _stands_apart(found, group):
        return group
    return [row for row in found.members if index.text(row) == index.text(rejected)]


def _unusual_marks(
    found: RowSet, row: Element, marks_of: Callable[[Element], frozenset[str]]
) -> frozenset[str]:
    """Return the marks of a row that no clicked row has, and that most others lack."""
    uses = Counter(mark for member in found.members for mark in marks_of(member))
    marks = marks_of(row).difference(*map(marks_of, found.row_of.values()))
    return frozenset(mark for mark in marks if 2 * uses[mark] < len(found.members))


def _own_marks(index: PageIndex, row: Element) -> frozenset[str]:
    """Return the classes and attributes of a row, and of the wrappers around it alone."""
    line = takewhile(
        lambda above: index.weight(above) < index.weight(row) + _THRESHOLDS["extra content of a wrapper"],
        self_and_ancestors(row),
    )
    names = (name for element in line for name in (*element.get("class", "").split(), *element.attrib))
    return frozenset(name for name in names if name_risk(name) < NUMBERED or _PROMINENT.search(name))


def _stands_apart(found: RowSet, group: list[Element]) -> bool:
    """Tell whether a group of rows is a list of its own, and not one line of a grid."""
    return (
        len(found.groups) <= _THRESHOLDS["most separate lists"]
        or sum(len(other) == len(group) for other in found.groups) == 1
    )
