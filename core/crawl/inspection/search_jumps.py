"""Telling a search that jumped straight to its one result from one that found nothing."""

import re
import zlib
from collections.abc import Iterable
from urllib.parse import unquote_plus, urlsplit

from pagepluck.core.recipe import Request, inputs_of

_FIGURE = re.compile("[1-9]")


def result_hash(texts: Iterable[str], request: Request, url: str, *, is_redirected: bool) -> int | None:
    """Return a hash of a page's own words, without the search's, if the page may show one result.

    Two of three signs must hold: the site sent the search there, the page names what was searched for, and
    it has a figure. Notices that nothing was found have equal hashes.
    """
    inputs = [typed.casefold() for typed in inputs_of(request.keyword) if typed]
    rest = whole = " ".join(" ".join(texts).casefold().split())
    for typed in inputs:
        rest = rest.replace(typed, "")
    query = unquote_plus(urlsplit(url).query).casefold()
    has_left_search = is_redirected and not any(typed in query for typed in inputs)
    signs = has_left_search + (rest != whole) + bool(_FIGURE.search(rest))
    return zlib.crc32(rest.encode(errors="replace")) if signs >= 2 else None
