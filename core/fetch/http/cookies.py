"""Cookies: kept by a browser's rules, and handed between processes and the browser as plain values."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any
from urllib.parse import SplitResult, urlsplit

from pagepluck.core.fetch.http.set_cookie import Cookie, parse_set_cookie
from pagepluck.core.recipe import Login

_MOST_A_DOMAIN = 180


class CookieJar:
    """Stores cookies, and makes the Cookie header of each request. Thread-safe, and free while empty."""

    def __init__(self, cookies: Iterable[Cookie] = ()) -> None:
        self._lock = threading.RLock()
        self._by_domain: dict[str, dict[tuple[str, str], Cookie]] = {}
        """By domain, then by path and name."""
        self.version = 0
        """Rises with each change."""
        self.login: Login | None = None
        """The login whose session these cookies hold."""
        self.searched_sites: list[str] = []
        """The sites that a run is searching in the session that it copied from here."""
        self.load(cookies)

    def __reduce__(self) -> tuple[Any, ...]:
        return CookieJar, (self.snapshot(),)

    def snapshot(self) -> tuple[Cookie, ...]:
        with self._lock:
            return tuple(cookie for named in self._by_domain.values() for cookie in named.values())

    def of_site(self, url: str) -> list[Cookie]:
        """Return the live cookies that go to this address's host, on any path."""
        with self._lock:
            return list(self._for_host(urlsplit(url).hostname or ""))

    def load(self, cookies: Iterable[Cookie]) -> None:
        """Add these cookies, each in the place of one with the same name, domain and path."""
        with self._lock:
            for cookie in cookies:
                self._by_domain.setdefault(cookie.domain, {})[cookie.path, cookie.name] = cookie
                self.version += 1

    @contextmanager
    def mark_searching(self, site: str) -> Iterator[None]:
        """Mark a site as being searched by a run that shares these cookies' session."""
        self.searched_sites.append(site)
        try:
            yield
        finally:
            self.searched_sites.remove(site)

    def clear(self) -> None:
        with self._lock:
            self._by_domain.clear()
            self.version += 1
            self.login = None

    def header(self, url: str) -> str | None:
        """Return the Cookie header for a request."""
        if not self._by_domain:
            return None
        parts = urlsplit(url)
        with self._lock:
            found = [cookie for cookie in self._for_host(parts.hostname or "") if _goes_to(cookie, parts)]
        found.sort(key=lambda cookie: -len(cookie.path))
        return "; ".join(f"{c.name}={c.value}" if c.name else c.value for c in found) or None

    def receive(self, url: str, set_cookies: list[str]) -> None:
        """Store the cookies of a response's Set-Cookie headers."""
        parts, now = urlsplit(url), time.time()
        cookies = (parse_set_cookie(header, parts.hostname or "", parts.path) for header in set_cookies)
        with self._lock:
            for cookie in filter(None, cookies):
                self.load([cookie])
                named = self._by_domain[cookie.domain]
                if not _is_live(cookie, now):
                    del named[cookie.path, cookie.name]
                elif len(named) > _MOST_A_DOMAIN:
                    del named[next(iter(named))]

    def add_saved(self, url: str, text: str) -> None:
        """Add a saved session or a Cookie header for this site. What the site has set since wins."""
        with self._lock:
            known = {cookie.name for cookie in self.of_site(url)}
            self.load(cookie for cookie in _parse_saved(url, text) if cookie.name not in known)

    def _for_host(self, host: str) -> Iterator[Cookie]:
        labels, now = host.split("."), time.time()
        for domain in (host, *("." + ".".join(labels[start:]) for start in range(len(labels)))):
            yield from (
                cookie for cookie in self._by_domain.get(domain, {}).values() if _is_live(cookie, now)
            )


def _is_live(cookie: Cookie, now: float) -> bool:
    return cookie.expires is None or cookie.expires > now


def _goes_to(cookie: Cookie, address: SplitResult) -> bool:
    if cookie.secure and address.scheme != "https":
        return False
    if cookie.port and cookie.port != str(address.port or (443 if address.scheme == "https" else 80)):
        return False
    path = address.path or "/"
    return path == cookie.path or path.startswith(cookie.path.removesuffix("/") + "/")


def browsing_jar(proxy: str | None = None) -> CookieJar:
    """Return the cookies of the pages that the user has opened. A run starts with a copy.

    Each proxy has its own, or a recipe could name a proxy just to read them.
    """
    return _jar_for(proxy)


@cache
def _jar_for(proxy: str | None) -> CookieJar:
    return CookieJar()


def _parse_saved(url: str, text: str) -> list[Cookie]:
    parts = urlsplit(url)
    with suppress(ValueError, TypeError, AttributeError):
        if text.startswith("["):
            return CookieJar(Cookie(*fields) for fields in json.loads(text)).of_site(url)
    host, port = (parts.hostname or "").removeprefix("www."), str(parts.port or "") or None
    pieces = (piece.strip().partition("=") for piece in text.split(";"))
    return [
        Cookie(name, value, domain, secure=parts.scheme == "https", port=port)
        for name, _, value in pieces
        for domain in ((host, f"www.{host}") if "." in host else (host,))
        if name
    ]
