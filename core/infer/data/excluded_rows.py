"""Leaves out the rows of JSON or XML that the user marked "not this one"."""

from collections import Counter
from collections.abc import Sequence

from pagepluck.core.document import (
    Element,
    Node,
    Page,
    as_node,
    evaluate,
    holder,
    is_json,
    literal,
    name_of,
    self_and_ancestors,
)
from pagepluck.core.errors import LearnError
from pagepluck.core.i18n import tr
from pagepluck.core.infer.data.key_paths import member_test
from pagepluck.core.infer.data.thresholds import Exclusion
from pagepluck.core.infer.picks import Pick


def without_rejected(page: Page, rows: str, picks: Sequence[Pick]) -> str:
    """Add a test to the rows' XPath that leaves out the rejected rows, and those like them."""
    for pick in (pick for pick in picks if not pick.wanted):
        items = page.xpath(rows)
        row = row_around(node_of(pick), items)
        if row is None:
            continue
        kept = [row_around(node_of(other), items) for other in picks if other.wanted]
        rows += f"[not({_distinguishing_test(row, items, [item for item in kept if item is not None])})]"
    return rows


def row_around(node: Node, items: list[Element]) -> Element | None:
    rows = set(items)
    return next((above for above in self_and_ancestors(holder(node)) if above in rows), None)


def _distinguishing_test(row: Element, items: list[Element], kept: list[Element]) -> str:
    """Return a test that separates a row from the wanted ones, on the field with the fewest values."""
    options = []
    for field in _fields(row):
        values = Counter(evaluate(f"string({field})", item) for item in items)
        value = evaluate(f"string({field})", row)
        rare = sum(values.values()) - values[""] <= len(items) * Exclusion.RARE_SHARE
        test = field if value and rare and values[value] == 1 else f"{field}={literal(value)}"
        if value and not any(evaluate(f"boolean({test})", item) for item in kept):
            options.append((Exclusion.RARE_RANK if rare else len(values), values[value], test))
    if not options:
        raise LearnError(
            tr("Nothing in the data tells that row from the wanted ones. Filter it out afterwards.")
        )
    return min(options)[2]


def _fields(row: Element) -> list[str]:
    members = [member_test(child) for child in row.iterchildren("*") if len(child) == 0]
    attributes = [] if is_json(row) else [f"@{name_of(row, name)}" for name in row.attrib]
    return [*members, *attributes] or ["."]


def node_of(pick: Pick) -> Node:
    node = as_node(pick.node)
    if node is None:
        raise LearnError(
            tr('"{}" is a computed value and not a part of the data. Click a value.').format(pick.name)
        )
    return node
