"""Scores each control of a page as the way to the next page."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Page, is_hidden, self_and_ancestors
from pagepluck.core.extract import submits
from pagepluck.core.infer.pagination import vocabulary
from pagepluck.core.infer.pagination.links_and_buttons import (
    PagingControl,
    controls_of,
    is_in_a_menu,
    jumps_ahead,
    looks_inert,
    may_page,
    negative_signals,
    wording_signals,
)
from pagepluck.core.infer.pagination.numbered_pagers import NumberedPager, pagers_of
from pagepluck.core.infer.pagination.page_urls import (
    counts_up,
    pages_ahead,
    same_address,
    same_host,
    target_of,
    url_position,
)
from pagepluck.core.infer.pagination.weights import MIN_SCORE, WEIGHTS, Limits
from pagepluck.core.infer.selectors.candidate import Candidate, rate

_FIELD = ".//select or .//textarea or .//input[not(@type='hidden' or @type='submit' or @type='image')]"
_SAYS_MORE = {"says load more", "says more of something"}


class ScoredControl(NamedTuple):
    control: PagingControl
    signals: set[str]
    pager: NumberedPager | None
    """The pager in which it is the next number."""

    @property
    def is_worded(self) -> bool:
        return any(wording_signals(self.control))

    @property
    def candidate(self) -> Candidate:
        """Return the signals with their points, for the XPaths that are then written for the control."""
        return rate("", WEIGHTS, *sorted(self.signals))

    @property
    def score(self) -> float:
        return self.candidate.score


class ControlScorer:
    """Scores the controls of one page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.pagers = pagers_of(page)
        self._next_numbers = {one.next_link: one for one in self.pagers.all if one.next_link is not None}
        self._asks_for_input = cache(_asks_for_input)
        self._crowded = len({target_of(page, link) for link in self._next_numbers}) >= Limits.MANY_PAGERS

    def ranked(self, least: float = MIN_SCORE) -> list[ScoredControl]:
        """Return the controls that may well lead to the next page, best first."""
        return sorted((one for one in self._candidates if one.score >= least), key=lambda one: -one.score)

    def beyond(self, pager: NumberedPager) -> Iterator[ScoredControl]:
        """Yield links to the next block of pages that stand after the element with the numbers, not in it."""
        for one in self._candidates if pager.is_a_block else ():
            element = one.control.element
            outside = self.pagers.around(element) is pager and pager.element not in element.iterancestors()
            skips = "skips pages" in one.signals and "says first or last" not in one.signals
            if outside and skips and one.is_worded:
                yield one

    @cached_property
    def _candidates(self) -> list[ScoredControl]:
        return [one for control in controls_of(self._page) if (one := self._candidate(control))]

    @cached_property
    def _targets_by_text(self) -> defaultdict[str, set[str]]:
        """Return where the links with each text lead. Every row may have its own "Read more"."""
        targets = defaultdict(set)
        for control in controls_of(self._page):
            if control.target:
                targets[control.text].add(control.target)
        return targets

    def score(self, control: PagingControl) -> ScoredControl:
        pager = self._next_numbers.get(control.element)
        signals = {*wording_signals(control), *self._place(control), *self._direction(control)}
        if pager:
            signals.add("is the next number")
            signals -= {"says first or last", "to the next number", "named right"}
            if pager.marker is None:
                signals.discard("beside page numbers")
            elif len(pager.numbers) > 2:
                signals.add("in a run of numbers")
        negatives = set(negative_signals(control, numbered=pager is not None))
        if signals & {"to the next number", "to the next page of this list"}:
            # Its address overrules its words, but "Last" leads one page on only by chance.
            negatives &= {"says first or last"}
        elif signals & _SAYS_MORE and len(self._targets_by_text[control.text]) >= Limits.MANY_PAGERS:
            negatives.add("one of many alike")
        signals |= negatives
        return ScoredControl(control, signals, pager)

    def _candidate(self, control: PagingControl) -> ScoredControl | None:
        if control.element.tag == "link" and not control.is_rel_next:
            return None
        if not (control.element in self._next_numbers or may_page(control)) or control.is_disabled:
            return None
        if control.target and same_address(control.target, self._page.url):
            return None
        if looks_inert(control.element) and not self._is_scripted(control):
            return None
        return self.score(control)

    def _is_scripted(self, control: PagingControl) -> bool:
        """Tell whether a control with no address works by script, and is no dead Next of a last page."""
        if pager := self.pagers.around(control.element):
            return pager.next_link is not None
        around = islice(control.element.iterancestors(), Limits.LEVELS_TO_A_NAMED_PAGER)
        named = next((one for one in around if vocabulary.NAMED_PAGER.search(one.get("class", ""))), None)
        if named is None:
            return "says load more" in wording_signals(control)
        return not any(target_of(self._page, link) for link in named.iter("a"))

    def _place(self, control: PagingControl) -> Iterator[str]:
        if vocabulary.NAMED_PAGER.search(control.surroundings) or "Page$" in control.element.get("href", ""):
            yield "in a named pager"
        if self.pagers.around(control.element):
            yield "beside page numbers"
        elif is_in_a_menu(control):
            yield "in a menu"
        if control.element.tag == "link":
            yield "in the head"
            if self._ends_here():
                yield "the page links back but not on"
        elif any(map(is_hidden, self_and_ancestors(control.element))):
            yield "hidden"

    def _ends_here(self) -> bool:
        """Tell whether the body links back and not on. Some last pages name a next one in their head."""
        url = self._page.url
        if (url_position(url).page or 0) < 2:
            return False
        targets = {target_of(self._page, link) for link in self._page.root.iter("a")}
        ahead = {pages_ahead(url, target) for target in targets if target}
        return -1 in ahead and 1 not in ahead

    def _direction(self, control: PagingControl) -> Iterator[str]:
        url, target = self._page.url, control.target
        if target is None:
            if not self._only_posts_back(control.element):
                yield "needs a script"
            if jumps_ahead(control):
                yield "skips pages"
            return
        if not same_host(url, target):
            yield "to another site"
        ahead, by_number = pages_ahead(url, target), self._numbers_ahead(control.element, target)
        if by_number == 1 and not (self._crowded and ahead is None):
            yield "to the next number"
        if (by_number or ahead or 0) < 0:
            yield "back in this list"
        elif (by_number or ahead or 0) > 1 and (by_number or self.pagers.all):
            yield "skips pages"
        elif ahead == 1 and url_position(target).page:
            yield "to the next page of this list"
        elif ahead:
            yield "further in this list"
        elif counts_up(url, target):
            yield "address counts up"
        elif self._crowded and self.pagers.around(control.element):
            yield "one pager of many"
        elif url_position(url).page is None and url_position(target).page in (1, 2):
            yield "to the second page of a list"

    def _only_posts_back(self, element: Element) -> bool:
        """Tell whether it is a postback link, or the button of a form that asks for nothing."""
        form = next(element.iterancestors("form"), None)
        if form is None or not submits(self._page, element):
            return False
        return element.tag == "a" or not self._asks_for_input(form)

    def _numbers_ahead(self, element: Element, target: str) -> int | None:
        """Return how many pages ahead the target is, by the page numbers around the control."""
        pager = self.pagers.around(element)
        if pager is None or pager.marker is None:
            return None
        nearest = sorted(pager.numbers, key=lambda one: abs(one.value - pager.shown - 1))
        for number in nearest[: Limits.NUMBERS_COMPARED]:
            if number.link is not None and target_of(self._page, number.link) == target:
                return number.value - pager.shown
        following = pager.next_link
        if following is None or not (following_target := target_of(self._page, following)):
            return None
        beyond = pages_ahead(following_target, target)
        if beyond is None and pager.is_a_block and not counts_up(self._page.url, target):
            return len(pager.numbers)
        return beyond + 1 if beyond and beyond > 0 else None


def _asks_for_input(form: Element) -> bool:
    return bool(form.xpath(_FIELD))
