"""The next request for each kind of paging rule."""

import re
from functools import singledispatch
from urllib.parse import urljoin

from pagepluck.core.document import WEB, Element, Page, origin_of, site_of
from pagepluck.core.errors import PageError
from pagepluck.core.extract.column_reader import read_column
from pagepluck.core.extract.form_submission import request_for_click
from pagepluck.core.extract.links import link_request
from pagepluck.core.extract.record_finder import WholePage
from pagepluck.core.extract.request_parameters import read_parameter, with_parameter
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import (
    Column,
    CounterPaging,
    CursorPaging,
    FormPaging,
    LinkPaging,
    Paging,
    PagingKind,
    Request,
    paging_kind,
)


def next_request(page: Page, rule: Paging, request: Request) -> Request | None:
    """Return the request for the page after this one, which `request` fetched, or None on the last page.

    A counter has no last page: the run sees its end in the rows.
    """
    found = _next_request(paging_kind(rule), page, request)
    return found and found.but(keyword=request.keyword, once=False)


@singledispatch
def _next_request(rule: PagingKind, page: Page, request: Request) -> Request | None:
    """Return the next request by the rule's kind. One that pages in a browser has none."""
    return None


@_next_request.register
def _for_link(rule: LinkPaging, page: Page, request: Request) -> Request | None:
    return _by_link(page, rule.xpath) or _by_form(page, rule.xpath)


@_next_request.register
def _for_form(rule: FormPaging, page: Page, request: Request) -> Request | None:
    return _by_form(page, rule.xpath) or _by_link(page, rule.xpath)


def _by_link(page: Page, xpath: str) -> Request | None:
    address = _value(page, xpath, "link")
    found = link_request(page, address, Column("", xpath)) if address else None
    # A link to the page itself, such as href="#", is a button that does something else, or nothing.
    return None if found and found.url == page.url else found


def _by_form(page: Page, xpath: str) -> Request | None:
    matches = page.xpath(xpath)
    first = matches[0] if isinstance(matches, list) and matches else None
    return request_for_click(page, first) if isinstance(first, Element) and page.kind == "html" else None


@_next_request.register
def _for_cursor(rule: CursorPaging, page: Page, request: Request) -> Request | None:
    cursor = _value(page, rule.xpath, "text")
    was = read_parameter(request, rule.parameter)
    if not cursor or cursor in (was, "null", "false") or not request.url.startswith(WEB):
        return None
    is_count = cursor.isascii() and cursor.isdecimal() and len(cursor) < 16 and (was or "").isdecimal()
    value = int(cursor) if is_count and str(int(cursor)) == cursor else cursor
    found = with_parameter(request, rule.parameter, value, page.encoding)
    return found.but(referer=page.url, composed=site_of(request.url) != site_of(page.url))


@_next_request.register
def _for_counter(rule: CounterPaging, page: Page, request: Request) -> Request | None:
    request = request.but(referer=page.url)
    if "{}" in rule.parameter:
        return request.but(url=_count_in_path(request.url, rule))
    if not request.url.startswith(WEB):
        return None
    now = read_parameter(request, rule.parameter) or str(rule.first)
    if not re.fullmatch(r"-?\d{1,18}", now):
        raise PageError(
            tr(
                'Paging cannot count on from "{}={}" at {}, because that is not a number. '
                "Name the part of the address that holds the page number."
            ).format(rule.parameter, now[:40], page.url)
        )
    counted = _increment(now, rule.step)
    return with_parameter(request, rule.parameter, int(counted) if counted == str(int(counted)) else counted)


def _count_in_path(url: str, rule: CounterPaging) -> str:
    before, _, after = rule.parameter.partition("{}")
    origin = origin_of(url)
    path, mark, query = url[len(origin) :].partition("#")[0].partition("?")
    counter = rf"{re.escape(before)}(\d{{1,18}}){re.escape(after.rstrip('/'))}"
    if found := list(re.finditer(counter, path)):
        last = found[-1]
        path = path[: last.start(1)] + _increment(last[1], rule.step) + path[last.end(1) :]
    else:
        piece = f"{before}{rule.first + rule.step}{after}"
        path = path.rstrip("/") + piece if piece.startswith("/") else urljoin(path, piece)
    return origin + path + mark + query


def _increment(now: str, step: int) -> str:
    return str(int(now) + step).zfill(len(now) if now.startswith("0") else 0)


def _value(page: Page, xpath: str, take: str) -> str | None:
    return read_column(page, [WholePage(page.root)], Column(tr("the next page"), xpath, take=take))[0]
