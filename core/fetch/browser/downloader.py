"""The downloader that renders requests in hidden tabs, with a fetcher's headers, proxy and cookies."""

import itertools
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from typing import Self

from pagepluck.core.document import Page, origin_of
from pagepluck.core.errors import BlockKind, SignedOut
from pagepluck.core.extract import columns_and_link, extract_rows
from pagepluck.core.fetch.browser.clicked_rows import OpenList, list_request
from pagepluck.core.fetch.browser.local_storage import keep_storage
from pagepluck.core.fetch.browser.router_navigation import InPageNavigation, OpenPage, can_navigate_in_page
from pagepluck.core.fetch.browser.row_batches import Rendered, read_batches, wait_for_rows
from pagepluck.core.fetch.browser.snapshot_rows import reads_grids_as_tables
from pagepluck.core.fetch.browser.step_runner import do_steps, steps_before_rows
from pagepluck.core.fetch.browser.tab_pool import PooledTab, TabPool
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.middleware_interface import Hop, Transfer
from pagepluck.core.fetch.preview_fetcher import preview_fetcher_for
from pagepluck.core.fetch.response import Redirect, Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Level, Request, Step

_SECONDS_TO_RECOVER = 0.5


class BrowserDownloader:
    """Renders pages behind a fetcher's middleware. Thread-safe: each call has a tab to itself."""

    def __init__(self, fetcher: Fetcher, *, yielding: bool = False) -> None:
        """Set up the downloader.

        A `yielding` browser runs at a low priority, to keep the window responsive.
        """
        self.fetcher = fetcher
        self.tabs = TabPool(fetcher, yielding)
        self._shortcuts: dict[tuple[str, Level], InPageNavigation] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.tabs.close()

    def render(
        self,
        request: Request,
        level: Level,
        cancel: threading.Event | None = None,
        *,
        first: bool = True,
        delay: float | None = None,
        above: Level | None = None,
        sample: bool = False,
    ) -> Generator[Rendered, None, None]:
        """Yield the rendered page, then a batch of rows for each click or scroll.

        Steps are done only on a level's `first` page. A level that opens by a click needs the one `above` it.
        """
        fetcher = self.fetcher
        if request.url.startswith("file:"):
            # The HTTP downloader knows which local files a recipe may read.
            fetcher.send_raw(request, cancel)
        steps = steps_before_rows(level) if first else ()
        delay = fetcher.fetch.delay if delay is None else delay
        with closing(_PageDownload(self, level, above, steps, delay, sample)) as visit:
            # With nothing picked yet, the user is shown whatever stands in the way.
            accept: tuple[BlockKind, ...] = () if level.columns else ("challenge", "login")
            fetcher.send(request, cancel, downloader=visit, accept=accept, robots_checked=True)
            for each in visit.batches():
                yield each._replace(page=self._redact(each.page, request))

    def replay(self, request: Request, level: Level, cancel: threading.Event | None) -> bool:
        """Repeat a level's steps to sign in again, and return whether they led to its rows."""
        replay = _SignInReplay(self, level)
        self.fetcher.send_raw(request, cancel, downloader=replay)
        return replay.found_rows

    def sample(
        self,
        request: Request,
        level: Level,
        count: int,
        cancel: threading.Event | None = None,
        *,
        above: Level | None = None,
    ) -> list[Rendered]:
        """Return at most the first `count` batches of a page."""
        with closing(self.render(request, level, cancel, above=above, sample=True)) as batches:
            return list(itertools.islice(batches, count))

    def open(
        self, lent: PooledTab, request: Request, level: Level, steps: Sequence[Step], transfer: Transfer
    ) -> None:
        """Load a request in a tab, and do some of its level's steps."""
        self.tabs.load(lent, request, transfer.confined_to)
        lent.tab.grids_as_tables = reads_grids_as_tables(level)
        do_steps(lent.tab, steps, self.fetcher.secrets.value)

    def shortcut_for(self, request: Request, level: Level) -> InPageNavigation | None:
        """Return the in-page navigation for a request, or None if the page must be loaded."""
        if not can_navigate_in_page(request, level):
            return None
        found = self._shortcuts.setdefault((origin_of(request.url), level), InPageNavigation(level))
        return found if found.is_usable else None

    def _redact(self, page: Page, request: Request) -> Page:
        secrets = self.fetcher.secrets
        data, url = secrets.redact_page(page.data), secrets.redact(page.url)
        if (data, url, request.keyword) == (page.data, page.url, page.keyword):
            return page
        return page.but(data=data, url=url, keyword=request.keyword)


