"""Finds the numbers in a request that may be its page number."""

import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

from pagepluck.core.document import Page
from pagepluck.core.extract import page_links, parameters_of
from pagepluck.core.infer.pagination.page_urls import counts_pages, counts_rows, url_position
from pagepluck.core.recipe import CounterPaging, Request

_IN_PATH = re.compile(r"(/page/|[a-z]*[-_]?)(\d{1,9})(\.\w+|/?)$", re.IGNORECASE)


def counter_choices(page: Page, request: Request, rows: int) -> list[CounterPaging]:
    """Return the counters in a request and its page's links, likeliest first. A page has `rows` rows."""
    here = urlsplit(request.url)
    votes = Counter(name for name, value in parameters_of(request).items() if value.isdecimal())
    votes.update(_in_path(here.path))
    following = (url_position(request.url).page or 1) + 1
    for link in map(urlsplit, page_links(page, same_site=True)):
        if link.path == here.path:
            votes.update(name for name, value in parse_qsl(link.query) if value.isdecimal())
        elif url_position(link.path).page == following:
            votes.update(_in_path(link.path))
    ranked = sorted(votes, key=lambda name: (_is_named_for_paging(name), votes[name]), reverse=True)
    return [
        CounterPaging(name, 0, rows or 10) if _is_offset(name) else CounterPaging(name) for name in ranked
    ]


def _is_named_for_paging(name: str) -> bool:
    if "{}" in name:
        return url_position(name.replace("{}", "2")).page is not None
    return counts_pages(name.rpartition(".")[2]) or _is_offset(name)


def _is_offset(name: str) -> bool:
    """Tell whether a parameter, or a path in a JSON body, says how many rows to skip."""
    return "{}" not in name and counts_rows(name.rpartition(".")[2])


def _in_path(path: str) -> list[str]:
    found = _IN_PATH.search(path[-200:])
    return [f"{found[1] or '/'}{{}}{found[3]}"] if found else []
