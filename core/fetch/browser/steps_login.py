"""Signs in again by repeating the steps on a recipe's start page."""

import threading
from collections.abc import Callable

from pagepluck.core.fetch.browser.downloader import BrowserDownloader
from pagepluck.core.fetch.middleware.block_detection import login_required_error
from pagepluck.core.fetch.middleware.login import LoginSession
from pagepluck.core.recipe import Level, Request


class StepsSession(LoginSession):
    """A login session that the run's first page opens. `browser` returns the run's browser downloader."""

    def __init__(self, url: str, top: Level, browser: Callable[[], BrowserDownloader]) -> None:
        super().__init__(url)
        self._top = top
        self._browser = browser

    def _sign_in(self, cancel: threading.Event | None) -> None:
        if not self._browser().replay(Request(self.url), self._top, cancel):
            raise login_required_error(Request(self.url), ended=True)
