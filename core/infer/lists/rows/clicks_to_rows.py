"""Assigns each click to the row that it is in, or follows, or shows to have been missed."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pagepluck.core.document import Element, Node, holder, parent_or_root, self_and_ancestors
from pagepluck.core.infer.features.page_index import dice
from pagepluck.core.infer.lists.rows.row_set import RowSet, look_alike
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW, score_similar_rows
from pagepluck.core.infer.picks_by_column import ColumnTarget, anchor

_THRESHOLDS = {
    "extra content of a wrapper": 1.5,
    "likeness of a doubted row": 0.7,
    "score of a doubted row": -2,
    "signs of place": 4,
    "likeness to a missed row": 0.6,
}


def assign_to_rows(rows: RowSet, seed: ColumnTarget | None, targets: Sequence[ColumnTarget]) -> bool:
    """Find each click's row, adding kinds of row as needed. False if these rows cannot serve."""
    for target in sorted(targets, key=lambda target: target is not seed):
        found = [_find_row(rows, node, target is seed) for node in target.wanted]
        if all(row is None for row in found):
            if target.join is not None and target is targets[0]:
                return False
            rows.outer.add(target.wanted[0])
            for heading in target.wanted[1:] if target.join is None else ():
                _add_section(rows, anchor(heading))
            continue
        for node in target.wanted:
            row = _find_row(rows, node, target is seed)
            row = _add_missed_row(rows, node, target) if row is None else row
            if row is None:
                return False
            rows.row_of[node] = row
            rows.scores[row] = CERTAIN_ROW
            rows.siblings |= not rows.index.holds(row, holder(node))
        if target.join is None and len({rows.row_of[node] for node in target.wanted}) < len(target.wanted):
            return False
        if target.join is not None and _joins_rows(rows, target):
            return False
    return True


def _joins_rows(rows: RowSet, target: ColumnTarget) -> bool:
    """Tell whether a column that joins its matches would have rows that hold only one each."""
    node = target.wanted[0]
    row = rows.row_of[node]
    if not rows.index.holds(row, holder(node)):
        return False
    return (
        rows.index.weight(row) <= rows.index.weight(holder(node)) + _THRESHOLDS["extra content of a wrapper"]
        and not rows.siblings
    )


def _find_row(rows: RowSet, node: Node, is_seed: bool) -> Element | None:
    line = self_and_ancestors(anchor(node))
    member = next((above for above in line if rows.scores.get(above, 0) > 0), None)
    if member is not None or is_seed:
        return member
    for above in line:
        start = _run_start(rows, above)
        if start is not None:
            return start
    usual = rows.index.traits(rows.models[0])
    doubted = (
        above
        for above in line
        if above in rows.scores
        and dice(usual, rows.index.traits(above)) > _THRESHOLDS["likeness of a doubted row"]
    )
    possible = (above for above in doubted if rows.scores[above] > _THRESHOLDS["score of a doubted row"])
    return next((above for above in possible if _holds_no_row(rows, above)), None)


def _run_start(rows: RowSet, element: Element) -> Element | None:
    """Return the row that `element` continues, unless it rather heads the rows after it."""
    start = next((e for e in element.itersiblings("*", preceding=True) if rows.scores.get(e, 0) > 0), None)
    if start is None or not _holds_no_row(rows, element):
        return None

    def order(backwards: bool = False) -> Iterator[str]:
        """Its siblings that are rows, as `r`, or like it, as `x`."""
        for other in parent_or_root(element).iterchildren("*", reversed=backwards):
            if rows.scores.get(other, 0) > 0:
                yield "r"
            elif look_alike(rows.index, element, other):
                yield "x"

    last_four = "".join(islice(order(backwards=True), 4))
    heads = last_four.startswith("r") and next(order()) == "x"
    trails = last_four == "xrrr" and list(order()).count("x") == 1
    return None if heads or trails else start


def _holds_no_row(rows: RowSet, element: Element) -> bool:
    return not any(rows.scores.get(inner, 0) > 0 for inner in element.iter("*"))


def _add_missed_row(rows: RowSet, node: Node, target: ColumnTarget) -> Element | None:
    """Make a row of what is around a click that the rows have missed, and of the elements like it."""
    index, model = rows.index, rows.models[0]
    others = [anchor(other) for other in target.wanted if other != node and target.join is None]
    options = []
    for above in possible_rows(node):
        if not _holds_no_row(rows, above) or any(index.holds(above, other) for other in others):
            break
        options.append(above)

    def similarity(option: Element) -> float:
        small, large = sorted((index.weight(option) + 1, index.weight(model) + 1))
        place = (option.tag == model.tag) + (option.getparent() is model.getparent())
        return (
            dice(index.traits(option), index.traits(model))
            + small / large
            + place / _THRESHOLDS["signs of place"]
        )

    if not options:
        return None
    added = max(reversed(options), key=similarity)
    traits = index.traits(added)
    for other, evidence in score_similar_rows(index, added, holder(node)).items():
        near = (
            rows.scores.get(other, 0) > 0
            or dice(traits, index.traits(other)) > _THRESHOLDS["likeness to a missed row"]
        )
        if (
            near
            and evidence > rows.scores.get(other, -CERTAIN_ROW)
            and (other in rows.scores or _holds_no_row(rows, other))
        ):
            rows.scores[other] = evidence
    rows.models.append(added)
    return added


def possible_rows(node: Node) -> list[Element]:
    """Return what is around a node, from the inside out, but for `body` and `html`."""
    return self_and_ancestors(anchor(node))[:-2]


def _add_section(rows: RowSet, heading: Element) -> None:
    """Add the rows under a clicked heading that has none, as when a second table was missed."""
    index = rows.index
    alike = index.by_route[index.route[rows.models[0]]]
    for above in heading.iterancestors():
        if inside := [row for row in alike if index.holds(above, row)]:
            if _holds_no_row(rows, above):
                rows.scores |= {
                    row: CERTAIN_ROW for row in inside if look_alike(index, rows.models[0], row, 0)
                }
            return
