"""The one way to get a page, for the window, a run and the command line alike."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pagepluck.core.document import WEB, Page, origin_of, site_of
from pagepluck.core.errors import FetchError, RequestNotSent, translate_os_errors
from pagepluck.core.extract import Upload, encode_multipart
from pagepluck.core.fetch.blocked_pages import (
    challenge_message,
    has_password_field,
    is_challenge,
    is_login_redirect,
)
from pagepluck.core.fetch.errors import status_error
from pagepluck.core.fetch.http.cookies import CookieJar, browsing_jar
from pagepluck.core.fetch.http.downloader import HttpDownloader
from pagepluck.core.fetch.login_form import FormSession
from pagepluck.core.fetch.middleware.login import LoginSession, login_required_error
from pagepluck.core.fetch.response import LARGEST_PAGE, Response
from pagepluck.core.fetch.search_form import fill_search
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Request, sampled
from pagepluck.core.secrets import KnownSecrets

if TYPE_CHECKING:
    from pagepluck.core.fetch.middleware.robots import RobotsRules


class Fetcher:
    """Thread-safe. It can be pickled for a worker process, with its cookies and the secrets it has used."""

    def __init__(
        self,
        fetch: Fetch,
        starts: Sequence[str],
        jar: CookieJar | None = None,
        known: KnownSecrets | None = None,
    ) -> None:
        self.fetch = fetch
        self.starts = starts
        self.jar = jar or CookieJar(browsing_jar(fetch.proxy).snapshot())
        self.line = HttpDownloader(fetch, starts, self.jar)
        self.identity = self.line.identity
        self.secrets = self.identity.secrets
        self.secrets.known.update(known or {})
        self.session: LoginSession | None = FormSession(fetch.login, self.line) if fetch.login else None
        self.robots: dict[str, RobotsRules] = {}
        self.search_has_login = False
        """Whether the page with the search form has a login form too, which is then no barrier."""
        self._last_good: Request | None = None
        self._search_pages: dict[str, Page] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Fetcher, (self.fetch, self._telling_starts, self.jar, dict(self.secrets.known))

    @cached_property
    def _telling_starts(self) -> list[str]:
        return _telling(self.starts)

    def close(self) -> None:
        self.line.close()

    def prepare(self, cancel: threading.Event | None = None) -> None:
        """Before a run: raises now if a secret is missing or the login is refused."""
        self.identity.gather()
        try:
            if self.session:
                self.session.begin(cancel)
        except FetchError as error:
            # The first page signs in too, and that is retried like any page.
            if not error.retry:
                raise

    def send(self, request: Request, cancel: threading.Event | None = None) -> Response:
        """The page, or a `FetchError` that says why not."""
        response = self.visit(request, cancel)
        if is_login_redirect(response):
            raise login_required_error(request, self._session_ended(request, cancel))
        if response.request.method == "GET":
            self._last_good = response.request
        return response

    def visit(self, request: Request, cancel: threading.Event | None = None) -> Response:
        """As `send`, but a login page that the site leads to is a page like any other."""
        request = self.resolve(request, cancel)
        try:
            response = (self.session or self.line).load(request, cancel)
            raise_for_response(response)
        except FetchError as error:
            if request.once and error.retry and not isinstance(error, RequestNotSent) and error.status != 429:
                error.retry = False
                error.args = (
                    tr('{} It was not sent again, because it is not marked as "only searches".').format(
                        error
                    ),
                )
            raise
        return response

    def resolve(self, request: Request, cancel: threading.Event | None = None) -> Request:
        """With a search form filled in, or the files of an upload read."""
        if request.search:
            return self._search(request, cancel)
        return self._upload(request) if request.upload else request

    def _session_ended(self, request: Request, cancel: threading.Event | None) -> bool:
        """One page may be for members only. If an earlier one is now refused too, the session is over."""
        good = self._last_good
        if good is None or site_of(good.url) != site_of(request.url):
            return self.fetch.cookies is not None
        return is_login_redirect(self.line.load(good, cancel))

    def search_page(self, url: str, cancel: threading.Event | None) -> Page:
        return self._search_pages.get(url) or self.send(Request(url), cancel).page(self.fetch.encoding)

    def _search(self, request: Request, cancel: threading.Event | None) -> Request:
        assert self.fetch.search is not None
        page = self.search_page(request.url, cancel)
        found = fill_search(page, self.fetch.search, request.keyword or "")
        self.search_has_login = has_password_field(page.data)
        self.line.permit(found.url, cancel)
        # A posted form often holds a token that is good for one search, so its page is loaded each time.
        if found.method == "GET":
            self._search_pages = {request.url: page}
        return found

    def _upload(self, request: Request) -> Request:
        send = self.fetch.send
        assert send is not None
        fields = send.fields_for(request.keyword)
        uploads = [_read(pair.name, Path(self.secrets.value(request.url, pair.value))) for pair in send.files]
        body, kind = encode_multipart(fields, self.fetch.request_encoding or "utf-8", uploads)
        return request.but(body=body, content_type=kind, upload=False)


def raise_for_response(response: Response) -> None:
    """Raise unless this answer is the page that was asked for."""
    if is_challenge(response):
        error = FetchError(
            challenge_message(response.url), status=response.status, retry=response.status == 429
        )
        error.barrier = "challenge"
    elif response.status >= 300:
        error = status_error(response)
        error.barrier = (
            "login" if response.status in (401, 403) and has_password_field(response.data) else None
        )
    else:
        return
    error.response = response
    raise error


def _telling(starts: Sequence[str]) -> list[str]:
    """A worker needs only the starts that name a site, a file or a secret, not a million alike."""
    found: dict[str, str] = {}
    for start in sampled(starts):
        is_plain = start.startswith(WEB) and "secret" not in start
        found.setdefault(origin_of(start) if is_plain else start, start)
    return list(found.values())


def _read(field: str, path: Path) -> Upload:
    with translate_os_errors(FetchError, tr('The file for "{}" cannot be read: {}. Choose it again.'), field):
        if path.stat().st_size > LARGEST_PAGE or not path.is_file():
            raise FetchError(
                tr('The upload "{}" is not a file of at most {} MB. Choose another.').format(
                    field, LARGEST_PAGE >> 20
                )
            )
        return field, path.name, path.read_bytes()
