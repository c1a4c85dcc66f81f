"""The headers and cookies of a request, each sent only where it belongs."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from pagepluck.core.document import WEB, origin_of, site_of
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.fetch.http.proxies import Proxies
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, first_url
from pagepluck.core.secrets import (
    SECRET_PLACEHOLDER,
    RecipeSecrets,
    as_bytes,
    inline_secrets_for,
    secret_placeholder,
)

PRODUCT = "PagePluck"
USER_AGENT = f"Mozilla/5.0 (compatible; {PRODUCT}/1.0)"
_ACCEPT = "text/html,application/xhtml+xml,application/json;q=0.9,application/xml;q=0.9,*/*;q=0.8"
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


class RequestHeaders:
    """Builds each request's headers. The recipe's own go only to the sites of its start addresses."""

    def __init__(self, fetch: Fetch, starts: Sequence[str], jar: CookieJar, secrets: RecipeSecrets) -> None:
        self.jar = jar
        self.secrets = secrets
        self.proxies = Proxies(fetch.proxy)
        self._fetch = fetch
        self._starts = starts
        self._headers: dict[str, dict[str, str]] = {}

    def for_url(self, url: str, referer: str | None) -> dict[str, str]:
        origin = origin_of(url)
        if (known := self._headers.get(origin)) is None:
            known = self._headers[origin] = self._headers_for(origin + "/")
        headers = known.copy()
        if referer and (shown := _referer(referer, url)):
            headers["Referer"] = shown
        if cookies := self.jar.header(url):
            headers["Cookie"] = cookies
        return headers

    def is_private(self, url: str) -> bool:
        """Whether the page at this address may show what only the user should see."""
        return not url.startswith(WEB) or bool(self.jar.header(url)) or self.secrets.went_to(url)

    def load_secrets(self) -> None:
        """Look up now what the first site needs, so that a missing secret is told before any page."""
        self.secrets.known.update(inline_secrets_for(self._web_starts()))
        if home := self._first_web_start:
            self.for_url(home, None)
            self.proxies.for_url(home)
            self.secrets.load(home)

    def _headers_for(self, url: str) -> dict[str, str]:
        from pagepluck.core.fetch.http.transport import ACCEPT_ENCODING

        fetch = self._fetch
        headers = {
            "User-Agent": fetch.user_agent or USER_AGENT,
            "Accept": _ACCEPT,
            "Accept-Encoding": ACCEPT_ENCODING,
        }
        if (fetch.headers or fetch.cookies or fetch.basic_user or fetch.referer) and self._is_own(url):
            headers |= self._own_headers(url)
        for cookies in filter(None, (headers.pop("Cookie", None), headers.pop("cookies", None))):
            self.jar.add_saved(url, cookies)
        for name, value in headers.items():
            if name in ("Host", "Content-Length", "Transfer-Encoding"):
                raise FetchError(
                    tr('The header "{}" is set by PagePluck itself. Remove it from the recipe.').format(name)
                )
            if not _HEADER_NAME.fullmatch(name) or re.search(r"[\r\n\0]", value):
                raise FetchError(
                    tr('The header "{}" cannot be sent. Remove odd signs and line breaks from it.').format(
                        name
                    )
                )
        return {name: as_bytes(value.strip()) for name, value in headers.items()}

    def _own_headers(self, url: str) -> dict[str, str]:
        fetch = self._fetch
        wanted = {"Referer": fetch.referer, "cookies": fetch.cookies}
        wanted |= {pair.name.strip().title(): pair.value for pair in fetch.headers}
        headers = {
            name: self.secrets.fill(url, text)
            for name, text in wanted.items()
            if text and self._has_secrets(url, text)
        }
        if fetch.basic_user and self._has_secrets(url, secret_placeholder("password")):
            from w3lib.http import basic_auth_header

            password = self.secrets.value(url, "password")
            headers["Authorization"] = basic_auth_header(fetch.basic_user, password, "utf-8").decode()
        return headers

    def _has_secrets(self, url: str, text: str) -> bool:
        """Whether a header is sent. The first site must have its secrets; others go without."""
        return origin_of(url) == origin_of(self._first_web_start) or all(
            self.secrets.find(url, n) for n in SECRET_PLACEHOLDER.findall(text)
        )

    def _is_own(self, url: str) -> bool:
        site = site_of(url)
        return ("http", site) in self._sites or (url.startswith("https:") and ("https", site) in self._sites)

    @cached_property
    def _first_web_start(self) -> str:
        """The first start address that is on the web."""
        return next(self._web_starts(), "")

    @cached_property
    def _sites(self) -> frozenset[tuple[str, str]]:
        return frozenset((url.partition(":")[0], site_of(url)) for url in self._web_starts())

    def _web_starts(self) -> Iterator[str]:
        urls = (first_url(start) for start in self._starts if start.strip())
        return (url for url in urls if url.startswith(WEB))


def _referer(referer: str, url: str) -> str | None:
    """Return the Referer as a browser would: whole within a site, else the origin, never a local path."""
    if not referer.startswith(WEB) or (referer.startswith("https:") and url.startswith("http:")):
        return None
    origin = origin_of(referer)
    return as_bytes(referer.partition("#")[0] if url.startswith(origin + "/") else origin + "/")
