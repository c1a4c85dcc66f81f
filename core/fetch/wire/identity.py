"""What a request says about its sender: headers, secrets and proxy, each only where it belongs."""

from __future__ import annotations

import base64
import json
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from urllib.parse import quote, quote_plus, unquote, unquote_plus, urlsplit

from pagepluck.core.documents.urls import WEB, origin_of, site_of
from pagepluck.core.fetch.addresses.packs import sampled
from pagepluck.core.fetch.addresses.typed import first_url
from pagepluck.core.fetch.failures import FetchError, SecretError
from pagepluck.core.fetch.secrets.vault import MARK, find_secret, lent_to, mark, missing_secret
from pagepluck.core.fetch.wire.cookies import Jar
from pagepluck.core.model.requests import FORM, Fetch, Request
from pagepluck.core.words import tr

Known = dict[tuple[str, str], str | None]
"""The secrets that have been looked up, by origin and name."""

PRODUCT = "PagePluck"
USER_AGENT = f"Mozilla/5.0 (compatible; {PRODUCT}/1.0)"
_ACCEPT = "text/html,application/xhtml+xml,application/json;q=0.9,application/xml;q=0.9,*/*;q=0.8"
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_SHORTEST_TOKEN = 8
"""A shorter secret could be an ordinary word of the page, so it is not blanked there."""


