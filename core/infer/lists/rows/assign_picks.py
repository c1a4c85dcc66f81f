"""The row that each click is in, or follows, or shows to have been missed."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pagepluck.core.document import Element, Node, holder, parent_or_root, self_and_ancestors
from pagepluck.core.infer.column_targets import ColumnTarget, anchor
from pagepluck.core.infer.features.page_index import dice
from pagepluck.core.infer.lists.rows.row_set import RowSet, look_alike
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW, score_similar_rows


def assign_to_rows(rows: RowSet, seed: ColumnTarget | None, targets: Sequence[ColumnTarget]) -> bool:
    """Find each click's row, adding kinds of row as needed. False if these rows cannot serve."""
    for target in sorted(targets, key=lambda target: target is not seed):
        homes = [_find_row(rows, node, target is seed) for node in target.wanted]
        if all(home is None for home in homes):
            if target.join is not None and target is targets[0]:
                return False
            rows.outer.append(target.name)
            continue
        for node in target.wanted:
            home = _find_row(rows, node, target is seed)
            home = _add_missed_row(rows, node, target) if home is None else home
            if home is None:
                return False
            rows.homes[node] = home
            rows.kin[home] = CERTAIN_ROW
            rows.siblings |= not rows.outline.holds(home, holder(node))
        if target.join is None and len({rows.homes[node] for node in target.wanted}) < len(target.wanted):
            return False
        if target.join is not None and _joins_rows(rows, target):
            return False
    return True


def _joins_rows(rows: RowSet, target: ColumnTarget) -> bool:
    """A column that joins its matches needs rows that can hold several."""
    node = target.wanted[0]
    home = rows.homes[node]
    if not rows.outline.holds(home, holder(node)):
        return False
    return rows.outline.weight(home) <= rows.outline.weight(holder(node)) + 1.5 and not rows.siblings


def _find_row(rows: RowSet, node: Node, is_seed: bool) -> Element | None:
    line = self_and_ancestors(anchor(node))
    member = next((above for above in line if rows.kin.get(above, 0) > 0), None)
    if member is not None or is_seed:
        return member
    for above in line:
        start = _run_start(rows, above)
        if start is not None:
            return start
    usual = rows.outline.traits(rows.models[0])
    doubted = (above for above in line if above in rows.kin and dice(usual, rows.outline.traits(above)) > 0.7)
    return next((above for above in doubted if rows.kin[above] > -2 and _holds_no_row(rows, above)), None)


def _run_start(rows: RowSet, element: Element) -> Element | None:
    """The row that `element` continues, unless it rather heads the rows that come after it."""
    start = next((e for e in element.itersiblings("*", preceding=True) if rows.kin.get(e, 0) > 0), None)
    if start is None or not _holds_no_row(rows, element):
        return None

    def order(backwards: bool = False) -> Iterator[str]:
        """Its siblings that are rows, as `r`, or like it, as `x`."""
        for other in parent_or_root(element).iterchildren("*", reversed=backwards):
            if rows.kin.get(other, 0) > 0:
                yield "r"
            elif look_alike(rows.outline, element, other):
                yield "x"

    last_four = "".join(islice(order(backwards=True), 4))
    heads = last_four.startswith("r") and next(order()) == "x"
    trails = last_four == "xrrr" and list(order()).count("x") == 1
    return None if heads or trails else start


def _holds_no_row(rows: RowSet, element: Element) -> bool:
    return not any(rows.kin.get(inner, 0) > 0 for inner in element.iter("*"))


def _add_missed_row(rows: RowSet, node: Node, target: ColumnTarget) -> Element | None:
    """Make a row of what is around a click that the rows so far have missed, and of its own kin."""
    outline, model = rows.outline, rows.models[0]
    others = [anchor(other) for other in target.wanted if other != node and target.join is None]
    options = []
    for above in possible_rows(node):
        if not _holds_no_row(rows, above) or any(outline.holds(above, other) for other in others):
            break
        options.append(above)

    def resemblance(option: Element) -> float:
        small, large = sorted((outline.weight(option) + 1, outline.weight(model) + 1))
        place = (option.tag == model.tag) + (option.getparent() is model.getparent())
        return dice(outline.traits(option), outline.traits(model)) + small / large + place / 4

    if not options:
        return None
    adopted = max(reversed(options), key=resemblance)
    traits = outline.traits(adopted)
    for other, evidence in score_similar_rows(outline, adopted, holder(node)).items():
        near = rows.kin.get(other, 0) > 0 or dice(traits, outline.traits(other)) > 0.6
        if (
            near
            and evidence > rows.kin.get(other, -CERTAIN_ROW)
            and (other in rows.kin or _holds_no_row(rows, other))
        ):
            rows.kin[other] = evidence
    rows.models.append(adopted)
    return adopted


def possible_rows(node: Node) -> list[Element]:
    """What is around a node, from the inside out, but for `body` and `html`."""
    return self_and_ancestors(anchor(node))[:-2]
