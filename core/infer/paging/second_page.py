"""Trying a level's paging rule on the page that it leads to."""

from collections.abc import Callable
from dataclasses import dataclass

from pagepluck.core.documents.page import Page
from pagepluck.core.extract.paging import next_request
from pagepluck.core.extract.table import extract_rows
from pagepluck.core.infer.paging.next_page import check_next
from pagepluck.core.model.levels import Level
from pagepluck.core.model.paging import Paging
from pagepluck.core.model.requests import Request
from pagepluck.core.words import tr


@dataclass(frozen=True)
class SecondPage:
    rule: Paging | None
    """The rule, a mended one that holds on both pages, or None if it must not be used."""
    problem: str = ""


def try_second_page(
    page: Page, request: Request, level: Level, fetch: Callable[[Request], Page]
) -> SecondPage:
    """`request` is the one that fetched `page`."""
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
