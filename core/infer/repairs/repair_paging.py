"""Repairs a recipe's paging rule for a redesigned page."""

from pagepluck.core.document import Page
from pagepluck.core.extract import next_request
from pagepluck.core.infer.pagination.next_page import learn_next
from pagepluck.core.recipe import ClickPaging, Paging, Request


def repair_paging(rule: Paging, old: Page, new: Page) -> Paging:
    """Learn the paging rule anew, unless it still leads on or the new page shows no way on."""
    before, now = where_next(old, rule), where_next(new, rule)
    if not isinstance(rule, str) and (now or not before):
        return rule
    proposed = learn_next(new)
    onward = where_next(new, proposed)
    return proposed if proposed and onward and (not now or now not in (before, onward)) else rule


def where_next(page: Page, rule: Paging | None) -> str | None:
    """Return the address that a rule leads to. A scripted button stays on its page."""
    if isinstance(rule, ClickPaging):
        return page.url if page.xpath(rule.xpath) else None
    request = rule and next_request(page, rule, Request(page.url))
    return request.url if request else None
