"""The numbers in a request that may be its page number."""

import re
from collections import Counter
from urllib.parse import parse_qsl, urlsplit

from pagepluck.core.documents.page import Page
from pagepluck.core.extract.links import page_links
from pagepluck.core.extract.parameters import read_parameter
from pagepluck.core.model.paging import CounterPaging
from pagepluck.core.model.requests import Request

_PAGE = re.compile(r"page|^p[gn]?$|seite|pagina", re.IGNORECASE)
_SIZE = re.compile(r"size|per|limit|count", re.IGNORECASE)
_OFFSET = re.compile(r"offset|start|skip|from", re.IGNORECASE)
_IN_PATH = re.compile(r"(/page/|[a-z]*[-_]?)(\d{1,9})(\.\w+|/?)$", re.IGNORECASE)


def counter_choices(page: Page, request: Request, rows: int) -> list[CounterPaging]:
    """From the request and the page's links to itself, the likeliest first. A page has `rows` rows."""
    here = urlsplit(request.url)
    body = (request.body or b"").decode(errors="replace")
    names = [name for name, _ in parse_qsl(here.query) + parse_qsl(body)] + re.findall(
        r'"(\w+)"\s*:\s*"?\d', body
    )
    votes = Counter(name for name in names if (read_parameter(request, name) or "").isdecimal())
    votes.update(_in_path(here.path))
    for link in map(urlsplit, page_links(page, same_site=True)):
        if link.path == here.path:
            votes.update(name for name, value in parse_qsl(link.query) if value.isdecimal())
        else:
            votes.update(pattern for pattern in _in_path(link.path) if _PAGE.search(pattern))
    ranked = sorted(votes, key=lambda name: (_counts_pages(name), votes[name]), reverse=True)
    return [
        CounterPaging(name, 0, rows or 10) if _OFFSET.search(name) else CounterPaging(name) for name in ranked
    ]


def _counts_pages(name: str) -> bool:
    return bool((_PAGE.search(name) or _OFFSET.search(name)) and not _SIZE.search(name))


def _in_path(path: str) -> list[str]:
    found = _IN_PATH.search(path[-200:])
    return [f"{found[1] or '/'}{{}}{found[3]}"] if found else []
