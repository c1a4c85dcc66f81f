"""Which of the things that repeat around the clicks is a row: the value, its card, its section?"""

from collections.abc import Iterator, Sequence
from math import log2

from pagepluck.core.documents.nodes import Element, Leaf, Node
from pagepluck.core.documents.walks import chain
from pagepluck.core.infer.paths.steps import position_of
from pagepluck.core.infer.rows.homes import place_picks, possible_rows
from pagepluck.core.infer.rows.kin import kin_of
from pagepluck.core.infer.rows.sets import ITEMS, RowSet
from pagepluck.core.infer.survey.outline import Outline
from pagepluck.core.infer.survey.regions import is_advert
from pagepluck.core.infer.survey.signals import ROWS, weigh
from pagepluck.core.infer.targets import Target, anchor

_LEVELS = 14
_NEAR = 2000
"""How many elements on each side of a click are near it."""
_LONG_LIST = 100
_CLOSE = 0.2
"""A difference in merit that a record cut off at the edge of the near stretch could make."""


def best_rows(outline: Outline, targets: Sequence[Target]) -> RowSet | None:
    """None if nothing around the clicks repeats."""
    found = _finalists(outline, targets) or [rows for rows, _ in _row_sets(outline, targets, None)]
    merits = _merits(found, targets)
    return max(found, key=merits.__getitem__, default=None)


def study_long_lists(outline: Outline) -> None:
    """Work out ahead what a first click would ask of every item in a long list."""
    judge = outline.remembering(is_advert)
    for parent in outline.elements:
        for item in parent.iterchildren("*") if len(parent) > _LONG_LIST else ():
            outline.traits(item)
            judge(item)


def amended_rows(
    outline: Outline, rows: list[Element], siblings: bool, targets: Sequence[Target]
) -> RowSet | None:
    """Rows that are given, with any that the clicks add. None if the clicks need rows of another size."""
    found = RowSet(outline, dict.fromkeys(rows, 4.0), rows[:1], siblings=siblings)
    return found if place_picks(found, None, targets) else None


def _merits(found: list[RowSet], targets: Sequence[Target]) -> dict[RowSet, float]:
    lists = [rows for rows in found if not _has_twins(rows, targets)]
    return {rows: weigh(ROWS, _signals(rows, lists, targets)) for rows in found}


def _finalists(outline: Outline, targets: Sequence[Target]) -> list[RowSet]:
    """A long list shows what its rows are near the clicks, so only the best there are sought everywhere.

    Empty unless the list is plainly that long.
    """
    if len(outline.elements) <= 4 * _NEAR:
        return []
    seeds = dict(_row_sets(outline, targets, _near(outline, targets)))
    merits = _merits(list(seeds), targets)
    best = [rows for rows in seeds if merits[rows] > max(merits.values()) - _CLOSE]
    if any(len(rows.members) < _LONG_LIST or any(map(rows.holds_list, seeds)) for rows in best):
        return []
    whole = {_like(outline, rows.models[0], seeds[rows], None): seeds[rows] for rows in best}
    return list(whole) if all(place_picks(rows, seed, targets) for rows, seed in whole.items()) else []


def _near(outline: Outline, targets: Sequence[Target]) -> set[Element]:
    places = {outline.place[anchor(node)] for target in targets for node in target.wanted}
    return set().union(*(outline.elements[max(place - _NEAR, 0) : place + _NEAR] for place in places))


def _like(outline: Outline, model: Element, target: Target, among: set[Element] | None) -> RowSet:
    return RowSet(outline, kin_of(outline, model, target.element, among), [model])


def _row_sets(
    outline: Outline, targets: Sequence[Target], among: set[Element] | None
) -> Iterator[tuple[RowSet, Target]]:
    """Each with the column whose click led to it."""
    tried: set[Element] = set()
    for target in targets:
        for model in possible_rows(target.wanted[0])[:_LEVELS]:
            # Once a level is known, another column's click in another of its rows adds nothing.
            if model not in tried:
                rows = _like(outline, model, target, among)
                tried.update(other for other in rows.kin if rows.kin[other] > 2)
                if place_picks(rows, target, targets) and len(rows.members) > 1:
                    yield rows, target


def _signals(rows: RowSet, rivals: list[RowSet], targets: Sequence[Target]) -> dict[str, float]:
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
        "columns that would be the same": _has_twins(rows, targets),
        "made of siblings": rows.siblings,
        "made of siblings that have a parent to themselves": rows.siblings
        and len(rows.groups) == len(rows.members),
        "kinds of row": len(rows.models),
        "named as a record": (model.tag in ITEMS) + 3 * (rows.outline.is_named(model) and model.tag != "td"),
    }


def _has_twins(rows: RowSet, targets: Sequence[Target]) -> bool:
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
