"""Fetching the style sheets that pages link to, once for all the pages that share them."""

import re
import threading
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pagepluck.core.document import (
    WEB,
    Page,
    SheetTexts,
    clean_url,
    expand_imports,
    join_url,
    linked_addresses,
    origin_of,
    site_of,
    written_base,
)
from pagepluck.core.errors import FetchError, PluckError, RequestCancelled
from pagepluck.core.fetch.errors import status_error
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.recipe import Request

FetchSheets = Callable[[bytes, str], SheetTexts]
"""Gives the linked style sheets of a page, from its bytes and its address."""

_MOST_CACHED = 200
_MOST_VERSIONS = 5
"""Of one file. Some sites give it a new query on every page."""
_DEEPEST_IMPORT = 2
_LONGEST = 5_000_000
_ATTEMPTS = 3
_AT_ONCE = 4
_FOLDER = re.compile(r"[^?#]*?//[^?#]*/")


class _Sheet(NamedTuple):
    text: str | None = None
    """None if it did not arrive."""
    missing_imports: tuple[str, ...] = ()


_NO_SHEET = _Sheet()


class LinkedSheets:
    """Downloads and caches the style sheets that pages link to. Thread-safe.

    A sheet that cannot be had, or that robots.txt forbids, has None for its text. With `retry`, a passing
    fault of the page's own site is raised the first few times, so that the page is tried again and not read
    unstyled. `patience` is the most seconds to wait for a page's sheets.
    """

    def __init__(self, *, retry: bool = False, patience: float | None = None) -> None:
        self._retry, self._patience = retry, patience
        self._texts: dict[str, _Sheet] = {}
        self._versions: dict[str, list[_Sheet]] = {}
        self._failures: Counter[str] = Counter()
        self._unreachable: set[str] = set()
        self._lock = threading.Lock()

    def attach(self, page: Page, fetcher: Fetcher) -> Page:
        """Return the page with the sheets that it links to."""
        sheets = self.fetch_for(page.data, page.url, fetcher) if page.kind == "html" else {}
        return page.but(style_sheets=sheets) if sheets else page

    def fetch_for(self, data: bytes, page_url: str, fetcher: Fetcher) -> SheetTexts:
        """Return the text of each sheet that a page's bytes link to, by its address as written."""
        if not (addresses := linked_addresses(data)):
            return {}
        written = written_base(data)
        base = (written and join_url(page_url, written)) or page_url
        # The pages of one folder resolve their addresses alike.
        folder = found[0] if (found := _FOLDER.match(base)) else base
        urls = _resolve_all(
            base if any(each[0] == "?" for each in addresses) else folder,
            tuple(addresses),
            page_url.startswith(WEB),
        )
        texts = self._texts
        if not all(url in texts for url in urls.values()):
            texts = self._load(list(urls.values()), page_url, fetcher)
        sheets: dict[str, str | None] = {}
        for each in addresses:
            sheet = texts.get(urls.get(each, ""), _NO_SHEET)
            sheets[each] = _text_without_request(each) if sheet.text is None else sheet.text
            if sheet.missing_imports:
                sheets |= dict.fromkeys(sheet.missing_imports)
        return sheets

    def _load(self, urls: list[str], page_url: str, fetcher: Fetcher) -> dict[str, _Sheet]:
        from concurrent.futures import ThreadPoolExecutor, wait

        with self._lock:
            if len(self._texts) > _MOST_CACHED:
                self._texts = {}
                self._versions = {name: texts for name, texts in self._versions.items() if len(texts) > 1}
            missing = [url for url in dict.fromkeys(urls) if url not in self._texts]
            # Where someone waits for one page, its sheets come together, as they do in a browser.
            threads = ThreadPoolExecutor(1 if self._retry else _AT_ONCE)
            coming = {url: threads.submit(self._get, url, page_url, fetcher) for url in missing}
            done = wait(coming.values(), self._patience).done
            threads.shutdown(wait=False, cancel_futures=True)
            for url, text in coming.items():
                if text in done:
                    self._texts[url] = text.result()
            return self._texts

    def _get(self, url: str, page_url: str, fetcher: Fetcher) -> _Sheet:
        versions = self._versions.setdefault(url.partition("?")[0], [])
        if len(versions) >= _MOST_VERSIONS and len(set(versions)) == 1:
            return versions[0]
        text = self._download(url, page_url, fetcher, _DEEPEST_IMPORT)
        versions += [text] if len(versions) < _MOST_VERSIONS else []
        return text

    def _download(self, url: str, page_url: str, fetcher: Fetcher, depth: int) -> _Sheet:
        if origin_of(url) in self._unreachable:
            return _NO_SHEET
        try:
            if not _is_allowed(url, fetcher):
                return _NO_SHEET
            response = fetcher.send_raw(Request(url, referer=page_url))
            if response.status >= 300:
                raise status_error(response)
        except RequestCancelled:
            raise
        except PluckError as error:
            if isinstance(error, FetchError) and error.retry:
                self._note_failure(url, page_url, error)
            return _NO_SHEET
        if "html" in (response.content_type or "") or len(response.data) > _LONGEST:
            return _NO_SHEET
        missing: list[str] = []

        def read_import(written: str) -> str:
            imported = _resolve(response.url, written, page_url.startswith(WEB))
            if not (imported and depth):
                return ""
            sheet = self._download(imported, page_url, fetcher, depth - 1)
            missing.extend([imported] if sheet.text is None else sheet.missing_imports)
            return sheet.text or ""

        text = expand_imports(Page.from_bytes(response.data, url, response.content_type).text, read_import)
        return _Sheet(text, tuple(missing))

    def _note_failure(self, url: str, page_url: str, error: FetchError) -> None:
        self._failures[url] += 1
        if site_of(url) != site_of(page_url):
            self._unreachable.add(origin_of(url))
        elif self._retry and self._failures[url] < _ATTEMPTS:
            raise error


def _is_allowed(url: str, fetcher: Fetcher) -> bool:
    return not fetcher.fetch.robots or fetcher.robots.rules_for(url).allows(url)


def _is_for_fonts(address: str) -> bool:
    return "//fonts." in address


def _text_without_request(address: str) -> str | None:
    """Return the text of a sheet that is in its own address, or nothing for one that styles no values."""
    if address.startswith("data:"):
        from w3lib.url import parse_data_uri

        with suppress(ValueError):
            return parse_data_uri(address).data.decode(errors="replace")
    # A saved page keeps the sheets of its browser's extensions.
    return "" if _is_for_fonts(address) or "-extension://" in address else None


def _resolve(base: str, written: str, is_web: bool) -> str | None:
    """Return a sheet's address. A web page gets no local file, and a saved page no remote one."""
    url = clean_url(address) if (address := join_url(base, written)) else None
    return url if url and url.startswith(WEB) == is_web and not _is_for_fonts(url) else None


@lru_cache(64)
def _resolve_all(base: str, addresses: tuple[str, ...], is_web: bool) -> dict[str, str]:
    return {written: url for written in addresses if (url := _resolve(base, written, is_web))}