class Identity:
    def __init__(self, fetch: Fetch, starts: Sequence[str], jar: Jar) -> None:
        self.jar = jar
        self._fetch = fetch
        self._starts = starts
        self._headers: dict[str, dict[str, str]] = {}
        self._proxies: dict[str, str | None] = {}
        self.known: Known = {}
        self._in_requests: dict[str, str] = {}

    def headers(self, url: str, referer: str | None) -> dict[str, str]:
        origin = origin_of(url)
        if (known := self._headers.get(origin)) is None:
            known = self._headers[origin] = self._headers_for(origin + "/")
        headers = known.copy()
        if referer and (shown := _referer(referer, url)):
            headers["Referer"] = shown
        if cookies := self.jar.header(url):
            headers["Cookie"] = cookies
        return headers

    def proxy(self, url: str) -> str | None:
        origin = origin_of(url)
        if origin not in self._proxies:
            self._proxies[origin] = self._own_proxy if self._fetch.proxy else _system_proxy(origin)
        return self._proxies[origin]

    def secret(self, url: str, name: str) -> str:
        if (value := self._find(url, name)) is None:
            raise missing_secret(url, name)
        return value

    def fill(self, url: str, text: str) -> str:
        """Text from the recipe with its secrets in place, for sending to this address."""
        return MARK.sub(lambda found: self.secret(url, found[1]), text)

    def reveal(self, request: Request) -> tuple[str, bytes | None]:
        """The address and body as they are sent."""
        url, body = request.url, request.body
        if "secret" in url:
            origin = origin_of(url)
            url = origin + self._fill_request(url, url[len(origin) :], lambda value: quote(value, safe=""))
        if body and b"secret" in body:
            kind = request.content_type or ""
            spell: Callable[[str], str] = (
                quote_plus if FORM in kind else _in_json if "json" in kind else _as_bytes
            )
            body = self._fill_request(url, body.decode("latin-1"), spell).encode("latin-1")
        return url, body

    def conceal(self, text: str) -> str:
        """With the secrets that were sent in addresses and bodies, which sites echo, back to their marks."""
        for spelled, name in tuple(self._in_requests.items()):
            text = text.replace(spelled, mark(name))
        return text

    def conceal_page(self, data: bytes) -> bytes:
        return self.conceal(data.decode("latin-1")).encode("latin-1") if self._in_requests else data

    def holds_secret(self, url: str) -> bool:
        """Whether an address that a site gave repeats a secret from the recipe's addresses or bodies."""
        values = (value for (_, name), value in tuple(self.known.items()) if name in self._request_secrets)
        return any(value in unquote(url) or value in unquote_plus(unquote(url)) for value in values if value)

    def is_private(self, url: str) -> bool:
        """Whether the page at this address may show what only the user should see."""
        if not url.startswith(WEB):
            return True
        site = site_of(url)
        return bool(self.jar.header(url)) or any(
            value and site_of(origin) == site for (origin, _), value in tuple(self.known.items())
        )

    def gather(self) -> None:
        """Look up now what the first site needs, so that a missing secret is told before any page."""
        self.known.update(lent_to(self._web_starts()))
        if home := self._home:
            self.headers(home, None)
            self.proxy(home)
            for name in self._request_secrets:
                self._find(home, name)

    def _fill_request(self, url: str, text: str, spell: Callable[[str], str]) -> str:
        def value_of(found: re.Match[str]) -> str:
            # A mark in a link that a page wrote must not call up the login's password.
            if found[1] not in self._request_secrets:
                return found[0]
            value = self.secret(url, found[1])
            if len(value) >= _SHORTEST_TOKEN:
                self._in_requests |= dict.fromkeys((spell(value), quote(value), _as_bytes(value)), found[1])
            return spell(value)

        return MARK.sub(value_of, text)

    def _find(self, url: str, name: str) -> str | None:
        key = (origin_of(url), name)
        if key not in self.known:
            self.known[key] = find_secret(url, name)
        if self.known[key] and self._fetch.proxy and url.startswith("http:"):
            raise SecretError(
                tr(
                    'The secret "{}" was not sent: {} is not encrypted, so the proxy that the recipe names '
                    "could read it. Use https, or set the proxy for the whole system instead."
                ).format(name, key[0])
            )
        return self.known[key]

    def _headers_for(self, url: str) -> dict[str, str]:
        from pagepluck.core.fetch.wire.transport import ACCEPT_ENCODING

        fetch = self._fetch
        headers = {
            "User-Agent": fetch.user_agent or USER_AGENT,
            "Accept": _ACCEPT,
            "Accept-Encoding": ACCEPT_ENCODING,
        }
        if (fetch.headers or fetch.cookies or fetch.basic_user or fetch.referer) and self._is_own(url):
            headers |= self._own_headers(url)
        for cookies in filter(None, (headers.pop("Cookie", None), headers.pop("cookies", None))):
            self.jar.add_kept(url, cookies)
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
        return {name: _as_bytes(value.strip()) for name, value in headers.items()}

    def _own_headers(self, url: str) -> dict[str, str]:
        fetch = self._fetch
        wanted = {"Referer": fetch.referer, "cookies": fetch.cookies}
        wanted |= {pair.name.strip().title(): pair.value for pair in fetch.headers}
        headers = {
            name: self.fill(url, text) for name, text in wanted.items() if text and self._has_all(url, text)
        }
        if fetch.basic_user and self._has_all(url, mark("password")):
            pair = f"{fetch.basic_user}:{self.secret(url, 'password')}"
            headers["Authorization"] = "Basic " + base64.b64encode(pair.encode()).decode()
        return headers

    def _has_all(self, url: str, text: str) -> bool:
        """The first site must have its secrets; any other start site goes without those it lacks."""
        return origin_of(url) == origin_of(self._home) or all(self._find(url, n) for n in MARK.findall(text))

    def _is_own(self, url: str) -> bool:
        site = site_of(url)
        return ("http", site) in self._sites or (url.startswith("https:") and ("https", site) in self._sites)

    @cached_property
    def _home(self) -> str:
        """The first start address that is on the web."""
        return next(self._web_starts(), "")

    @cached_property
    def _sites(self) -> frozenset[tuple[str, str]]:
        return frozenset((url.partition(":")[0], site_of(url)) for url in self._web_starts())

    def _web_starts(self) -> Iterator[str]:
        urls = (first_url(start) for start in sampled(self._starts) if start.strip())
        return (url for url in urls if url.startswith(WEB))

    @cached_property
    def _request_secrets(self) -> frozenset[str]:
        send, search = self._fetch.send, self._fetch.search
        pairs = (*(send.fields if send else ()), *(search.fields if search else ()))
        texts = (*self._starts, (send and send.body) or "", *(pair.value for pair in pairs))
        return frozenset(name for text in texts if "secret" in text for name in MARK.findall(text))

    @cached_property
    def _own_proxy(self) -> str:
        proxy = proxy_url(self._fetch.proxy or "")
        parts = urlsplit(proxy)
        if parts.username and parts.password is None:
            if (password := find_secret(proxy, "proxy")) is None:
                raise missing_secret(f"{parts.scheme}://{site_of(proxy)}", "proxy")
            return proxy.replace("@", f":{quote(password, safe='')}@", 1)
        return proxy


def proxy_url(typed: str) -> str:
    proxy = typed.strip() if "://" in typed else f"http://{typed.strip()}"
    if not re.fullmatch(r"https?://(?:[^/@\s]+@)?[\w.:\[\]-]+/?", proxy):
        raise FetchError(tr("The proxy's address cannot be used. Write it as http://proxy.example:8080."))
    return proxy


def _system_proxy(origin: str) -> str | None:
    from requests.utils import get_environ_proxies, select_proxy

    proxy: str | None = select_proxy(origin, get_environ_proxies(origin))
    return proxy


def _referer(referer: str, url: str) -> str | None:
    """As a browser: the whole address within a site, only the origin to another, and never a local path."""
    if not referer.startswith(WEB) or (referer.startswith("https:") and url.startswith("http:")):
        return None
    origin = origin_of(referer)
    return _as_bytes(referer.partition("#")[0] if url.startswith(origin + "/") else origin + "/")


def _in_json(value: str) -> str:
    return json.dumps(value)[1:-1]


def _as_bytes(text: str) -> str:
    """UTF-8, one byte a character, which is how headers and bodies are handled here."""
    return text if text.isascii() else text.encode(errors="replace").decode("latin-1")
