"""Rendering requests in hidden tabs, with a client's headers, proxy, cookies and secrets."""

import itertools
import threading
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import Self

from pagepluck.core.document import Page
from pagepluck.core.errors import Barrier, FetchError, RequestCancelled, SignedOut
from pagepluck.core.extract import extract_rows
from pagepluck.core.fetch.browser.batches import Rendered, read_batches, wait_for_rows
from pagepluck.core.fetch.browser.local_storage import keep_storage
from pagepluck.core.fetch.browser.navigation import load_for, setup_for
from pagepluck.core.fetch.browser.process import BrowserProcess
from pagepluck.core.fetch.browser.protocol import Leave
from pagepluck.core.fetch.browser.steps import do_steps, steps_before_rows
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import Cookie
from pagepluck.core.fetch.pipeline import Hop, Transfer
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
        if request.url.startswith("file:"):
            # The HTTP downloader knows which local files a recipe may read.
            client.send_raw(request, cancel)
        steps = steps_before_rows(level) if first else ()
        with closing(_Visit(self, level, steps, client.fetch.delay if delay is None else delay)) as visit:
            # With nothing picked yet, the user is shown whatever stands in the way.
            accept: tuple[Barrier, ...] = () if level.columns else ("challenge", "login")
            client.send(request, cancel, downloader=visit, accept=accept, robots_checked=True)
            for each in visit.batches():
                yield each._replace(page=self._redact(each.page, request))

    def replay(self, request: Request, level: Level, cancel: threading.Event | None) -> bool:
        """Do a level's steps again for the sign-in among them, and tell whether they led to its rows."""
        replay = _Replay(self, level)
        self.client.send_raw(request, cancel, downloader=replay)
        return replay.found_rows

    def sample(
        self, request: Request, level: Level, count: int, cancel: threading.Event | None = None
    ) -> list[Rendered]:
        """At most the first `count` batches."""
        with closing(self.render(request, level, cancel)) as batches:
            return list(itertools.islice(batches, count))

    def open(self, tab: Tab, request: Request, steps: Sequence[Step], transfer: Transfer) -> None:
        tab.load(load_for(self.client, request, self._news, transfer.confined_to), request.url)
        do_steps(tab, steps, self.client.secrets.value)

    def _redact(self, page: Page, request: Request) -> Page:
        secrets = self.client.secrets
        data, url = secrets.redact_page(page.data), secrets.redact(page.url)
        if (data, url, request.keyword) == (page.data, page.url, page.keyword):
            return page
        return page.but(data=data, url=url, keyword=request.keyword)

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
    def tab(self, request: Request, cancel: threading.Event | None) -> Iterator[Tab]:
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
                error.args = (self.client.secrets.redact(str(error)),)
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


class _Visit:
    """The `Downloader` of one page. It keeps the page's tab, from which later batches are read."""

    def __init__(self, browser: BrowserDownloader, level: Level, steps: Sequence[Step], delay: float) -> None:
        self._browser = browser
        self._level = level
        self._steps = steps
        self._delay = delay
        self._tabs = ExitStack()
        self._batches: Iterator[Rendered] = iter(())

    def download(self, request: Request, transfer: Transfer) -> Response:
        level = self._level
        for may_try_again in (request.method == "GET", False):
            self.discard()
            with ExitStack() as stack:
                tab = stack.enter_context(self._browser.tab(request, transfer.cancel))
                self._browser.open(tab, request, self._steps, transfer)
                batches = read_batches(tab, level, self._delay)
                batch = next(batches)
                if level.steps:
                    keep_storage(tab, self._browser.client.fetch)
                _refuse_password_prompt(batch.page, level)
                if may_try_again and batch.gap and batch.gap.retry:
                    tab.pause(_SECONDS_TO_RECOVER)
                    continue
                self._tabs = stack.pop_all()
                break
        if batch.page.url != request.url:
            transfer.check_redirect(Hop(request.url, batch.page.url))
        self._batches = itertools.chain([batch], _check_redirects(batches, batch.page.url, transfer))
        return response_for(batch.page, request)

    def batches(self) -> Iterator[Rendered]:
        with self._tabs:
            yield from self._batches

    def discard(self) -> None:
        self._tabs.close()

    close = discard


class _Replay:
    """The `Downloader` that does a level's steps only for the sign-in among them."""

    def __init__(self, browser: BrowserDownloader, level: Level) -> None:
        self.found_rows = False
        self._browser = browser
        self._level = level

    def download(self, request: Request, transfer: Transfer) -> Response:
        with self._browser.tab(request, transfer.cancel) as tab:
            self._browser.open(tab, request, steps_before_rows(self._level), transfer)
            self.found_rows = any(map(any, wait_for_rows(tab, self._level)))
            keep_storage(tab, self._browser.client.fetch)
        return Response(request.url, 200, "OK", {}, (), b"", None, request)

    def discard(self) -> None:
        """Do nothing: the tab is free already."""


def _check_redirects(batches: Iterator[Rendered], url: str, transfer: Transfer) -> Iterator[Rendered]:
    for batch in batches:
        if batch.page.url != url:
            transfer.check_redirect(Hop(url, batch.page.url))
            url = batch.page.url
        yield batch


def _refuse_password_prompt(page: Page, level: Level) -> None:
    asks_again = any(step.secret and step.xpath and page.xpath(step.xpath) for step in level.steps)
    if level.columns and asks_again and not any(map(any, extract_rows(page, level))):
        raise SignedOut(
            tr(
                "{} still asks for a password after the steps. "
                "The site may not accept the one that is kept: sign in again in Browse mode."
            ).format(page.url)
        )
