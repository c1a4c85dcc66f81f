"""Keeping the cookie jars of two processes alike, by passing on only what has changed."""

import threading

from pagepluck.core.fetch import Cookie, CookieJar


class CookieSync:
    """Tracks which cookies another process already has."""

    def __init__(self, jar: CookieJar) -> None:
        self._jar = jar
        self._lock = threading.Lock()
        self._version = jar.version
        self._shared = _by_name(jar.snapshot())

    def collect(self) -> list[Cookie]:
        """Return the cookies that have changed since the last call."""
        if self._version == self._jar.version:
            return []
        with self._lock:
            self._version = self._jar.version
            before, self._shared = self._shared, _by_name(self._jar.snapshot())
            removed = [
                cookie._replace(expires=1) for name, cookie in before.items() if name not in self._shared
            ]
            return removed + [cookie for name, cookie in self._shared.items() if before.get(name) != cookie]

    def accept(self, cookies: list[Cookie]) -> None:
        """Take in the other process's changes."""
        if cookies:
            with self._lock:
                self._jar.load(cookies)
                self._shared |= _by_name(tuple(cookies))


def _by_name(cookies: tuple[Cookie, ...]) -> dict[tuple[str, str, str], Cookie]:
    return {(cookie.domain, cookie.path, cookie.name): cookie for cookie in cookies}
