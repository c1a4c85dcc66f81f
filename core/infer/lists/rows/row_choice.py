"""Chooses which of the things that repeat around the clicks is a row: a value, its card or its section."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import log2, sqrt
from statistics import fmean

from pagepluck.core.document import Element, Leaf, Node, chain, closest, holder
from pagepluck.core.infer.features.boilerplate_regions import is_advert
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex, dice, sample_evenly
from pagepluck.core.infer.features.weights import ROW_CHOICE, weigh
from pagepluck.core.infer.lists.rows.clicks_to_rows import assign_to_rows, possible_rows
from pagepluck.core.infer.lists.rows.list_discovery import most_typical
from pagepluck.core.infer.lists.rows.row_set import ITEM_TAGS, RowSet
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW, score_similar_rows
from pagepluck.core.infer.lists.rows.table_cells import table_line_of
from pagepluck.core.infer.picks_by_column import ColumnTarget, anchor
from pagepluck.core.infer.selectors.xpath_steps import position_of

_LEVELS = 14
_NEAR = 2000
"""How many elements on each side of a click are near it."""
_LONG_LIST = 100
_CLOSE = 0.2
"""A difference in merit that a record cut off at the edge of the near stretch could make."""
_THRESHOLDS = {
    "lead of a sure choice": 1.5,
    "sure score": 2,
    "score of a given row": 4.0,
    "page size, in near stretches": 4,
    "most kinds that count": 8,
    "a class against a tag": 3,
}
_LIMITS = {"long lists": 10, "rows counted": 30, "cells of a line": 3}
_USUAL_SHARE_OF_GAPS = 0.3


def choose_rows(index: PageIndex, targets: Sequence[ColumnTarget]) -> RowSet | None:
    """Return the best set of rows for some clicks, or None if nothing around them repeats."""
    ranked = rank_row_sets(index, targets)
    if not ranked:
        return None
    rows = _from_typical_row(ranked[0][0], targets[0].element)
    best = weigh(ROW_CHOICE, ranked[0][1])
    close = (
        each
        for each, signals in ranked
        if weigh(ROW_CHOICE, signals) > best - _THRESHOLDS["lead of a sure choice"]
    )
    if any(len(each.members) != len(rows.members) for each in close):
        rows = _as_if_typical_clicked(rows, targets) or rows
    return rows


def _as_if_typical_clicked(rows: RowSet, targets: Sequence[ColumnTarget]) -> RowSet | None:
    """Choose again as if the most typical row had been clicked. None if the result suits the clicks less."""
    index = rows.index
    if len(rows.models) > 1 or rows.siblings or rows.outer or not 2 < len(rows.members) < _LONG_LIST:
        return None
    inside = index.span(most_typical(index, rows.members))
    moved = []
    for target in targets:
        own = target.element
        likes = (e for e in index.elements[inside.start : inside.stop] if e.tag == own.tag)
        same = max(
            likes,
            key=lambda e: (
                dice(index.classes[e], index.classes[own]) + (index.cousins(e) is index.cousins(own))
            ),
            default=None,
        )
        if same is None or len(target.wanted) > 1 or target.unwanted:
            return None
        moved.append(replace(target, wanted=[same]))
    for best, _ in rank_row_sets(index, moved)[:1]:
        again = RowSet(index, dict(best.scores), best.models[:1])
        is_like = assign_to_rows(again, targets[0], targets) and len(again.models) == 1
        if is_like and not (again.siblings or again.outer) and len(again.members) >= len(rows.members):
            return again
    return None


def _from_typical_row(rows: RowSet, value: Element) -> RowSet:
    """Seek the rows again from their most typical one, so that it matters little which was clicked."""
    index, clicked = rows.index, set(rows.row_of.values())
    if len(rows.models) > 1 or not 2 < len(rows.members) < _LONG_LIST * _LIMITS["long lists"]:
        return rows.copy()
    typical = most_typical(index, rows.members)
    same_value = next((each for each in index.cousins(value) if index.holds(typical, each)), None)
    scores = score_similar_rows(index, typical, same_value)
    if any(scores.get(row, 0) <= 0 for row in clicked):
        return rows.copy()
    # A row that only just fails against one example may pass against the other.
    scores |= {row: (scores[row] + rows.scores[row]) / 2 for row in rows.members if scores.get(row, 1) <= 0}
    return replace(rows, scores=scores | dict.fromkeys(clicked, CERTAIN_ROW), models=[typical])


def rank_row_sets(index: PageIndex, targets: Sequence[ColumnTarget]) -> list[tuple[RowSet, dict[str, float]]]:
    """Return each possible set of rows with its signals of `ROW_CHOICE`, best first.

    Cached: a click first asks whether it is in a list, with no column yet, and then for that column's rows.
    """

    def rank() -> list[tuple[RowSet, dict[str, float]]]:
        found = _finalists(index, targets) or [rows for rows, _ in _row_sets(index, targets, None)]
        return sorted(
            _describe_row_sets(found, targets).items(), key=lambda each: -weigh(ROW_CHOICE, each[1])
        )

    # The take matters only in telling two columns apart.
    asked = ((len(targets) > 1 and (t.take, t.ending), t.join, *t.wanted) for t in targets)
    return index.recall(("row sets", *asked), rank)


def warm_row_cache(index: PageIndex) -> None:
    """Work out ahead what a first click would ask of every item in a long list."""
    is_cached_advert = index.cached(is_advert)
    for parent in index.elements:
        for item in parent.iterchildren("*") if len(parent) > _LONG_LIST else ():
            index.traits(item)
            is_cached_advert(item)


def amend_rows(
    index: PageIndex, rows: list[Element], siblings: bool, targets: Sequence[ColumnTarget]
) -> RowSet | None:
    """Return the given rows, with any that the clicks add. None if the clicks need rows of another size."""
    found = RowSet(
        index, dict.fromkeys(rows, _THRESHOLDS["score of a given row"]), rows[:1], siblings=siblings
    )
    return found if assign_to_rows(found, None, targets) else None


def _describe_row_sets(
    found: list[RowSet], targets: Sequence[ColumnTarget]
) -> dict[RowSet, dict[str, float]]:
    lists = [rows for rows in found if not _has_duplicate_columns(rows, targets)]
    return {rows: _signals(rows, lists, targets) for rows in found}


def _finalists(index: PageIndex, targets: Sequence[ColumnTarget]) -> list[RowSet]:
    """Return the best sets of a very long list, judged near the clicks. Empty for any other list."""
    if len(index.elements) <= _THRESHOLDS["page size, in near stretches"] * _NEAR:
        return []
    seeds = dict(_row_sets(index, targets, _elements_near_clicks(index, targets)))
    described = _describe_row_sets(list(seeds), targets)
    totals = {rows: weigh(ROW_CHOICE, signals) for rows, signals in described.items()}
    best = [rows for rows in seeds if totals[rows] > max(totals.values()) - _CLOSE]
    if any(len(rows.members) < _LONG_LIST or any(map(rows.holds_list, seeds)) for rows in best):
        return []
    whole = {_rows_like(index, rows.models[0], seeds[rows], None): seeds[rows] for rows in best}
    return list(whole) if all(assign_to_rows(rows, seed, targets) for rows, seed in whole.items()) else []


def _elements_near_clicks(index: PageIndex, targets: Sequence[ColumnTarget]) -> set[Element]:
    places = {index.place[anchor(node)] for target in targets for node in target.wanted}
    return set().union(*(index.elements[max(place - _NEAR, 0) : place + _NEAR] for place in places))


def _rows_like(index: PageIndex, model: Element, target: ColumnTarget, among: set[Element] | None) -> RowSet:
    return RowSet(index, score_similar_rows(index, model, target.element, among), [model])


def _row_sets(
    index: PageIndex, targets: Sequence[ColumnTarget], among: set[Element] | None
) -> Iterator[tuple[RowSet, ColumnTarget]]:
    """Yield each possible set of rows, with the column whose click led to it."""
    tried: set[Element] = set()
    for target in targets:
        for model in possible_rows(target.wanted[0])[:_LEVELS]:
            # Once a level is known, another column's click in another of its rows adds nothing.
            if model not in tried and not _is_field_beside(index, model, targets[0].element):
                rows = _rows_like(index, model, target, among)
                tried.update(row for row, score in rows.scores.items() if score > _THRESHOLDS["sure score"])
                if assign_to_rows(rows, target, targets) and len(rows.members) > 1:
                    yield rows, target


def _signals(rows: RowSet, rivals: list[RowSet], targets: Sequence[ColumnTarget]) -> dict[str, float]:
    def headings(inner: RowSet) -> list[Node]:
        return [t.wanted[0] for t in targets if t.wanted[0] in inner.outer - rows.outer]

    model = rows.models[0]
    counts = _count_clicked_values(rows, targets)
    several = _holds_several(rows, counts, targets[0])
    return {
        "doublings of rows": log2(_count_rows(rows)),
        "doublings of content": log2(1 + rows.weight),
        "doublings of kinds of value": log2(min(rows.variety, _THRESHOLDS["most kinds that count"])),
        "likeness": rows.likeness,
        "holds a list of its own": any(rows.holds_list(inner, headings(inner)) for inner in rivals),
        "fields of one record": rows.are_fields,
        "columns from outside": len(rows.outer),
        "first column from outside": targets[0].wanted[0] in rows.outer,
        "columns that would be the same": _has_duplicate_columns(rows, targets),
        "made of siblings that have a parent to themselves": rows.siblings
        and len(rows.groups) == len(rows.members),
        "kinds of row": len(rows.models),
        "rows without the clicked values": _beyond_usual(fmean(not any(each) for each in counts)),
        "rows without the first clicked value": _beyond_usual(fmean(not each[0] for each in counts)),
        # Even a few such rows lose records.
        "rows with the first clicked value twice": sqrt(several),
        "rows with it twice, and rows without": bool(several) and not all(each[0] for each in counts),
        "named as a record": (model.tag in ITEM_TAGS)
        + _THRESHOLDS["a class against a tag"] * (rows.index.is_named(model) and model.tag != "td"),
    }


def _count_rows(rows: RowSet) -> float:
    """Count a set's rows. Of a table's fields only a few a line count, or a wide table's cells would win."""
    line = closest(rows.models[0], "tr") if rows.table_line is None else rows.table_line
    if line is None or not rows.are_fields:
        return len(rows.members)
    cells = sum(any(rows.scores.get(part, 0) > 0 for part in cell.iter()) for cell in line)
    return len(rows.members) / max(cells / _LIMITS["cells of a line"], 1)