@contextmanager
def own_renderer(fetch: Fetch, starts: Sequence[str], request: Request) -> Iterator[BrowserDownloader]:
    """Start a low-priority browser for a preview, with the cookies of the pages that the user has opened."""
    with (
        preview_fetcher_for(fetch, starts, request) as fetcher,
        BrowserDownloader(fetcher, yielding=True) as browser,
    ):
        yield browser


def response_for(page: Page, request: Request) -> Response:
    """Wrap a rendered page as a `Response`, for the middleware."""
    redirects = () if page.url == request.url else (Redirect(302, request.url),)
    return Response(page.url, 200, "OK", {}, redirects, page.data, page.content_type, request)


@dataclass
class _PageDownload:
    """The `Downloader` of one page. It keeps the page's tab, from which later batches are read."""

    browser: BrowserDownloader
    level: Level
    above: Level | None
    steps: Sequence[Step]
    delay: float
    sample: bool
    _tabs: ExitStack = field(default_factory=ExitStack)
    _batches: Iterable[Rendered] = ()
    _is_repeated: bool = False
    """The page is asked for again, as after signing in, so one that was kept open will not do."""

    def download(self, request: Request, transfer: Transfer) -> Response:
        shortcut = None if self.sample else self.browser.shortcut_for(request, self.level)
        kept_for = (list_request(request), self.level) if self.level.click else shortcut
        for may_try_again in (request.method == "GET", False):
            self.discard()
            with ExitStack() as stack:
                purpose = kept_for, bool(transfer.confined_to)
                lent = stack.enter_context(self.browser.tabs.lend(request, transfer.cancel, purpose))
                kept, lent.kept = None if self._is_repeated else lent.kept, None
                self._is_repeated = True
                batches = self._read(lent, kept, request, transfer, shortcut)
                batch = next(batches)
                if self.level.steps:
                    keep_storage(lent.tab, self.browser.fetcher.fetch)
                _refuse_password_prompt(batch.page, self.level)
                if may_try_again and batch.gap and batch.gap.retry:
                    lent.tab.pause(_SECONDS_TO_RECOVER)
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
        # The batches refer back to this object, and hold whole trees.
        self._batches = ()
        self._tabs.close()

    close = discard

    def _read(
        self,
        lent: PooledTab,
        kept: object,
        request: Request,
        transfer: Transfer,
        shortcut: InPageNavigation | None,
    ) -> Iterator[Rendered]:
        if self.level.click:
            return iter([self._open_row(lent, kept, request, transfer)])
        if shortcut:
            return iter([self._navigate(lent, kept, request, transfer, shortcut)])
        return self._load(lent, request, transfer)

    def _load(self, lent: PooledTab, request: Request, transfer: Transfer) -> Iterator[Rendered]:
        self.browser.open(lent, request, self.level, self.steps, transfer)
        return read_batches(lent.tab, self.level, self.delay, sample=self.sample)

    def _navigate(
        self, lent: PooledTab, kept: object, request: Request, transfer: Transfer, shortcut: InPageNavigation
    ) -> Rendered:
        quick = shortcut.navigate(lent.tab, kept, request.url) if isinstance(kept, OpenPage) else None
        if quick and not shortcut.needs_comparing():
            batch, row = quick
        else:
            batch = next(self._load(lent, request, transfer))
            [row] = extract_rows(batch.page, self.level.but(columns=tuple(columns_and_link(self.level))))
            shortcut.compare(quick[1] if quick else None, row)
        if any(row) and not batch.gap and origin_of(batch.page.url) == origin_of(request.url):
            lent.kept = OpenPage(batch.page.url, row)
        return batch

    def _open_row(self, lent: PooledTab, kept: object, request: Request, transfer: Transfer) -> Rendered:
        assert self.above is not None
        if not (isinstance(kept, OpenList) and (opened := kept.open_row(request.url))):
            # The list's address may already show what its steps led to.
            steps = [step.but(optional=True) for step in steps_before_rows(self.above)]
            self.browser.open(lent, list_request(request), self.above, steps, transfer)
            kept = OpenList(lent.tab, self.above, self.level, self.delay, self.browser.fetcher.secrets.value)
            opened = kept.open_row(request.url)
            assert opened is not None
        lent.kept = kept
        return opened


class _SignInReplay:
    """The `Downloader` that repeats a level's steps to sign in, and returns no page."""

    def __init__(self, browser: BrowserDownloader, level: Level) -> None:
        self.found_rows = False
        self._browser = browser
        self._level = level

    def download(self, request: Request, transfer: Transfer) -> Response:
        with self._browser.tabs.lend(request, transfer.cancel) as lent:
            self._browser.open(lent, request, self._level, steps_before_rows(self._level), transfer)
            self.found_rows = any(map(any, wait_for_rows(lent.tab, self._level)))
            keep_storage(lent.tab, self._browser.fetcher.fetch)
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
