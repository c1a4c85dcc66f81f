"""Telling when a click is on a value that one of the columns missed."""

from dataclasses import replace

from pagepluck.core.documents.nodes import Element, Leaf, as_node, element_of
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.records import Record, find_records
from pagepluck.core.extract.table import locate_column, read_column
from pagepluck.core.extract.takes.take import take
from pagepluck.core.infer.clicks.lessons import Lesson, Outcome, Wish, records_near, taught
from pagepluck.core.infer.columns.sampling import Rows
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.survey.shapes import has_digit, shape_of


def as_missed_value(lesson: Lesson, records: list[Record], pick: Pick) -> Outcome | None:
    """The click as a correction, if a column of values like this one has a gap just here."""
    page, element = lesson.page, element_of(pick.node)
    whole = pick.node.value if isinstance(pick.node, Leaf) else take(page, pick.node, pick.take)
    value = pick.part or whole
    if element is None or not value:
        return None
    around = Rows(page, records).around(element)
    place = records.index(around) if around else None
    likely = []
    for column in lesson.level.columns:
        values = read_column(page, records, column)
        if column.take == pick.take and (place is None or values[place] is None):
            likely.append((_likeness(element, value, values, locate_column(records, column)), column))
    for likeness, column in sorted(likely, key=lambda pair: -pair[0]):
        if likeness >= 2 and (outcome := _corrected(lesson, replace(pick, name=column.name), place)):
            return outcome
    return None


def _corrected(lesson: Lesson, pick: Pick, place: int | None) -> Outcome | None:
    try:
        if place is not None and _shares_rows(lesson, pick):
            return None
        outcome = taught("corrected", lesson, pick, Wish())
    except LearnError:
        return None
    # A value outside the rows is a missed one only if it brings a row of its own.
    before, after = (len(find_records(lesson.page, level.rows)) for level in (lesson.level, outcome.level))
    return outcome if place is not None or before < after <= 4 * before else None


def _shares_rows(lesson: Lesson, pick: Pick) -> bool:
    """Whether, as a column of its own, the value would stand beside this column's in some row."""
    apart = taught("new", lesson, replace(pick, name="\0"), Wish()).level
    records = records_near(find_records(lesson.page, apart.rows), pick.node)
    old, new = (locate_column(records, c) for c in apart.columns if c.name in (pick.name, "\0"))
    return any(a is not None and b is not None and a != b for a, b in zip(old, new, strict=True))


def _likeness(element: Element, value: str, values: list[str | None], matches: list[object]) -> int:
    """How many ways a value is like those of a column. Two make it likely to belong there."""
    nodes = (node for node in map(as_node, matches) if node is not None)
    others = [other for other in map(element_of, nodes) if other is not None]
    shape = shape_of(value)
    if shape not in {shape_of(other) for other in values if other}:
        return 0
    classes = set(element.get("class", "").split())
    same_class = any(classes.intersection(other.get("class", "").split()) for other in others)
    same_tag = any(other.tag == element.tag for other in others)
    return 1 + same_class + same_tag + has_digit(value)
