"""Finding again a value that a page has once."""

from collections.abc import Iterator
from heapq import nlargest

from pagepluck.core.documents.nodes import Node
from pagepluck.core.documents.walks import holder
from pagepluck.core.infer.repair.fields import forms_of
from pagepluck.core.infer.repair.painter import Painter
from pagepluck.core.infer.repair.portraits import likeness, of_value
from pagepluck.core.infer.repair.signals import LEAST, LONE, LONE_OF_ANOTHER_RECORD
from pagepluck.core.infer.survey.outline import UNREAD
from pagepluck.core.infer.survey.shapes import has_digit, has_letter, shape_of

_TRIED = 4
_FIGURES = ("money", "number")
_MARGIN = 0.05
_MOST_DRAWN = 5000


def find_lone(old: Painter, new: Painter, node: Node, what: str) -> Node | None:
    """The most similar node, unless that is plainly what another part of the old page has become."""
    value = old.value(node, what)
    best = nlargest(_TRIED, _rated(old, node, new, what), key=lambda pair: pair[0])
    for score, found in best:
        if score < max(LEAST["lone value"], best[0][0] - _MARGIN):
            break
        if shape_of(value) in _FIGURES and not has_digit(new.value(found, what)):
            continue
        rivals = (other for rating, other in _rated(new, found, old, what) if rating > score + _MARGIN)
        # Two parts may have been merged into one, and a page may say the same thing twice.
        is_merged = _is_same_record(old, new) and has_letter(value) and value in new.value(found, what)
        if is_merged or all(old.value(rival, what) == value for rival in rivals):
            return found
    return None


def _is_same_record(one: Painter, other: Painter) -> bool:
    return one.page.url == other.page.url or one.page.title == other.page.title != ""


def _rated(source: Painter, node: Node, target: Painter, what: str) -> Iterator[tuple[float, Node]]:
    weights = LONE if _is_same_record(source, target) else LONE_OF_ANOTHER_RECORD
    wanted = source.of(node, source.page.root, what)
    elements = (e for e in target.outline.elements if e.tag not in UNREAD or e.tag == holder(node).tag)
    forms = [form for element in elements for form in forms_of(element, node, what)]

    def at_a_glance(form: Node) -> float:
        sketch = of_value(target.value(form, what)) | {"names": target.names([holder(form)])}
        return likeness(weights, {signal: wanted[signal] for signal in sketch}, sketch)

    for form in forms if len(forms) <= _MOST_DRAWN else nlargest(_MOST_DRAWN, forms, key=at_a_glance):
        yield likeness(weights, wanted, target.of(form, target.page.root, what)), form
