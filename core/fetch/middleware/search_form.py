"""Middleware that turns a search into the request of its filled-in form."""

import threading
from collections.abc import Callable

from pagepluck.core.document import Page, site_of
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.block_detection import has_password_field
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.fetch.middleware_interface import Handler, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.fetch.search_form import fill_search
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Request


class SearchForm(Middleware):
    """Replaces a search with the request of its filled-in form. `send` loads the form's page."""

    def __init__(self, fetch: Fetch, jar: CookieJar, send: Callable[..., Response]) -> None:
        self.has_login_form = False
        """Whether the page with the search form has a login form too, which is then no block."""
        self._fetch = fetch
        self._jar = jar
        self._send = send
        self._form_pages: dict[str, Page] = {}

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        if request.keyword is not None and site_of(request.url) in self._jar.searched_sites:
            raise FetchError(
                tr("A run is searching this site, and another search could mix up its rows. Let it end.")
            )
        if request.search:
            request = self.fill(request, transfer.cancel)
            transfer.robots_checked = False
        return send(request, transfer)

    def form_page(self, url: str, cancel: threading.Event | None) -> Page:
        """Return the page with the search form."""
        return self._form_pages.get(url) or self._send(Request(url), cancel).page(self._fetch.encoding)

    def fill(self, request: Request, cancel: threading.Event | None = None) -> Request:
        """Return the request that the form sends for this search."""
        assert self._fetch.search is not None
        page = self.form_page(request.url, cancel)
        filled = fill_search(page, self._fetch.search, request.keyword or "")
        self.has_login_form = has_password_field(page.data)
        # A posted form often holds a token that is good for one search, so its page is loaded each time.
        if filled.method == "GET":
            self._form_pages = {request.url: page}
        return filled
