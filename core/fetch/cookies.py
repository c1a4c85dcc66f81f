"""Cookies: kept by a browser's rules, and handed between processes and the browser as plain values."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from http import cookiejar


class Cookie(NamedTuple):
    name: str
    value: str
    domain: str
    """With a leading dot it also covers subdomains."""
    path: str = "/"
    secure: bool = False
    expires: int | None = None
    """Seconds since 1970. A time in the past removes the cookie."""
    port: str | None = None


class Jar:
    """Thread-safe. While it is empty it costs a request nothing."""

    def __init__(self, cookies: Iterable[Cookie] = ()) -> None:
        self._lock = threading.RLock()
        self._used = False
        self.version = 0
        """Rises with each change."""
        self.load(cookies)

    def __reduce__(self) -> tuple[Any, ...]:
        return Jar, (self.snapshot(),)

    def snapshot(self) -> tuple[Cookie, ...]:
        with self._lock:
            return tuple(map(_plain, self._jar)) if self._used else ()

    def load(self, cookies: Iterable[Cookie]) -> None:
        """Add these cookies, each in the place of one with the same name, domain and path."""
        with self._lock:
            for cookie in cookies:
                self._change().set_cookie(_standard(cookie))

    def clear(self) -> None:
        with self._lock:
            self._change().clear()

    def header(self, url: str) -> str | None:
        """The Cookie header for a request."""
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

    def add_pasted(self, url: str, header: str) -> None:
        """Bind a Cookie header's cookies to this address's site. Those that the site has set since win."""
        parts = urlsplit(url)
        host, port = (parts.hostname or "").removeprefix("www."), parts.port and str(parts.port)
        hosts = (host, f"www.{host}") if "." in host else (host,)
        with self._lock:
            known = split_cookies(self.header(url) or "")
            self.load(
                Cookie(name, value, domain, secure=parts.scheme == "https", port=port or None)
                for name, value in split_cookies(header).items()
                if name not in known
                for domain in hosts
            )

    def _change(self) -> cookiejar.CookieJar:
        self._used = True
        self.version += 1
        return self._jar

    @cached_property
    def _jar(self) -> cookiejar.CookieJar:
        from http.cookiejar import CookieJar, DefaultCookiePolicy

        host_only = DefaultCookiePolicy.DomainStrictNonDomain
        return CookieJar(DefaultCookiePolicy(strict_domain=True, strict_ns_domain=host_only))


def browsing_jar(proxy: str | None = None) -> Jar:
    """The cookies of the pages that the user has opened; a run starts with a copy.

    Each proxy has its own, or a recipe could name a proxy just to read them.
    """
    return _jar_for(proxy)


@cache
def _jar_for(proxy: str | None) -> Jar:
    return Jar()


def split_cookies(header: str) -> dict[str, str]:
    pieces = (piece.strip().partition("=") for piece in header.split(";"))
    return {name: value for name, _, value in pieces if name}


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
    bare = cookie.domain.removesuffix(_DOTLESS)
    domain = bare if bare == "localhost" else cookie.domain
    return Cookie(
        cookie.name, cookie.value or "", domain, cookie.path, cookie.secure, cookie.expires, cookie.port
    )


def _standard(cookie: Cookie) -> cookiejar.Cookie:
    from requests.cookies import create_cookie

    domain = cookie.domain if "." in cookie.domain else cookie.domain + _DOTLESS
    made: cookiejar.Cookie = create_cookie(**cookie._replace(domain=domain)._asdict())
    made.domain_specified = domain.startswith(".")
    return made
