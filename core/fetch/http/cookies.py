"""Cookies: kept by a browser's rules, and handed between processes and the browser as plain values."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from pagepluck.core.recipe import Login

if TYPE_CHECKING:
    from http import cookiejar


class Cookie(NamedTuple):
    """One cookie as a plain value."""

    name: str
    value: str
    domain: str
    """With a leading dot it also covers subdomains."""
    path: str = "/"
    secure: bool = False
    expires: int | None = None
    """Seconds since 1970. A time in the past removes the cookie."""
    port: str | None = None
    http_only: bool = False


class CookieJar:
    """Stores cookies and gives a request its own. Thread-safe. While empty it costs a request nothing."""

    def __init__(self, cookies: Iterable[Cookie] = ()) -> None:
        self._lock = threading.RLock()
        self._used = False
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
            return tuple(map(_plain, self._jar)) if self._used else ()

    def of_site(self, url: str) -> list[Cookie]:
        """Return the live cookies that go to this address's host, on any path."""
        host, now = urlsplit(url).hostname or "", time.time()
        return [
            cookie
            for cookie in self.snapshot()
            if (
                cookie.domain == host
                or (cookie.domain.startswith(".") and f".{host}".endswith(cookie.domain))
            )
            and (cookie.expires is None or cookie.expires > now)
        ]

    def load(self, cookies: Iterable[Cookie]) -> None:
        """Add these cookies, each in the place of one with the same name, domain and path."""
        with self._lock:
            for cookie in cookies:
                self._change().set_cookie(_standard(cookie))

    @contextmanager
    def lent_for_search(self, site: str) -> Iterator[None]:
        """Mark a site as being searched by a run that shares these cookies' session."""
        self.searched_sites.append(site)
        try:
            yield
        finally:
            self.searched_sites.remove(site)

    def clear(self) -> None:
        with self._lock:
            self._change().clear()
            self.login = None

    def header(self, url: str) -> str | None:
        """Return the Cookie header for a request."""
        if not self._used:
            return None
        from urllib.request import Request

        request = Request(url)
        with self._lock:
            self._jar.add_cookie_header(request)
        return request.get_header("Cookie")

    def receive(self, url: str, set_cookies: list[str]) -> None:
        from urllib.request import Request

        answer: Any = _SetCookies(set_cookies)
        with self._lock:
            self._change().extract_cookies(answer, Request(url))

    def add_saved(self, url: str, text: str) -> None:
        """Add a saved session or a Cookie header for this site. What the site has set since wins."""
        with self._lock:
            known = {cookie.name for cookie in self.of_site(url)}
            self.load(cookie for cookie in _parse_saved(url, text) if cookie.name not in known)

    def _change(self) -> cookiejar.CookieJar:
        self._used = True
        self.version += 1
        return self._jar

    @cached_property
    def _jar(self) -> cookiejar.CookieJar:
        from http import cookiejar

        host_only = cookiejar.DefaultCookiePolicy.DomainStrictNonDomain
        return cookiejar.CookieJar(
            cookiejar.DefaultCookiePolicy(strict_domain=True, strict_ns_domain=host_only)
        )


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


class _SetCookies(NamedTuple):
    """The little that the standard jar asks of a response."""

    lines: list[str]

    def info(self) -> _SetCookies:
        return self

    def get_all(self, name: str, default: list[str]) -> list[str]:
        return self.lines if name == "Set-Cookie" else default


# The standard jar files a host that has no dot, such as localhost, under that name plus this.
_DOTLESS = ".local"


def _plain(cookie: cookiejar.Cookie) -> Cookie:
    domain = "localhost" if cookie.domain == "localhost" + _DOTLESS else cookie.domain
    http_only = any(
        map(cookie.has_nonstandard_attr, ("HttpOnly", "httponly", "Httponly", "httpOnly", "HTTPOnly"))
    )
    value = cookie.value or ""
    return Cookie(
        cookie.name, value, domain, cookie.path, cookie.secure, cookie.expires, cookie.port, http_only
    )


def _standard(cookie: Cookie) -> cookiejar.Cookie:
    from http import cookiejar

    wide = cookie.domain.startswith(".")
    return cookiejar.Cookie(
        version=0,
        name=cookie.name,
        value=cookie.value,
        port=cookie.port,
        port_specified=cookie.port is not None,
        domain=cookie.domain if "." in cookie.domain else cookie.domain + _DOTLESS,
        domain_specified=wide,
        domain_initial_dot=wide,
        path=cookie.path,
        path_specified=True,
        secure=cookie.secure,
        expires=cookie.expires,
        discard=cookie.expires is None,
        comment=None,
        comment_url=None,
        rest={"HttpOnly": ""} if cookie.http_only else {},
    )
