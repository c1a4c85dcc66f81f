"""Fetching the script files in which a page's `onclick` links are worked out. They are read and never run."""

import html
import re
from collections.abc import Callable
from functools import lru_cache, partial

from pagepluck.core.document import WEB, Page, clean_url, site_of
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import find_function, link_functions
from pagepluck.core.fetch.response import Response
from pagepluck.core.recipe import Request

_MOST = 8
_KEPT = 16
_SOURCE = re.compile(r"""<script\b[^<>]*?\ssrc\s*=\s*["']?([^"'\s<>]+)""", re.IGNORECASE)
_LIBRARY = re.compile(r"jquery|bootstrap|\.min\.js", re.IGNORECASE)


def script_finder(send: Callable[[Request], Response]) -> Callable[[Page], None]:
    """What fills a page's `scripts`. A site's pages share their files, so it keeps those that it has read."""
    return partial(add_scripts, read=lru_cache(_KEPT)(partial(read_script, send)))


def add_scripts(page: Page, read: Callable[[str], bytes]) -> None:
    """Only from the page's own site, and only while a function that it calls is still to be found."""
    missing = [name for name in link_functions(page) if not find_function(page.source, name)]
    for url in _script_files(page)[:_MOST] if missing else ():
        text = Page.from_bytes(read(url), url, f"text/javascript; charset={page.encoding}").source
        if found := [name for name in missing if find_function(text, name)]:
            page.scripts += f"{text}\n"
            if not (missing := [name for name in missing if name not in found]):
                return


def read_script(send: Callable[[Request], Response], url: str) -> bytes:
    """One that is gone or forbidden defines nothing. A passing fault is raised, or links would be lost."""
    try:
        return send(Request(url)).data
    except FetchError as error:
        if error.retry:
            raise
        return b""


def _script_files(page: Page) -> list[str]:
    addresses = (page.absolute(html.unescape(written)) for written in _SOURCE.findall(page.source))
    urls = dict.fromkeys(clean_url(address, page.encoding) for address in addresses if address)
    own = (url for url in urls if url and url.startswith(WEB) and site_of(url) == site_of(page.url))
    return sorted(own, key=lambda url: bool(_LIBRARY.search(url)))
