"""Which of the things that repeat around the clicks is a row: the value, its card, its section?"""

from collections.abc import Iterator, Sequence
from math import log2

from pagepluck.core.document import Element, Leaf, Node, chain
from pagepluck.core.infer.column_targets import ColumnTarget, anchor
from pagepluck.core.infer.features.page_index import PageIndex
from pagepluck.core.infer.features.regions import is_advert
from pagepluck.core.infer.features.weights import ROW_CHOICE, weigh
from pagepluck.core.infer.lists.rows.assign_picks import assign_to_rows, possible_rows
from pagepluck.core.infer.lists.rows.row_set import ITEM_TAGS, RowSet
from pagepluck.core.infer.lists.rows.similar_rows import score_similar_rows
from pagepluck.core.infer.selectors.steps import position_of

_LEVELS = 14
_NEAR = 2000
"""How many elements on each side of a click are near it."""
_LONG_LIST = 100
_CLOSE = 0.2
"""A difference in merit that a record cut off at the edge of the near stretch could make."""


def choose_rows(outline: PageIndex, targets: Sequence[ColumnTarget]) -> RowSet | None:
    """None if nothing around the clicks repeats."""
    found = _finalists(outline, targets) or [rows for rows, _ in _row_sets(outline, targets, None)]
    merits = _score_row_sets(found, targets)
    return max(found, key=merits.__getitem__, default=None)


def warm_row_cache(outline: PageIndex) -> None:
    """Work out ahead what a first click would ask of every item in a long list."""
    judge = outline.remembering(is_advert)
    for parent in outline.elements:
        for item in parent.iterchildren("*") if len(parent) > _LONG_LIST else ():
            outline.traits(item)
            judge(item)


def amend_rows(
    outline: PageIndex, rows: list[Element], siblings: bool, targets: Sequence[ColumnTarget]
) -> RowSet | None:
    """Rows that are given, with any that the clicks add. None if the clicks need rows of another size."""
    found = RowSet(outline, dict.fromkeys(rows, 4.0), rows[:1], siblings=siblings)
    return found if assign_to_rows(found, None, targets) else None


def _score_row_sets(found: list[RowSet], targets: Sequence[ColumnTarget]) -> dict[RowSet, float]:
    lists = [rows for rows in found if not _has_duplicate_columns(rows, targets)]
    return {rows: weigh(ROW_CHOICE, _signals(rows, lists, targets)) for rows in found}


def _finalists(outline: PageIndex, targets: Sequence[ColumnTarget]) -> list[RowSet]:
    """A long list shows what its rows are near the clicks, so only the best there are sought everywhere.

    Empty unless the list is plainly that long.
    """
    if len(outline.elements) <= 4 * _NEAR:
        return []
    seeds = dict(_row_sets(outline, targets, _elements_near_clicks(outline, targets)))
    merits = _score_row_sets(list(seeds), targets)
    best = [rows for rows in seeds if merits[rows] > max(merits.values()) - _CLOSE]
    if any(len(rows.members) < _LONG_LIST or any(map(rows.holds_list, seeds)) for rows in best):
        return []
    whole = {_rows_like(outline, rows.models[0], seeds[rows], None): seeds[rows] for rows in best}
    return list(whole) if all(assign_to_rows(rows, seed, targets) for rows, seed in whole.items()) else []


def _elements_near_clicks(outline: PageIndex, targets: Sequence[ColumnTarget]) -> set[Element]:
    places = {outline.place[anchor(node)] for target in targets for node in target.wanted}
    return set().union(*(outline.elements[max(place - _NEAR, 0) : place + _NEAR] for place in places))


def _rows_like(
    outline: PageIndex, model: Element, target: ColumnTarget, among: set[Element] | None
) -> RowSet:
    return RowSet(outline, score_similar_rows(outline, model, target.element, among), [model])


def _row_sets(
    outline: PageIndex, targets: Sequence[ColumnTarget], among: set[Element] | None
) -> Iterator[tuple[RowSet, ColumnTarget]]:
    """Each with the column whose click led to it."""
    tried: set[Element] = set()
    for target in targets:
        for model in possible_rows(target.wanted[0])[:_LEVELS]:
            # Once a level is known, another column's click in another of its rows adds nothing.
            if model not in tried:
                rows = _rows_like(outline, model, target, among)
                tried.update(other for other in rows.kin if rows.kin[other] > 2)
                if assign_to_rows(rows, target, targets) and len(rows.members) > 1:
                    yield rows, target


def _signals(rows: RowSet, rivals: list[RowSet], targets: Sequence[ColumnTarget]) -> dict[str, float]:
    def headings(inner: RowSet) -> list[Node]:
        return [t.wanted[0] for t in targets if t.name in inner.outer and t.name not in rows.outer]

    model = rows.models[0]
    return {
        "doublings of rows": log2(len(rows.members)),
        "doublings of content": log2(1 + rows.weight),
        "doublings of kinds of value": log2(min(rows.variety, 8)),
        "likeness": rows.likeness,
        "holds a list of its own": any(rows.holds_list(inner, headings(inner)) for inner in rivals),
        "fields of one record": rows.are_fields,
        "columns from outside": len(rows.outer),
        "first column from outside": targets[0].name in rows.outer,
        "columns that would be the same": _has_duplicate_columns(rows, targets),
        "made of siblings": rows.siblings,
        "made of siblings that have a parent to themselves": rows.siblings
        and len(rows.groups) == len(rows.members),
        "kinds of row": len(rows.models),
        "named as a record": (model.tag in ITEM_TAGS)
        + 3 * (rows.outline.is_named(model) and model.tag != "td"),
    }


def _has_duplicate_columns(rows: RowSet, targets: Sequence[ColumnTarget]) -> bool:
    """Whether two columns were clicked at the same spot of different rows."""
    spots: dict[object, Node] = {}
    for target in targets:
        node = target.wanted[0]
        if isinstance(node, Leaf) or node not in rows.homes or not rows.outline.holds(rows.homes[node], node):
            continue
        steps = [(e.tag, position_of(e), e.get("class")) for e in chain(rows.homes[node], node)]
        if spots.setdefault((target.take, target.ending, *steps), node) is not node:
            return True
    return False
