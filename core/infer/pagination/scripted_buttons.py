"""Chooses the scripted buttons to press in a hidden browser, to see whether they page a list."""

from collections.abc import Sequence
from itertools import islice

from pagepluck.core.document import Element, Page, self_and_ancestors
from pagepluck.core.infer.pagination.next_link_scoring import ControlScorer, ScoredControl
from pagepluck.core.infer.pagination.next_page import rules_for
from pagepluck.core.infer.pagination.unlabelled_pagers import find_unlabelled_controls
from pagepluck.core.infer.pagination.vocabulary import NAMED_PAGER
from pagepluck.core.infer.pagination.weights import MIN_SCORE_TO_TRY, Limits
from pagepluck.core.recipe import ClickPaging

_IN_A_PAGER = frozenset(("in a named pager", "beside page numbers"))
_SAYS_NEXT = frozenset(("says next", "hint says next", "named next", "arrow"))


def buttons_to_try(page: Page, rows: Sequence[Element]) -> list[ClickPaging]:
    """Return rules for the buttons in a pager or at an end of the list that submit no form, best first."""
    if page.kind != "html" or not rows:
        return []
    controls, row_set = ControlScorer(page), set(rows)
    near = (
        scored
        for scored in controls.ranked(MIN_SCORE_TO_TRY)
        if row_set.isdisjoint(scored.control.element.iterancestors()) and _belongs_to(scored, rows)
    )
    rules = (next(rules_for(page, controls, scored), None) for scored in near if not scored.control.target)
    labelled = (rule for rule in rules if isinstance(rule, ClickPaging))
    unlabelled = (
        ClickPaging(control.xpath)
        for control in find_unlabelled_controls(page)
        if row_set.isdisjoint(control.element.iterancestors()) and _is_pager_of(control.pager, rows)
    )
    return [*islice(labelled, Limits.BUTTONS_TRIED), *islice(unlabelled, Limits.BUTTONS_TRIED)]


def _is_pager_of(pager: Element, rows: Sequence[Element]) -> bool:
    around = self_and_ancestors(pager, Limits.LEVELS_TO_A_NAMED_PAGER)
    is_named = any(NAMED_PAGER.search(one.get("class", "")) for one in around)
    return is_named or _follows_closely(rows[-1], pager) or _follows_closely(pager, rows[0])


def _belongs_to(scored: ScoredControl, rows: Sequence[Element]) -> bool:
    element = scored.control.element
    if scored.signals & _IN_A_PAGER or _follows_closely(rows[-1], element):
        return True
    return bool(scored.signals & _SAYS_NEXT) and _follows_closely(element, rows[0])


def _follows_closely(first: Element, second: Element) -> bool:
    """Tell whether `second` comes after `first` with only a few texts between them."""
    texts, before = 0, first
    while (after := before.xpath("following::*[1]")) and texts <= Limits.TEXTS_TO_THE_LIST:
        before = after[0]
        for element in before.iter("*"):
            if element is second:
                return texts <= Limits.TEXTS_TO_THE_LIST
            if element.tag not in ("script", "style"):
                texts += bool((element.text or "").strip()) + bool((element.tail or "").strip())
    return False
