"""Which of the things that repeat around the clicks is a row: the value, its card, its section?"""

from collections.abc import Iterator, Sequence
from math import log2

from pagepluck.core.documents.nodes import Element, Leaf, Node
from pagepluck.core.documents.walks import chain, holder, wrapper_of
from pagepluck.core.infer.paths.steps import position_of
from pagepluck.core.infer.rows.kin import SURE, kin_of
from pagepluck.core.infer.rows.sets import ITEMS, RowSet, look_alike
from pagepluck.core.infer.survey.outline import Outline, overlap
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


def amended_rows(
    outline: Outline, rows: list[Element], siblings: bool, targets: Sequence[Target]
) -> RowSet | None:
    """Rows that are given, with any that the clicks add. None if the clicks need rows of another size."""
    found = RowSet(outline, dict.fromkeys(rows, 4.0), rows[:1], siblings=siblings)
    return found if _place_picks(found, None, targets) else None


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
    return list(whole) if all(_place_picks(rows, seed, targets) for rows, seed in whole.items()) else []


def _near(outline: Outline, targets: Sequence[Target]) -> set[Element]:
    places = {outline.place[anchor(node)] for target in targets for node in target.wanted}
    return set().union(*(outline.elements[max(place - _NEAR, 0) : place + _NEAR] for place in places))


def _like(outline: Outline, model: Element, target: Target, among: set[Element] | None) -> RowSet:
    return RowSet(outline, kin_of(outline, model, holder(target.wanted[0]), among), [model])


def _row_sets(
    outline: Outline, targets: Sequence[Target], among: set[Element] | None
) -> Iterator[tuple[RowSet, Target]]:
    """Each with the column whose click led to it."""
    tried: set[Element] = set()
    for target in targets:
        start = anchor(target.wanted[0])
        for model in chain(None, start)[:1:-1][:_LEVELS]:
            # Once a level is known, another column's click in another of its rows adds nothing.
            if model not in tried:
                rows = _like(outline, model, target, among)
                tried.update(other for other in rows.kin if rows.kin[other] > 2)
                if _place_picks(rows, target, targets) and len(rows.members) > 1:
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


def _place_picks(rows: RowSet, seed: Target | None, targets: Sequence[Target]) -> bool:
    """Find each click's row, adding kinds of row as needed. False if these rows cannot serve."""
    for target in sorted(targets, key=lambda target: target is not seed):
        homes = [_home(rows, node, target is seed) for node in target.wanted]
        if all(home is None for home in homes):
            if target.join is not None and target is targets[0]:
                return False
            rows.outer.append(target.name)
            continue
        for node in target.wanted:
            home = _home(rows, node, target is seed)
            home = _adopt(rows, node, target) if home is None else home
            if home is None:
                return False
            rows.homes[node] = home
            rows.kin[home] = SURE
            rows.siblings |= not rows.outline.holds(home, holder(node))
        if target.join is None and len({rows.homes[node] for node in target.wanted}) < len(target.wanted):
            return False
        if target.join is not None and _joins_rows(rows, target):
            return False
    return True


def _joins_rows(rows: RowSet, target: Target) -> bool:
    """A column that joins its matches needs rows that can hold several."""
    node = target.wanted[0]
    home = rows.homes[node]
    if not rows.outline.holds(home, holder(node)):
        return False
    return rows.outline.weight(home) <= rows.outline.weight(holder(node)) + 1.5 and not rows.siblings


def _home(rows: RowSet, node: Node, is_seed: bool) -> Element | None:
    line = chain(None, anchor(node))[::-1]
    member = next((above for above in line if rows.kin.get(above, 0) > 0), None)
    if member is not None or is_seed:
        return member
    for above in line:
        start = _run_start(rows, above)
        if start is not None:
            return start
    usual = rows.outline.traits(rows.models[0])
    doubted = (
        above for above in line if above in rows.kin and overlap(usual, rows.outline.traits(above)) > 0.7
    )
    return next((above for above in doubted if rows.kin[above] > -2 and _is_free(rows, above)), None)


def _run_start(rows: RowSet, element: Element) -> Element | None:
    """The row that `element` continues, unless it rather heads the rows that come after it."""
    start = next((e for e in element.itersiblings("*", preceding=True) if rows.kin.get(e, 0) > 0), None)
    if start is None or not _is_free(rows, element):
        return None
    outline = rows.outline
    order = "".join(
        "r" if rows.kin.get(other, 0) > 0 else "x" if look_alike(outline, element, other) else ""
        for other in wrapper_of(element).iterchildren("*")
    )
    heads = order.startswith("x") and order.endswith("r")
    trails = order.count("x") == 1 and order.endswith("rrrx")
    return None if heads or trails else start


def _is_free(rows: RowSet, element: Element) -> bool:
    return not any(rows.kin.get(inner, 0) > 0 for inner in element.iter("*"))


def _adopt(rows: RowSet, node: Node, target: Target) -> Element | None:
    """Make a row of what is around a click that the rows so far have missed, and of its own kin."""
    outline, model = rows.outline, rows.models[0]
    others = [anchor(other) for other in target.wanted if other != node and target.join is None]
    options = []
    for above in chain(None, anchor(node))[:1:-1]:
        if not _is_free(rows, above) or any(outline.holds(above, other) for other in others):
            break
        options.append(above)

    def resemblance(option: Element) -> float:
        small, large = sorted((outline.weight(option) + 1, outline.weight(model) + 1))
        place = (option.tag == model.tag) + (option.getparent() is model.getparent())
        return overlap(outline.traits(option), outline.traits(model)) + small / large + place / 4

    if not options:
        return None
    adopted = max(reversed(options), key=resemblance)
    traits = outline.traits(adopted)
    for other, evidence in kin_of(outline, adopted, holder(node)).items():
        near = rows.kin.get(other, 0) > 0 or overlap(traits, outline.traits(other)) > 0.6
        if near and evidence > rows.kin.get(other, -SURE) and (other in rows.kin or _is_free(rows, other)):
            rows.kin[other] = evidence
    rows.models.append(adopted)
    return adopted
