"""Fetches single pages for the preview, the same way as a run does."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import NamedTuple, Self

from pagepluck.core.document import Page, shorten_lists
from pagepluck.core.errors import AddressError, FetchError
from pagepluck.core.fetch import (
    ContactPages,
    Fetcher,
    LinkedScripts,
    LinkedSheets,
    Rendered,
    Response,
    XhrResponse,
    browser_may_help,
    extra_login_fields,
    filled_columns,
    import_transport,
    is_empty_shell,
    own_renderer,
    preview_fetcher_for,
    response_for,
    shared_context,
)
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.initial_requests import requests_for
from pagepluck.core.inputs.sitemaps import StartFailure, read_sitemap
from pagepluck.core.recipe import (
    Fetch,
    Keyword,
    Level,
    Recipe,
    Request,
    expand_starts,
    first_url,
    needs_browser,
    to_url,
)
from pagepluck.core.secrets import RequestField

_DEFAULTS = Fetch()
_SCRIPT_SECONDS = 5
_SHEET_SECONDS = 3


class OpenedPage(NamedTuple):
    """A page with the request and response that gave it."""

    request: Request
    response: Response
    page: Page
    captured: tuple[XhrResponse, ...] | None = None
    """The answers that the page's scripts got; None if no browser ran them."""

    @classmethod
    def in_browser(cls, request: Request, rendered: Rendered) -> Self:
        return cls(request, response_for(rendered.page, request), rendered.page, rendered.responses)


class PreviewClient:
    """Opens the pages of one recipe as their levels get them. A site's script files are fetched once."""

    def __init__(self, fetch: Fetch, starts: Sequence[str]) -> None:
        self.fetch, self.starts = fetch, starts
        send = partial(open_page, fetch=fetch.but(timeout=_SCRIPT_SECONDS), starts=starts)
        self._scripts = LinkedScripts(send)
        self.contacts = ContactPages(send)
        self._sheets = LinkedSheets(patience=_SHEET_SECONDS)

    def open(
        self, address: str | Request, level: Level, depth: int, above: Level | None = None
    ) -> OpenedPage:
        if needs_browser(level, self.fetch):
            opened = self._render(address, level, depth, above)
        else:
            response = open_page(address, self.fetch, self.starts)
            page = self._add_sheets(shorten_lists(response.page(self.fetch.encoding)))
            opened = OpenedPage(response.request, response, page)
            if self.fetch.render_if_needed and response.request.method == "GET":
                opened = self._render_if_fuller(opened, level, depth)
        # The page is worth showing even if its links by script stay unknown.
        with suppress(FetchError):
            opened = opened._replace(page=self._scripts.attach(opened.page))
        return opened._replace(page=self.contacts.attach(opened.page, level))

    def _render_if_fuller(self, fetched: OpenedPage, level: Level, depth: int) -> OpenedPage:
        # Only facts are read here: a user's own expression is run in the sandbox.
        facts = Level(columns=tuple(column for column in level.columns if column.fact))
        before = filled_columns(fetched.page, facts)
        if browser_may_help(fetched.page, facts, before):
            with suppress(FetchError):
                rendered = self._render(fetched.request, level, depth, None)
                if is_empty_shell(fetched.page) or len(filled_columns(rendered.page, facts)) > len(before):
                    return rendered
        return fetched

    def _add_sheets(self, page: Page) -> Page:
        fetch = self.fetch.but(timeout=_SCRIPT_SECONDS)
        with preview_fetcher_for(fetch, self.starts, Request(page.url)) as fetcher:
            return self._sheets.attach(page, fetcher)

    def _render(self, address: str | Request, level: Level, depth: int, above: Level | None) -> OpenedPage:
        request = _request_for(address, self.fetch, self.starts)
        # The top level's steps belong to its start, and not to a later page or another address.
        if depth == 0 and not self._is_start_request(request):
            level = level.but(steps=tuple(step for step in level.steps if step.do == "click-all"))
        with own_renderer(self.fetch, self.starts, request) as renderer:
            return OpenedPage.in_browser(request, renderer.sample(request, level, 1, above=above)[0])

    def _is_start_request(self, request: Request) -> bool:
        first = [first_request(start, self.fetch, self.starts).url for start in self.starts[:1]]
        return request.url in (*self.starts, *first)


def prepare_fetching() -> None:
    """Do now what would delay the first page: import the HTTP libraries, and load the trusted roots."""
    import_transport()
    shared_context()


def open_page(
    address: str | Request,
    fetch: Fetch = _DEFAULTS,
    starts: Sequence[str] = (),
    cancel: threading.Event | None = None,
) -> Response:
    request = _request_for(address, fetch, starts)
    with preview_fetcher_for(fetch, starts, request) as client:
        if fetch.sitemap and address in starts:
            request = _first_listed(client, request.url, cancel)
        return client.send(request, cancel, accept={"login"})


def load_login_fields(address: str, recipe: Recipe) -> list[RequestField]:
    """Fetch a login page, and return the fields that it has besides the user name and the password."""
    page = open_page(Request(first_url(address)), recipe.fetch.but(login=None), recipe.start).page()
    return [RequestField(name) for name in extra_login_fields(page)]


def save_address(
    address: str | Request,
    path: Path,
    fetch: Fetch = _DEFAULTS,
    starts: Sequence[str] = (),
    cancel: threading.Event | None = None,
) -> None:
    """Download a file that `open_page` refused because it is not a page."""
    from pagepluck.core.fetch import save_as

    request = _request_for(address, fetch, starts)
    with preview_fetcher_for(fetch, starts, request) as client:
        save_as(client, request, path, cancel)


def first_request(address: str, fetch: Fetch, starts: Sequence[str]) -> Request:
    """Return the first request that an address stands for: a range's first page, or a first search.

    One of `starts` is requested with the recipe's method and body; any other address plainly.
    """
    url = next(expand_starts([address]), None) or to_url(address)
    if not _is_start(address, starts):
        return Request(url)
    with preview_fetcher_for(fetch, starts, Request(url)) as client:
        return next(requests_for(client, url))


def may_change_site(address: str | Request, recipe: Recipe) -> bool:
    """Whether opening this would send a request that is not marked as only searching."""
    if isinstance(address, Request):
        return address.once
    send = recipe.fetch.send
    is_unsafe = send is not None and send.method != "GET" and not (send.repeat or recipe.fetch.searches)
    return is_unsafe and _is_start(address, recipe.start)


def next_search(fetch: Fetch, starts: Sequence[str], shown: Keyword | None) -> Request:
    """Return the search after the one that is shown, or after the last the first."""
    url = first_url(starts[0])
    with preview_fetcher_for(fetch, starts, Request(url)) as client:
        searches = requests_for(client, url)
        first = next(searches)
        later = dropwhile(lambda request: request.keyword != shown, chain([first], searches))
        return next(islice(later, 1, None), first)


def _is_start(address: str, starts: Sequence[str]) -> bool:
    return not starts or address in starts or first_url(address) == first_url(starts[0])


def _first_listed(client: Fetcher, sitemap: str, cancel: threading.Event | None) -> Request:
    first = next(read_sitemap(client, sitemap, cancel), None)
    if first is None:
        raise AddressError(tr("The sitemap {} lists no pages. Choose another start.").format(sitemap))
    if isinstance(first, StartFailure):
        raise first.error
    return first


def _request_for(address: str | Request, fetch: Fetch, starts: Sequence[str]) -> Request:
    return address if isinstance(address, Request) else first_request(address, fetch, starts)
