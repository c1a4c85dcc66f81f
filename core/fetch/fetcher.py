"""The fetcher: the one way to send a request, for the window, a run and the command line alike."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Sequence

from pagepluck.core.errors import BlockKind, FetchError
from pagepluck.core.fetch.http.cookies import CookieJar, browsing_jar
from pagepluck.core.fetch.http.downloader import HttpDownloader
from pagepluck.core.fetch.http.headers import RequestHeaders
from pagepluck.core.fetch.login_form import FormSession
from pagepluck.core.fetch.middleware.block_detection import DetectBlocking
from pagepluck.core.fetch.middleware.login import EnsureSignedIn, LoginSession
from pagepluck.core.fetch.middleware.meta_refresh import FollowRefresh
from pagepluck.core.fetch.middleware.offsite_leak_guard import OffsiteGuard
from pagepluck.core.fetch.middleware.retry import Retry
from pagepluck.core.fetch.middleware.robots import Robots
from pagepluck.core.fetch.middleware.search_form import SearchForm
from pagepluck.core.fetch.middleware.secrets import SubstituteSecrets
from pagepluck.core.fetch.middleware.unsafe_link_guard import UnsafeLinkGuard
from pagepluck.core.fetch.middleware.uploads import Uploads
from pagepluck.core.fetch.middleware_interface import Downloader, Middleware, Transfer, build_pipeline
from pagepluck.core.fetch.response import Response, ResponseStream
from pagepluck.core.fetch.sign_out_detection import SignedInMarks
from pagepluck.core.recipe import Fetch, Request
from pagepluck.core.secrets import KnownSecrets, RecipeSecrets


class Fetcher:
    """Sends requests through the middleware to a downloader. Thread-safe.

    The recipe's headers and secrets go only to the sites of `starts`. `session` signs in where the recipe
    has no login form.
    """

    def __init__(
        self,
        fetch: Fetch,
        starts: Sequence[str],
        jar: CookieJar | None = None,
        known: KnownSecrets | None = None,
        *,
        obey_robots: bool = False,
        session: LoginSession | None = None,
    ) -> None:
        self.fetch = fetch
        self.starts = starts
        self.jar = jar or CookieJar(browsing_jar(fetch.proxy).snapshot())
        self.secrets = RecipeSecrets(fetch, starts, known)
        self.headers = RequestHeaders(fetch, starts, self.jar, self.secrets)
        self._http = HttpDownloader(fetch, starts, self.headers)
        self.session = (
            FormSession(fetch.login, self.send_raw, self.jar, self.secrets) if fetch.login else session
        )
        self.search = SearchForm(fetch, self.jar, self.send)
        self.robots = Robots(self.send_raw, self.secrets)
        credentials = self.session or fetch.headers or self.jar.snapshot()
        self.marks = SignedInMarks(fetch, credentials=bool(credentials))
        self._privacy: list[Middleware] = [OffsiteGuard(self.headers), SubstituteSecrets(self.secrets)]
        self._middleware: list[Middleware] = [
            *([] if fetch.unsafe_links else [UnsafeLinkGuard()]),
            Retry(),
            self.search,
            Uploads(fetch, self.secrets),
            *([self.robots] if obey_robots else []),
            DetectBlocking(
                self.send_raw, None if self.session else self.marks, has_session=fetch.cookies is not None
            ),
            *([EnsureSignedIn(self.session, self.marks)] if self.session else []),
            FollowRefresh(),
            *self._privacy,
        ]
        self._send = build_pipeline(self._middleware, self._download)
        self._send_raw = build_pipeline(self._privacy, self._download)

    def close(self) -> None:
        self._http.close()

    def prepare(self, cancel: threading.Event | None = None) -> None:
        """Raise before a run's first page if a secret is missing or the login is refused."""
        self.headers.load_secrets()
        try:
            if self.session:
                self.session.begin(cancel)
        except FetchError as error:
            # The first page signs in too, and that is retried like any page.
            if not error.retry:
                raise

    def send(
        self,
        request: Request,
        cancel: threading.Event | None = None,
        *,
        downloader: Downloader | None = None,
        read: Callable[[ResponseStream], bytes] | None = None,
        accept: Collection[BlockKind] = (),
        robots_checked: bool = False,
        retries: int = 0,
    ) -> Response:
        """Return the page, or raise a `FetchError` that says why not. `Transfer` explains the options."""
        transfer = Transfer(self._middleware, cancel, downloader, read, accept, robots_checked, retries)
        return self._send(request, transfer)

    def send_raw(
        self,
        request: Request,
        cancel: threading.Event | None = None,
        *,
        downloader: Downloader | None = None,
        read: Callable[[ResponseStream], bytes] | None = None,
    ) -> Response:
        """Return whatever the site answers, with only the privacy middleware in front.

        The other middleware send their own requests this way: for robots.txt, or to sign in.
        """
        return self._send_raw(request, Transfer(self._privacy, cancel, downloader, read))

    def _download(self, request: Request, transfer: Transfer) -> Response:
        return (transfer.downloader or self._http).download(request, transfer)
