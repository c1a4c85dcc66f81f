"""Finding again a value that a page has once."""

from collections.abc import Iterator
from heapq import nlargest

from pagepluck.core.documents.nodes import Leaf, Node
from pagepluck.core.infer.outline import UNREAD
from pagepluck.core.infer.repair_fields import forms_of
from pagepluck.core.infer.repair_portraits import Painter, likeness
from pagepluck.core.infer.repair_signals import LEAST, LONE
from pagepluck.core.infer.targets import holder

_TRIED = 4
_MARGIN = 0.05


def find_lone(old: Painter, new: Painter, node: Node, what: str) -> Node | None:
    """The most similar node, unless that is plainly what another part of the old page has become."""
    value = old.value(node, what)
    best = nlargest(_TRIED, _rated(old, node, new, what), key=lambda pair: pair[0])
    for score, found in best:
        if score < max(LEAST["lone value"], best[0][0] - _MARGIN):
            break
        rivals = (other for rating, other in _rated(new, found, old, what) if rating > score + _MARGIN)
        # Two parts may have been merged into one, and a page may say the same thing twice.
        is_merged = any(map(str.isalpha, value)) and value in new.value(found, what)
        if is_merged or all(old.value(r, what) == value for r in rivals):
            return found
    return None


def _rated(source: Painter, node: Node, target: Painter, what: str) -> Iterator[tuple[float, Node]]:
    wanted = source.of(node, source.page.root, what)
    is_filled = bool(source.value(node, what))
    for element in target.outline.elements:
        if element.tag not in UNREAD or element.tag == holder(node).tag:
            for form in forms_of(element, node, what):
                if not is_filled or target.value(form, what) or not isinstance(form, Leaf):
                    yield likeness(LONE, wanted, target.of(form, target.page.root, what)), form
