"""The fetcher of a run. It obeys robots.txt, has one browser, and can be sent to a worker process."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pagepluck.core.document import WEB, origin_of
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.fetch.middleware.login import LoginSession
from pagepluck.core.recipe import Recipe, first_url, signs_in
from pagepluck.core.secrets import KnownSecrets

if TYPE_CHECKING:
    from pagepluck.core.fetch.browser.downloader import BrowserDownloader


class RunFetcher(Fetcher):
    """Fetches for one run. It is pickled with its cookies and the secrets that it has looked up."""

    def __init__(
        self, recipe: Recipe, jar: CookieJar | None = None, known: KnownSecrets | None = None
    ) -> None:
        self._recipe = recipe
        self._browser: BrowserDownloader | None = None
        self._browser_lock = threading.Lock()
        fetch = recipe.fetch
        super().__init__(
            fetch, recipe.start, jar, known, obey_robots=fetch.robots, session=self._steps_session()
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return RunFetcher, (self._worker_recipe, self.jar, dict(self.secrets.known))

    def browser(self) -> BrowserDownloader:
        """Return the run's browser downloader, which is made on first use."""
        from pagepluck.core.fetch.browser.downloader import BrowserDownloader

        with self._browser_lock:
            self._browser = self._browser or BrowserDownloader(self)
            return self._browser

    def close(self) -> None:
        if self._browser:
            self._browser.close()
        super().close()

    def _steps_session(self) -> LoginSession | None:
        recipe = self._recipe
        # Steps that follow a search or a POST cannot be done again by opening an address.
        if not signs_in(recipe) or recipe.fetch.searches or recipe.fetch.send:
            return None
        from pagepluck.core.fetch.browser.steps_login import StepsSession

        return StepsSession(first_url(recipe.start[0]), recipe, self.browser)

    @cached_property
    def _worker_recipe(self) -> Recipe:
        return self._recipe.but(start=_distinct_starts(self.starts), input_table=None)


def _distinct_starts(starts: Sequence[str]) -> tuple[str, ...]:
    """Return the starts that name a new site, a file or a secret. A worker needs no million alike."""
    found: dict[str, str] = {}
    for start in starts:
        is_plain = start.startswith(WEB) and "secret" not in start
        found.setdefault(origin_of(start) if is_plain else start, start)
    return tuple(found.values())
