"""One request from start to end: redirects, cookies, the deadline and the limits."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, urljoin

from pagepluck.core.document import WEB, clean_url, origin_of, site_of
from pagepluck.core.errors import AddressError, FetchError, NotAPage, SecretError
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.fetch.http.headers import RequestHeaders
from pagepluck.core.fetch.http.timeout import Deadline
from pagepluck.core.fetch.local_files import LocalFiles
from pagepluck.core.fetch.response import CHUNK, Redirect, Response, read_body
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Request, complete_address, expand_starts

if TYPE_CHECKING:
    from pagepluck.core.fetch.http.transport import Transport

MOST_REDIRECTS = 20
_REDIRECTS = frozenset((301, 302, 303, 307, 308))
_ASCII = bytes(range(33, 127))

Permit = Callable[[str, threading.Event | None], None]


class ResponseStream(NamedTuple):
    """An answer whose body is still to be read."""

    url: str
    status: int
    reason: str
    headers: Mapping[str, str]
    redirects: tuple[Redirect, ...]
    chunks: Iterator[bytes]
    renew: Callable[[], None]
    """Start the deadline again."""

    def response(self, request: Request, data: bytes = b"") -> Response:
        kind = self.headers.get("Content-Type")
        return Response(self.url, self.status, self.reason, self.headers, self.redirects, data, kind, request)


class HttpDownloader:
    """Thread-safe. It gives whatever the site answers; `Client` judges the answer."""

    def __init__(self, fetch: Fetch, starts: Sequence[str], jar: CookieJar) -> None:
        self.identity = RequestHeaders(fetch, starts, jar)
        self.secrets = self.identity.secrets
        self.permit: Permit = lambda url, cancel: None
        """Raises for an address that the site chose, as by a redirect, and that must not be fetched."""
        self._fetch = fetch
        self._starts = starts

    def close(self) -> None:
        if transport := self.__dict__.pop("_transport", None):
            transport.close()

    def load(
        self, request: Request, cancel: threading.Event | None, *, files: bool = False, exempt: bool = False
    ) -> Response:
        with self.stream(request, cancel, exempt=exempt) as stream:
            kind = stream.headers.get("Content-Type")
            try:
                data = read_body(stream.chunks, stream.url, kind, files=files or stream.status >= 400)
            except NotAPage as error:
                error.response = stream.response(request)
                raise
        return stream.response(request, self.secrets.conceal_page(data))

    def vet(self, request: Request) -> None:
        """Raise if the request may not be sent."""
        if request.keyword is not None and site_of(request.url) in self.identity.jar.searchers:
            raise FetchError(
                tr("A run is searching this site, and another search could mix up its rows. Let it end.")
            )
        source = request.referer or ""
        if request.composed and not _is_kin(source, request.url) and self.identity.is_private(source):
            raise SecretError(
                tr(
                    "A selector made up an address on {} from {}, which could carry private text away, so "
                    "it was not opened. Follow a link that the page itself has."
                ).format(site_of(request.url), request.referer)
            )

    @contextmanager
    def stream(
        self, request: Request, cancel: threading.Event | None, *, exempt: bool = False
    ) -> Iterator[ResponseStream]:
        """Redirects are put to `permit`, unless the request is `exempt`."""
        self.vet(request)
        if request.url.startswith("file:"):
            with self._files.open(request) as file:
                yield ResponseStream(
                    request.url, 200, "OK", {}, (), iter(partial(file.read, CHUNK), b""), lambda: None
                )
            return
        try:
            with Deadline(self._fetch.timeout, cancel) as deadline:
                yield from self._follow(request, deadline, lambda url: exempt or self.permit(url, cancel))
        except FetchError as error:
            error.args = (self.secrets.conceal(str(error)),)
            raise

    def _follow(
        self, request: Request, deadline: Deadline, permit: Callable[[str], object]
    ) -> Iterator[ResponseStream]:
        from pagepluck.core.fetch.http.transport import iter_body, release

        identity, method = self.identity, request.method
        shown = _web_url(request.url)
        url, body = self.secrets.reveal(request if shown == request.url else request.but(url=shown))
        redirects: tuple[Redirect, ...] = ()
        while len(redirects) <= MOST_REDIRECTS:
            headers = identity.headers(url, request.referer)
            if request.etag:
                headers["If-None-Match"] = request.etag
            if request.modified:
                headers["If-Modified-Since"] = request.modified
            if body is not None:
                headers["Content-Type"] = request.content_type or "application/octet-stream"
                headers.setdefault("Origin", origin_of(headers.get("Referer", url)))
            answer = self._transport.exchange(
                method, url, headers, body, identity.proxies.for_url(url), deadline
            )
            try:
                if cookies := answer.headers.getlist("Set-Cookie"):
                    identity.jar.receive(url, cookies)
                if answer.status not in _REDIRECTS or "Location" not in answer.headers:
                    chunks = iter_body(answer, shown, deadline)
                    reason = answer.reason or ""
                    yield ResponseStream(
                        shown, answer.status, reason, answer.headers, redirects, chunks, deadline.renew
                    )
                    return
            finally:
                release(answer)
            redirects += (Redirect(answer.status, shown),)
            target = _target(url, answer.headers.getlist("Location")[0])
            if answer.status < 307:
                method, body = "GET", None
            if not _stays(url, target) and (body is not None or self.secrets.are_in(target)):
                raise SecretError(
                    tr(
                        "{} asked for what was sent to it to be sent on to {}, which was refused. "
                        "If you trust that site, use its address instead."
                    ).format(shown, origin_of(target))
                )
            permit(target)
            url, shown = target, self.secrets.conceal(target)
        raise FetchError(
            tr(
                "{} redirects more than {} times, so it never arrives. "
                "The site may need a login or cookies: open the page in Browse mode."
            ).format(request.url, MOST_REDIRECTS)
        )

    @cached_property
    def _transport(self) -> Transport:
        from pagepluck.core.fetch.http.transport import Transport

        return Transport(self._fetch.connections)

    @cached_property
    def _files(self) -> LocalFiles:
        return LocalFiles(
            expand_starts(s for s in self._starts if s.strip() and not complete_address(s).startswith(WEB))
        )


def _web_url(address: str) -> str:
    if (url := clean_url(address)) is None or not url.startswith(WEB):
        raise AddressError(
            tr("{} is not a web address, so it cannot be opened. Check the link.").format(address[:200])
        )
    return url


def _target(url: str, location: str) -> str:
    try:
        # A header arrives as Latin-1. Its bytes go back as they came, whatever encoding the site meant.
        target = clean_url(urljoin(url, quote(location.strip().encode("latin-1"), safe=_ASCII)))
    except ValueError:
        target = None
    if target is None or not target.startswith(WEB):
        raise FetchError(
            tr("{} redirects to {}, which is not a web address. Leave this page out.").format(
                url, location[:200]
            )
        )
    return target


def _stays(url: str, target: str) -> bool:
    return site_of(url) == site_of(target) and not (url.startswith("https:") and target.startswith("http:"))


def _is_kin(url: str, other: str) -> bool:
    """As api.shop.example is to shop.example."""
    inner, outer = sorted((site_of(url), site_of(other)), key=len, reverse=True)
    return bool(outer) and inner.endswith(f".{outer}")
