"""Pools the hidden browser's tabs, and keeps a page open in one where the next request can use it."""

import itertools
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from pagepluck.core.errors import FetchError, RequestCancelled
from pagepluck.core.fetch.browser.browser_process import BrowserProcess
from pagepluck.core.fetch.browser.browser_request import load_for, setup_for
from pagepluck.core.fetch.browser.protocol import Leave
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.set_cookie import Cookie
from pagepluck.core.fetch.linked_sheets import LinkedSheets
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

MOST_TABS = 8
"""Each costs some 50 MB. Further calls wait for their turn."""
_MOST_LOADS_PER_TAB = 30
"""Chromium is slow to free the pages that a tab has left, so a tab is replaced after this many."""
_MOST_USES_PER_TAB = 1000
"""A page that stays open may leak too."""


@dataclass
class PooledTab:
    """A tab with its usage counts, and the state of the page that it keeps open."""

    tab: Tab
    number: int
    process: BrowserProcess
    purpose: Hashable = None
    kept: object = None
    """What is known of the page that stays open, for a later request of the same purpose. None closes it."""
    is_blank: bool = True
    loads: int = 0
    uses: int = 0


class TabPool:
    """Lends each caller a tab of its own. The browser starts on first use, and again if it dies."""

    def __init__(self, fetcher: Fetcher, yielding: bool) -> None:
        self._yielding = yielding
        self.process: BrowserProcess | None = None
        self._fetcher = fetcher
        self._sheets = partial(LinkedSheets().fetch_for, fetcher=fetcher)
        self._lock = threading.Lock()
        self._slots = threading.Semaphore(MOST_TABS)
        self._numbers = itertools.count()
        self._free: list[PooledTab] = []
        self._in_browser: set[Cookie] = set()
        self._closed = False

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self.process:
            self.process.close()

    @contextmanager
    def lend(
        self, request: Request, cancel: threading.Event | None, purpose: Hashable = None
    ) -> Iterator[PooledTab]:
        """Lend a tab, if possible one with a page that was kept for the same `purpose`."""
        with self._slots:
            lent = self._claim(request.url, purpose)
            lent.tab.cancel = cancel or threading.Event()
            lent.uses += 1
            is_sound = True
            try:
                yield lent
            except FetchError as error:
                # Without a status from the site, the tab may have crashed or hung.
                is_sound, lent.kept = error.status is not None, None
                error.retry = error.retry and not request.once
                error.args = (self._fetcher.secrets.redact(str(error)),)
                raise
            finally:
                self._release(
                    lent, is_sound and lent.loads < _MOST_LOADS_PER_TAB and lent.uses < _MOST_USES_PER_TAB
                )

    def load(self, lent: PooledTab, request: Request, confined_to: str | None) -> None:
        """Load a request in place of whatever the tab shows."""
        self._leave(lent)
        lent.is_blank = False
        lent.loads += 1
        lent.tab.load(load_for(self._fetcher, request, self._new_cookies, confined_to), request.url)

    def _leave(self, lent: PooledTab) -> None:
        if not lent.is_blank:
            lent.process.ask(lent.number, Leave(keep=True))
        lent.kept, lent.is_blank = None, True

    def _release(self, lent: PooledTab, reusable: bool) -> None:
        if not reusable:
            lent.process.ask(lent.number, Leave(keep=False))
        elif lent.kept is None:
            self._leave(lent)
        with self._lock:
            if reusable and lent.process is self.process:
                self._free.append(lent)

    def _claim(self, url: str, purpose: Hashable) -> PooledTab:
        with self._lock:
            if self._closed:
                raise RequestCancelled(tr("Loading {} was stopped.").format(url))
            if self.process is None or self.process.ended:
                if self.process:
                    self.process.close()
                self.process = BrowserProcess(
                    setup_for(self._fetcher, url), self._take_cookies, yielding=self._yielding
                )
                self._free, self._in_browser = [], set()
            if not self._free:
                number = next(self._numbers)
                tab = Tab(
                    partial(self.process.ask, number), self._fetcher.fetch.timeout, fetch_sheets=self._sheets
                )
                return PooledTab(tab, number, self.process, purpose)
            lent = max(self._free, key=lambda one: (bool(one.kept) and one.purpose == purpose, one.is_blank))
            self._free.remove(lent)
            if lent.purpose != purpose:
                lent.purpose, lent.kept = purpose, None
            return lent

    def _new_cookies(self) -> list[Cookie]:
        with self._lock:
            new = [cookie for cookie in self._fetcher.jar.snapshot() if cookie not in self._in_browser]
            self._in_browser.update(new)
        return new

    def _take_cookies(self, cookies: list[Cookie]) -> None:
        if cookies:
            with self._lock:
                jar = self._fetcher.jar
                jar.load(cookies)
                self._in_browser = self._in_browser.union(cookies).intersection(jar.snapshot())
