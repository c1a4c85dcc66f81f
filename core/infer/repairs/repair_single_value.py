"""Finds, on a redesigned page, a value that the old page had once."""

from collections.abc import Iterator
from heapq import nlargest

from pagepluck.core.document import Node, holder
from pagepluck.core.infer.features.page_index import UNREAD
from pagepluck.core.infer.features.value_types import has_digit, has_letter, value_type
from pagepluck.core.infer.repairs.fingerprints import compare_fingerprints, fingerprint_value
from pagepluck.core.infer.repairs.make_fingerprints import Fingerprinter
from pagepluck.core.infer.repairs.match_fields import value_nodes
from pagepluck.core.infer.repairs.weights import (
    MARGINS,
    SAMPLE_SIZES,
    SINGLE_VALUE,
    SINGLE_VALUE_OF_ANOTHER_RECORD,
    THRESHOLDS,
)

_FIGURES = ("money", "number")


def find_single_value(old: Fingerprinter, new: Fingerprinter, node: Node, take: str) -> Node | None:
    """Return the most similar node, unless it is plainly what another part of the old page has become."""
    value = old.value(node, take)
    best = nlargest(
        SAMPLE_SIZES["single values tried"], _score_nodes(old, node, new, take), key=lambda pair: pair[0]
    )
    for score, found in best:
        if score < max(THRESHOLDS["single value"], best[0][0] - MARGINS["another single value"]):
            break
        if value_type(value) in _FIGURES and not has_digit(new.value(found, take)):
            continue
        rivals = (
            other
            for rating, other in _score_nodes(new, found, old, take)
            if rating > score + MARGINS["another single value"]
        )
        # Two parts may have been merged into one, and a page may say the same thing twice.
        is_merged = _is_same_record(old, new) and has_letter(value) and value in new.value(found, take)
        if is_merged or all(old.value(rival, take) == value for rival in rivals):
            return found
    return None


def _is_same_record(one: Fingerprinter, other: Fingerprinter) -> bool:
    return one.page.url == other.page.url or one.page.title == other.page.title != ""


def _score_nodes(
    source: Fingerprinter, node: Node, target: Fingerprinter, take: str
) -> Iterator[tuple[float, Node]]:
    weights = SINGLE_VALUE if _is_same_record(source, target) else SINGLE_VALUE_OF_ANOTHER_RECORD
    wanted = source.of(node, source.page.root, take)
    elements = (e for e in target.index.elements if e.tag not in UNREAD or e.tag == holder(node).tag)
    forms = [form for element in elements for form in value_nodes(element, node, take)]

    def quick_similarity(form: Node) -> float:
        partial_print = fingerprint_value(target.value(form, take)) | {"names": target.names([holder(form)])}
        return compare_fingerprints(
            weights, {signal: wanted[signal] for signal in partial_print}, partial_print
        )

    for form in (
        forms
        if len(forms) <= SAMPLE_SIZES["nodes fingerprinted"]
        else nlargest(SAMPLE_SIZES["nodes fingerprinted"], forms, key=quick_similarity)
    ):
        yield compare_fingerprints(weights, wanted, target.of(form, target.page.root, take)), form