def _has_duplicate_columns(rows: RowSet, targets: Sequence[ColumnTarget]) -> bool:
    """Tell whether two columns were clicked at the same spot of different rows."""
    spots: dict[object, Node] = {}
    for target in targets:
        node = target.wanted[0]
        if isinstance(node, Leaf) or node not in rows.row_of or not rows.index.holds(rows.row_of[node], node):
            continue
        steps = [(e.tag, position_of(e), e.get("class")) for e in chain(rows.row_of[node], node)]
        if spots.setdefault((target.take, target.ending, *steps), node) is not node:
            return True
    return False


def _count_clicked_values(rows: RowSet, targets: Sequence[ColumnTarget]) -> list[list[int]]:
    """Count, in some rows, the elements with the markup of each column's click."""
    index = rows.index
    inner = [holder(target.wanted[0]) for target in targets if not rows.is_outer(target)]
    extents = sample_evenly(rows.extents, _LIMITS["rows counted"])
    return [[index.count_alike(element, extent) for element in inner] or [1] for extent in extents]


def _beyond_usual(share: float) -> float:
    return max(share - _USUAL_SHARE_OF_GAPS, 0)


def _holds_several(rows: RowSet, counts: list[list[int]], first: ColumnTarget) -> float:
    """Return the share of rows that have a title more than once, which makes them groups of records."""
    if table_line_of(rows.index, first.element) is rows.models[0]:
        return 0
    is_title = bool(rows.index.classes[first.element]) or closest(first.element, *HEADINGS) is not None
    return fmean(each[0] > 1 for each in counts) if is_title and first.join is None else 0


def _is_field_beside(index: PageIndex, element: Element, first: Element) -> bool:
    """Tell whether an element comes once in each of the things that hold it and the first column's click."""
    if index.holds(element, first):
        return False
    shared = next(above for above in element.iterancestors() if index.holds(above, first))
    return len(index.cousins(element)) <= len(index.cousins(shared)) > 2
