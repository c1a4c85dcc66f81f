"""Fetching the script files in which a page's `onclick` links are worked out. They are read and never run."""

import html
import re
from collections.abc import Callable
from functools import lru_cache

from pagepluck.core.document import WEB, Page, clean_url, site_of
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import find_function, link_functions
from pagepluck.core.fetch.response import Response
from pagepluck.core.recipe import Request

_MOST = 8
_CACHED = 16
_SOURCE = re.compile(r"""<script\b[^<>]*?\ssrc\s*=\s*["']?([^"'\s<>]+)""", re.IGNORECASE)
_LIBRARY = re.compile(r"jquery|bootstrap|\.min\.js", re.IGNORECASE)


class LinkedScripts:
    """Downloads and caches the script files that a page's links call, for `Page.scripts`."""

    def __init__(self, send: Callable[[Request], Response]) -> None:
        self._send = send
        self._read = lru_cache(_CACHED)(self._download)

    def attach(self, page: Page) -> Page:
        """Return the page with those of its own site's files that define the functions its links call."""
        missing = [name for name in link_functions(page) if not find_function(page.source, name)]
        scripts = ""
        for url in _script_files(page)[:_MOST] if missing else ():
            text = Page.from_bytes(self._read(url), url, f"text/javascript; charset={page.encoding}").source
            if found := [name for name in missing if find_function(text, name)]:
                scripts += f"{text}\n"
                if not (missing := [name for name in missing if name not in found]):
                    break
        return page.but(scripts=scripts) if scripts else page

    def _download(self, url: str) -> bytes:
        """Return a file, or nothing if it is gone. A transient fault is raised, or links would be lost."""
        try:
            return self._send(Request(url)).data
        except FetchError as error:
            if error.retry:
                raise
            return b""


def _script_files(page: Page) -> list[str]:
    addresses = (page.absolute(html.unescape(written)) for written in _SOURCE.findall(page.source))
    urls = dict.fromkeys(clean_url(address, page.encoding) for address in addresses if address)
    own = (url for url in urls if url and url.startswith(WEB) and site_of(url) == site_of(page.url))
    return sorted(own, key=lambda url: bool(_LIBRARY.search(url)))
