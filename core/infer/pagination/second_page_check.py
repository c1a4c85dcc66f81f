"""Tries a level's paging rule on the page that it leads to."""

from collections.abc import Callable
from dataclasses import dataclass

from pagepluck.core.document import Page
from pagepluck.core.extract import extract_rows, next_request
from pagepluck.core.i18n import tr
from pagepluck.core.infer.pagination.links_and_buttons import PagingControl
from pagepluck.core.infer.pagination.next_link_scoring import ControlScorer, ScoredControl
from pagepluck.core.infer.pagination.next_page import control_at, follow_rule, rules_on
from pagepluck.core.infer.pagination.page_urls import same_address
from pagepluck.core.recipe import CounterPaging, FormPaging, Level, Paging, Request


@dataclass(frozen=True)
class SecondPage:
    rule: Paging | None
    """The rule, a mended one that holds on both pages, or None if it must not be used."""
    problem: str = ""


def try_second_page(
    page: Page, request: Request, level: Level, fetch: Callable[[Request], Page]
) -> SecondPage:
    """Fetch the next page and check the level's rule on it. `request` is the one that fetched `page`."""
    assert level.next is not None
    onward = next_request(page, level.next, request)
    if onward is None:
        return SecondPage(
            level.next, tr("The next-page rule finds nothing on this page. It may be the last one.")
        )
    second = fetch(onward)
    rule = check_next(page, second, level.next)
    if rule is None:
        return SecondPage(
            None, tr("That link does not lead on through the list, so paging is off. Pick another.")
        )
    rows = extract_rows(second, level)
    if level.columns and not any(map(any, rows)):
        return SecondPage(
            rule, tr("The next page, {}, has none of these rows. Is it the right link?").format(second.url)
        )
    if level.columns and rows == extract_rows(page, level):
        return SecondPage(rule, tr("The next page shows the same rows as this one. Is it the right link?"))
    return SecondPage(rule)


def check_next(page: Page, second_page: Page, rule: Paging) -> Paging | None:
    """Return the rule, or a repaired one that leads to page 2 and on. None if it turns back."""
    first_step = follow_rule(page, rule)
    if page.kind != "html" or not isinstance(rule, str | FormPaging) or first_step is None:
        return rule
    if second_page.data == page.data or _goes_back(page, rule):
        return None
    if _leads_on(page, second_page, rule):
        return rule
    later = list(rules_on(second_page))
    # A first page may say "More" where the others have a pager.
    either = [f"{one} | {rule}" for one in later if isinstance(one, str) and isinstance(rule, str)]
    # A counter leads on from any page, the last one too.
    own = (one for one in rules_on(page) if later or not isinstance(one, CounterPaging))
    for other in (*later, *own, *either):
        if _same_request(follow_rule(page, other), first_step) and _leads_on(page, second_page, other):
            return other
    # The second page is the last. The rule must end there, or be a Next whose circle a run will see.
    last = _score_match(second_page, rule)
    return rule if last is None or last.signals & {"says next", "hint says next", "named next"} else None


def _same_request(one: Request | None, other: Request) -> bool:
    return one is not None and (one.url, one.body) == (other.url, other.body)


def _score_match(page: Page, rule: str | FormPaging) -> ScoredControl | None:
    found = page.xpath(rule if isinstance(rule, str) else rule.xpath)
    element = control_at(found[0]) if isinstance(found, list) and found else None
    return None if element is None else ControlScorer(page).score(PagingControl(page, element))


def _goes_back(page: Page, rule: str | FormPaging) -> bool:
    scored = _score_match(page, rule)
    if scored is None or "back in this list" not in scored.signals:
        return False
    # Some sites number their pages from the oldest, so that Next counts down.
    return not scored.signals & {"says next", "says older", "rel is next"}


def _leads_on(page: Page, second_page: Page, rule: Paging) -> bool:
    request = follow_rule(second_page, rule)
    if request is None or not isinstance(rule, str | FormPaging):
        return request is not None
    if request.method == "GET" and any(same_address(request.url, seen.url) for seen in (page, second_page)):
        return False
    scored = _score_match(second_page, rule)
    wrong = scored is not None and bool(scored.signals & {"says previous", "skips pages"})
    return not wrong and not _goes_back(second_page, rule)
