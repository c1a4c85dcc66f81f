"""Learns a list's paging rule, from a click or from none."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pagepluck.core.document import (
    Element,
    Page,
    as_node,
    cache_per_page,
    closest,
    element_of,
    is_data,
    self_and_ancestors,
)
from pagepluck.core.extract import next_request, submits
from pagepluck.core.infer.data.paging import data_paging
from pagepluck.core.infer.pagination.links_and_buttons import PagingControl
from pagepluck.core.infer.pagination.next_button_selectors import control_paths, finds
from pagepluck.core.infer.pagination.next_link_scoring import ControlScorer, ScoredControl
from pagepluck.core.infer.pagination.numbered_pager_selectors import gap_paths, number_paths
from pagepluck.core.infer.pagination.numbered_pagers import NumberedPager
from pagepluck.core.infer.pagination.page_urls import same_address
from pagepluck.core.infer.pagination.unlabelled_pagers import find_unlabelled_controls
from pagepluck.core.infer.selectors.absolute_paths import unique_path
from pagepluck.core.recipe import ClickPaging, CounterPaging, FormPaging, Paging, Request

_CLICKABLE = ("a", "area", "button", "input")


def learn_next(page: Page, node: Any = None) -> Paging | None:
    """Learn the paging rule from a clicked node, or from none.

    None if there is no next page or nothing to click.
    """
    if node is None:
        return _best_rule(page)
    if page.kind != "html" or is_data(node):
        return data_paging(page, as_node(node))
    return next(rules_on(page, node), None)


@cache_per_page
def _best_rule(page: Page) -> Paging | None:
    return next(rules_on(page), None) if page.kind == "html" else data_paging(page)


def find_next(page: Page) -> str | None:
    """Return the next page's address. None if there is none, or if a form or a script fetches it."""
    rule = learn_next(page)
    request = rule and follow_rule(page, rule)
    return request.url if request and request.method == "GET" else None


def follow_rule(page: Page, rule: Paging) -> Request | None:
    return next_request(page, rule, Request(page.url))


def rules_on(page: Page, node: Any = None) -> Iterator[Paging]:
    """Yield the paging rules that a page offers, or that a clicked node stands for, best first."""
    controls = ControlScorer(page)
    if node is None:
        for scored in _worded_first(controls.ranked()):
            yield from rules_for(page, controls, scored)
    elif (element := control_at(node)) is not None:
        yield from _clicked_rules(page, controls, controls.score(PagingControl(page, element)))


def _worded_first(ranked: list[ScoredControl]) -> list[ScoredControl]:
    """Sort the controls that lead to the best one's page so that a Next comes before a number."""
    if not ranked:
        return []
    # A link to the next number needs no browser, as a scripted Next beside it would.
    linked = next((one for one in ranked if one.pager and one.control.target), None)
    best = linked if linked and "needs a script" in ranked[0].signals else ranked[0]
    return sorted(
        ranked,
        key=lambda one: (
            one.control.target != best.control.target,
            not one.is_worded or one.pager is not None,
            one.pager is None,
        ),
    )


def _clicked_rules(page: Page, controls: ControlScorer, clicked: ScoredControl) -> Iterator[Paging]:
    """Yield the rules for a clicked control.

    A page number, or a link to the next block of them, means every page.
    """
    pager = controls.pagers.around(clicked.control.element)
    if pager and (clicked.control.text.strip("[]() ").isdecimal() or "skips pages" in clicked.signals):
        for other in _worded_first(controls.ranked()):
            if controls.pagers.around(other.control.element) is pager:
                yield from rules_for(page, controls, other)
        yield from _number_rules(page, controls, pager)
    else:
        yield from rules_for(page, controls, clicked)
        element = clicked.control.element
        for control in find_unlabelled_controls(page):
            if control.element in self_and_ancestors(element):
                yield ClickPaging(control.xpath)
        yield _paging(page, clicked.control, unique_path(page, element))


def control_at(result: Any) -> Element | None:
    """Return the link or button that a node is in, or the only one in it; with neither, its own element."""
    node = as_node(result)
    element = None if node is None else element_of(node)
    if element is None or element.tag in ("html", "body"):
        return None
    if (around := closest(element, *_CLICKABLE)) is not None:
        return around
    inside = list(islice(element.iterdescendants(*_CLICKABLE), 2)) or [element]
    return inside[0] if len(inside) == 1 else None


def rules_for(page: Page, controls: ControlScorer, scored: ScoredControl) -> Iterator[Paging]:
    if scored.pager:
        yield from _number_rules(page, controls, scored.pager)
    else:
        yield from (_paging(page, scored.control, xpath) for xpath in control_paths(page, scored))


def _number_rules(page: Page, controls: ControlScorer, pager: NumberedPager) -> Iterator[Paging]:
    link = pager.next_link
    if link is None:
        return
    control = PagingControl(page, link)
    onward = (xpath for one in controls.beyond(pager) for xpath in control_paths(page, one))
    or_next_block = "".join(f" | {xpath}" for xpath in islice(onward, 1))
    for xpath in (rule + or_next_block for rule in number_paths(page, pager)):
        if finds(page, xpath, control):
            yield _paging(page, control, xpath)
    if control.target:
        yield from _counters(page, pager, control.target)
        yield from (xpath for xpath in gap_paths(page, pager) if finds(page, xpath, control))


def _counters(page: Page, pager: NumberedPager, target: str) -> Iterator[Paging]:
    """Yield counter rules for a pager that does not mark the shown page."""
    parts, number = urlsplit(target), str(pager.shown + 1)
    names = [key for key, value in parse_qsl(parts.query) if value == number]
    in_path = re.search(rf"(/[^/\d]*/?){number}(?!\d)(?!.*\d)", parts.path)
    for name in (*names, *([f"{in_path[1]}{{}}"] if in_path else [])):
        request = follow_rule(page, CounterPaging(name))
        if request and same_address(request.url, target):
            yield CounterPaging(name)


def _paging(page: Page, control: PagingControl, xpath: str) -> Paging:
    if control.target:
        return xpath
    return FormPaging(xpath) if submits(page, control.element) else ClickPaging(xpath)
