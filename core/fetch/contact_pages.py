"""Fetching a site's contact or imprint page, for the contact facts that one of its pages lacks."""

from collections.abc import Callable
from functools import lru_cache

from pagepluck.core.document import Page, site_of
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.response import Response
from pagepluck.core.recipe import CONTACT_FACTS, FactName, Level, Request

_CACHED = 16
_TRIES = 2


def contact_facts(level: Level) -> set[FactName]:
    """Return the contact facts that a level's columns ask for."""
    return {column.fact for column in level.columns if column.fact and column.fact in CONTACT_FACTS}


class ContactPages:
    """Downloads and caches a site's contact pages, for `Page.contact_pages`. `pause` comes before each."""

    def __init__(self, send: Callable[[Request], Response], pause: Callable[[], None] = lambda: None) -> None:
        self._send, self._pause = send, pause
        self._read = lru_cache(_CACHED)(self._download)

    def attach(self, page: Page, level: Level) -> Page:
        """Return the page with as few of its site's contact pages as give the facts that it lacks."""
        if not (wanted := contact_facts(level)):
            return page
        from pagepluck.core.extract import contact_page_urls, find_fact

        missing = {name for name in wanted if not find_fact(page, name)}
        useful: list[Page] = []
        for url in contact_page_urls(page):
            # A site's profiles are linked from each of its pages, or from none.
            if missing - {"social"} or (missing and missing == wanted):
                response = self._read(url)
                other = response.page() if response and site_of(response.url) == site_of(page.url) else None
                if other and (found := {name for name in missing if find_fact(other, name)}):
                    useful.append(other)
                    missing -= found
        return page.but(contact_pages=(*page.contact_pages, *useful)) if useful else page

    def _download(self, url: str) -> Response | None:
        """Return a page, or None if it cannot be had: the row is worth keeping without it."""
        for _ in range(_TRIES):
            self._pause()
            try:
                return self._send(Request(url))
            except FetchError as error:
                if not error.retry:
                    break
        return None
