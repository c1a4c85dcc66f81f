"""Resolves where a link leads, and works out the order of two pages from their addresses."""

import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

from pagepluck.core.document import Element, Page, clean_url

_PAGE_WORD = r"(?:pag(?:e|ina|ed|en|ing)?|pg|pn|seite|strona|sayfa|stranitsa|halaman|trang)"
_PAGE_KEY = re.compile(rf"p|pno|.*{_PAGE_WORD}[-_\[]?(?:no|nr|num|number|index|id|\d+)?\]?", re.IGNORECASE)
_OFFSET_KEY = re.compile(r"(?:limit)?start\w*|st|offset|page\[offset\]|from|\$?skip\w*|first", re.IGNORECASE)
_IN_PATH = re.compile(
    rf"(?:(?<![a-z])(?:{_PAGE_WORD}[-_/=,]?|p)|index[-_]?)(\d{{1,5}})(?![\da-z-])", re.IGNORECASE
)
_NOT_A_PAGE_NUMBER = re.compile(r"per|size|limit|^page_id$", re.IGNORECASE)
_ENDING = re.compile(r"(?:/?(?:index|default))?(?:\.\w{2,5})?/?$")


class UrlPosition(NamedTuple):
    """An address as a list and a position in it."""

    listing: str
    page: int | None
    offset: int | None


def target_of(page: Page, link: Element) -> str | None:
    """Return where a link leads; None if it needs a script or stays on the page."""
    href = link.get("href", "").partition("#")[0].strip()
    address = page.absolute(href) if href else None
    if address and not page.url and ":" not in address:
        return address
    return address and clean_url(address, page.encoding)


def counts_pages(parameter: str) -> bool:
    return bool(_PAGE_KEY.fullmatch(parameter)) and not _NOT_A_PAGE_NUMBER.search(parameter)


def counts_rows(parameter: str) -> bool:
    """Tell whether it says how many rows to skip."""
    return bool(_OFFSET_KEY.fullmatch(parameter))


@lru_cache(1024)
def url_position(url: str) -> UrlPosition:
    parts = urlsplit(url)
    path, page, offset = unquote(parts.path), None, None
    if found := _IN_PATH.search(path):
        path, page = path[: found.start()] + path[found.end() :], int(found[1])
    for key, value in parse_qsl(parts.query):
        if value.isdecimal() and len(value) < 7:
            page = int(value) if counts_pages(key) else page
            offset = int(value) if counts_rows(key) else offset
    return UrlPosition(re.sub(r"\W+", "", _ENDING.sub("", path)).lower(), page, offset)


def pages_ahead(url: str, target: str) -> int | None:
    """Count the pages that the target is ahead: negative if behind, None if unknown."""
    here, there = url_position(url), url_position(target)
    if here.listing != there.listing:
        return None
    if there.page is not None:
        # An address without a number is page 0 on some sites and page 1 on most.
        return there.page - here.page if here.page is not None else there.page - 1 or None
    if there.offset is not None:
        return (there.offset > (here.offset or 0)) - (there.offset < (here.offset or 0))
    return -1 if (here.page or 0) > 1 or here.offset else None


def counts_up(url: str, target: str) -> bool:
    """Tell whether the two differ only in one number, which is one more, or which is new and is 2."""
    here, there = (re.split(r"(\d{1,9})", _ENDING.sub("", _plain(address))) for address in (url, target))
    if len(here) == len(there):
        changes = [(old, new) for old, new in zip(here, there, strict=True) if old != new]
        return (
            len(changes) == 1
            and all(map(str.isdecimal, changes[0]))
            and int(changes[0][1]) - int(changes[0][0]) == 1
        )
    return re.fullmatch(re.escape("".join(here)) + r"\W?\D{0,8}2", "".join(there)) is not None


def same_address(one: str, other: str) -> bool:
    return _plain(one) == _plain(other)


def same_host(one: str, other: str) -> bool:
    first, second = ((urlsplit(url).hostname or "").removeprefix("www.") for url in (one, other))
    return first == second or not first


def _plain(url: str) -> str:
    parts = urlsplit(url)
    query = "&".join(sorted(filter(None, parts.query.split("&"))))
    return unquote(parts.netloc.removeprefix("www.") + parts.path.rstrip("/") + (query and f"?{query}"))
