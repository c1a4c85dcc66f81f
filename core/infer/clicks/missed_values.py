"""Detects a click on a value that one of the columns missed, and corrects that column."""

from dataclasses import replace

from pagepluck.core.document import Element, Leaf, as_node, element_of
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, extract_value, find_records, locate_column, read_column
from pagepluck.core.infer.clicks.learn_context import (
    ClickResult,
    LearnContext,
    PickOptions,
    apply_pick,
    records_near,
)
from pagepluck.core.infer.features.value_types import has_digit, value_type
from pagepluck.core.infer.features.weights import weigh
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.picks import Pick

# Is the clicked value one of this column's?
WEIGHTS = {"same type of value": 1, "same class": 1, "same tag": 1, "has a digit": 1}
LIMITS = {"least similarity": 2, "most growth of the rows": 4}


def as_missed_value(context: LearnContext, records: list[Record], pick: Pick) -> ClickResult | None:
    """Apply the click as a correction, if a column of values like this one has a gap just here."""
    page, element = context.page, element_of(pick.node)
    whole = pick.node.value if isinstance(pick.node, Leaf) else extract_value(page, pick.node, pick.take)
    value = pick.part or whole
    if element is None or not value:
        return None
    around = RowSample(page, records).around(element)
    place = records.index(around) if around else None
    likely = []
    for column in context.level.columns:
        values = read_column(page, records, column)
        if column.take == pick.take and (place is None or values[place] is None):
            likely.append((_score_similarity(element, value, values, locate_column(records, column)), column))
    for similarity, column in sorted(likely, key=lambda pair: -pair[0]):
        if similarity >= LIMITS["least similarity"] and (
            outcome := _try_correction(context, replace(pick, name=column.name), place)
        ):
            return outcome
    return None


def _try_correction(context: LearnContext, pick: Pick, place: int | None) -> ClickResult | None:
    try:
        if place is not None and _shares_rows(context, pick):
            return None
        outcome = apply_pick("corrected", context, pick, PickOptions())
    except LearnError:
        return None
    # A value outside the rows is a missed one only if it brings a row of its own.
    before, after = (len(find_records(context.page, level.rows)) for level in (context.level, outcome.level))
    return (
        outcome if place is not None or before < after <= LIMITS["most growth of the rows"] * before else None
    )


def _shares_rows(context: LearnContext, pick: Pick) -> bool:
    """Tell whether, as a column of its own, the value would stand beside this column's in some row."""
    apart = apply_pick("new", context, replace(pick, name="\0"), PickOptions()).level
    records = records_near(find_records(context.page, apart.rows), pick.node)
    old, new = (locate_column(records, c) for c in apart.columns if c.name in (pick.name, "\0"))
    return any(a is not None and b is not None and a != b for a, b in zip(old, new, strict=True))


def _score_similarity(element: Element, value: str, values: list[str | None], matches: list[object]) -> float:
    """Score how like a column's values this one is. One of another type scores 0."""
    nodes = (node for node in map(as_node, matches) if node is not None)
    others = [other for other in map(element_of, nodes) if other is not None]
    shape = value_type(value)
    if shape not in {value_type(other) for other in values if other}:
        return 0
    classes = set(element.get("class", "").split())
    same_class = any(classes.intersection(other.get("class", "").split()) for other in others)
    same_tag = any(other.tag == element.tag for other in others)
    signals = {
        "same type of value": 1,
        "same class": same_class,
        "same tag": same_tag,
        "has a digit": has_digit(value),
    }
    return weigh(WEIGHTS, signals)
