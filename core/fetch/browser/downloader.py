"""Rendering requests in hidden tabs, with a client's headers, proxy, cookies and secrets."""

import itertools
import threading
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Self

from pagepluck.core.document import Page
from pagepluck.core.errors import FetchError, RequestCancelled, SignedOut
from pagepluck.core.extract import extract_rows
from pagepluck.core.fetch.blocked_pages import is_login_redirect
from pagepluck.core.fetch.browser.batches import Rendered, read_batches, wait_for_rows
from pagepluck.core.fetch.browser.local_storage import keep_storage
from pagepluck.core.fetch.browser.navigation import load_for, setup_for
from pagepluck.core.fetch.browser.process import BrowserProcess
from pagepluck.core.fetch.browser.protocol import Leave
from pagepluck.core.fetch.browser.steps import do_steps, steps_before_rows
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.fetch.fetcher import Fetcher, raise_for_response
from pagepluck.core.fetch.http.cookies import Cookie
from pagepluck.core.fetch.middleware.login import login_required_error
from pagepluck.core.fetch.preview_fetcher import preview_fetcher_for
from pagepluck.core.fetch.response import Redirect, Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Level, Request, Step

MOST_TABS = 8
"""Each costs some 50 MB. Further calls wait for their turn."""
_PAGES_A_TAB = 30
"""Chromium is slow to free the pages that a tab has left, so a tab is replaced after this many."""
_SECONDS_TO_RECOVER = 0.5


class BrowserDownloader:
    """Thread-safe: each call has a tab to itself. The browser starts on first use, and again if it dies."""

    def __init__(self, client: Fetcher) -> None:
        self.client = client
        self.process: BrowserProcess | None = None
        self._lock = threading.Lock()
        self._turns = threading.Semaphore(MOST_TABS)
        self._numbers = itertools.count()
        self._free: list[int] = []
        self._uses: Counter[int] = Counter()
        self._in_browser: set[Cookie] = set()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self.process:
            self.process.close()

    def render(
        self,
        request: Request,
        level: Level,
        cancel: threading.Event | None = None,
        *,
        first: bool = True,
        delay: float | None = None,
    ) -> Generator[Rendered, None, None]:
        """The page, then what each click or scroll adds. Steps are done only on a level's `first` page."""
        client = self.client
        client.line.vet(request)
        if request.url.startswith("file:"):
            # The client knows which local files a recipe may read.
            client.send(request, cancel)
        request = client.resolve(request, cancel)
        for may_try_again in (True, False):
            session = client.session.begin(cancel) if client.session else 0
            with self._tab(request, cancel) as tab:
                self._open(tab, request, steps_before_rows(level) if first else ())
                batches = read_batches(tab, level, client.fetch.delay if delay is None else delay)
                batch = next(batches)
                if level.steps:
                    keep_storage(tab, client.fetch)
                if not _is_turned_away(batch.page, request, level):
                    if batch.gap and batch.gap.retry and may_try_again and request.method == "GET":
                        tab.pause(_SECONDS_TO_RECOVER)
                        continue
                    for each in itertools.chain([batch], batches):
                        yield each._replace(page=self._concealed(each.page, request))
                    return
            if not (client.session and may_try_again):
                raise login_required_error(request, ended=client.fetch.cookies is not None)
            client.session.renew(session, cancel)

    def replay(self, request: Request, level: Level, cancel: threading.Event | None) -> bool:
        """Do a level's steps again for the sign-in among them, and tell whether they led to its rows."""
        with self._tab(request, cancel) as tab:
            self._open(tab, request, steps_before_rows(level))
            rows = wait_for_rows(tab, level)
            keep_storage(tab, self.client.fetch)
            return any(map(any, rows))

    def sample(
        self, request: Request, level: Level, count: int, cancel: threading.Event | None = None
    ) -> list[Rendered]:
        """At most the first `count` batches."""
        with closing(self.render(request, level, cancel)) as batches:
            return list(itertools.islice(batches, count))

    def _open(self, tab: Tab, request: Request, steps: Sequence[Step]) -> None:
        tab.load(load_for(self.client, request, self._news), request.url)
        do_steps(tab, steps, self.client.secrets.value)

    def _concealed(self, page: Page, request: Request) -> Page:
        secrets = self.client.secrets
        data, url = secrets.conceal_page(page.data), secrets.conceal(page.url)
        if (data, url) != (page.data, page.url):
            page = Page.from_bytes(data, url, page.content_type)
        page.keyword = request.keyword
        return page

    def _news(self) -> list[Cookie]:
        with self._lock:
            news = [cookie for cookie in self.client.jar.snapshot() if cookie not in self._in_browser]
            self._in_browser.update(news)
        return news

    def _take_cookies(self, cookies: list[Cookie]) -> None:
        if cookies:
            with self._lock:
                self.client.jar.load(cookies)
                self._in_browser = self._in_browser.union(cookies).intersection(self.client.jar.snapshot())

    @contextmanager
    def _tab(self, request: Request, cancel: threading.Event | None) -> Iterator[Tab]:
        with self._turns:
            process, number = self._claim(request.url)
            self._uses[number] += 1
            keep = self._uses[number] < _PAGES_A_TAB
            try:
                yield Tab(partial(process.ask, number), self.client.fetch.timeout, cancel)
            except FetchError as error:
                # Without a status from the site, the tab may have crashed or hung.
                keep = keep and error.status is not None
                error.retry = error.retry and not request.once
                error.args = (self.client.secrets.conceal(str(error)),)
                raise
            finally:
                process.ask(number, Leave(keep))
                with self._lock:
                    if keep and process is self.process:
                        self._free.append(number)

    def _claim(self, url: str) -> tuple[BrowserProcess, int]:
        with self._lock:
            if self._closed:
                raise RequestCancelled(tr("Loading {} was stopped.").format(url))
            if self.process is None or self.process.ended:
                if self.process:
                    self.process.close()
                self.process = BrowserProcess(setup_for(self.client, url), self._take_cookies)
                self._free, self._in_browser = [], set()
            return self.process, self._free.pop() if self._free else next(self._numbers)


@contextmanager
def own_renderer(fetch: Fetch, starts: Sequence[str], request: Request) -> Iterator[BrowserDownloader]:
    """For a page to look at, with the cookies of the pages that the user has opened."""
    with preview_fetcher_for(fetch, starts, request) as client, BrowserDownloader(client) as renderer:
        yield renderer


def response_for(page: Page, request: Request) -> Response:
    """A rendered page in the place of a site's answer."""
    redirects = () if page.url == request.url else (Redirect(302, request.url),)
    return Response(page.url, 200, "OK", {}, redirects, page.data, page.content_type, request)


def _is_turned_away(page: Page, request: Request, level: Level) -> bool:
    """Whether the site gave its login page instead. Other things that stand in the way are raised."""
    if not level.columns:
        return False
    response = response_for(page, request)
    raise_for_response(response)
    asks_again = any(step.secret and step.xpath and page.xpath(step.xpath) for step in level.steps)
    if asks_again and not any(map(any, extract_rows(page, level))):
        raise SignedOut(
            tr(
                "{} still asks for a password after the steps. "
                "The site may not accept the one that is kept: sign in again in Browse mode."
            ).format(page.url)
        )
    return is_login_redirect(response)
