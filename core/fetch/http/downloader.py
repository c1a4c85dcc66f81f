"""The HTTP downloader: redirects, cookies, the deadline and the limits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING
from urllib.parse import quote, urljoin

from pagepluck.core.document import WEB, clean_url, origin_of
from pagepluck.core.errors import AddressError, FetchError, NotAPage
from pagepluck.core.fetch.http.headers import RequestHeaders
from pagepluck.core.fetch.http.timeout import Deadline
from pagepluck.core.fetch.local_files import LocalFiles
from pagepluck.core.fetch.middleware_interface import Hop, Transfer
from pagepluck.core.fetch.response import CHUNK, Redirect, Response, ResponseStream, read_body
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Request, complete_address, expand_starts

if TYPE_CHECKING:
    from pagepluck.core.fetch.http.transport import Transport

MOST_REDIRECTS = 20
_REDIRECTS = frozenset((301, 302, 303, 307, 308))
_ASCII = bytes(range(33, 127))


class HttpDownloader:
    """Downloads over HTTP, or from a local file. Thread-safe. Any status is a response."""

    def __init__(self, fetch: Fetch, starts: Sequence[str], headers: RequestHeaders) -> None:
        self._fetch = fetch
        self._starts = starts
        self._headers = headers

    def close(self) -> None:
        if transport := self.__dict__.pop("_transport", None):
            transport.close()

    def download(self, request: Request, transfer: Transfer) -> Response:
        if request.url.startswith("file:"):
            with self._files.open(request) as file:
                chunks = iter(partial(file.read, CHUNK), b"")
                return _read(
                    ResponseStream(request.url, 200, "OK", {}, (), chunks, lambda: None), request, transfer
                )
        with Deadline(self._fetch.timeout, transfer.cancel) as deadline:
            return self._follow_redirects(request, transfer, deadline)

    def _follow_redirects(self, request: Request, transfer: Transfer, deadline: Deadline) -> Response:
        from pagepluck.core.fetch.http.transport import iter_body

        method, url, body = request.method, _web_url(request.url), request.body
        redirects: tuple[Redirect, ...] = ()
        while len(redirects) <= MOST_REDIRECTS:
            headers = self._headers_for(request, url, has_body=body is not None)
            proxy = self._headers.proxies.for_url(url)
            transport = self._transport
            answer = transport.exchange(method, url, headers, body, proxy, deadline)
            try:
                if cookies := answer.headers.getlist("Set-Cookie"):
                    self._headers.jar.receive(url, cookies)
                if answer.status not in _REDIRECTS or "Location" not in answer.headers:
                    chunks, reason = iter_body(answer, url, deadline), answer.reason or ""
                    stream = ResponseStream(
                        url, answer.status, reason, answer.headers, redirects, chunks, deadline.renew
                    )
                    return _read(stream, request, transfer)
            finally:
                transport.release(url, answer)
            redirects += (Redirect(answer.status, url),)
            target = _redirect_target(url, answer.headers.getlist("Location")[0])
            if answer.status < 307:
                method, body = "GET", None
            transfer.check_redirect(Hop(url, target, resends_body=body is not None))
            url = target
        raise FetchError(
            tr(
                "{} redirects more than {} times, so it never arrives. "
                "The site may need a login or cookies: open the page in Browse mode."
            ).format(request.url, MOST_REDIRECTS)
        )

    def _headers_for(self, request: Request, url: str, *, has_body: bool) -> dict[str, str]:
        headers = self._headers.for_url(url, request.referer)
        # Some sites fail without it. Naming none keeps a recipe's pages the same on every computer.
        headers.setdefault("Accept-Language", "*")
        if request.etag:
            headers["If-None-Match"] = request.etag
        if request.modified:
            headers["If-Modified-Since"] = request.modified
        if has_body:
            headers["Content-Type"] = request.content_type or "application/octet-stream"
            headers.setdefault("Origin", origin_of(headers.get("Referer", url)))
        return headers

    @cached_property
    def _transport(self) -> Transport:
        from pagepluck.core.fetch.http.transport import Transport

        return Transport(self._fetch.connections)

    @cached_property
    def _files(self) -> LocalFiles:
        return LocalFiles(
            expand_starts(s for s in self._starts if s.strip() and not complete_address(s).startswith(WEB))
        )


def import_transport() -> None:
    """Import the HTTP libraries now. Otherwise they are imported with the first request."""
    import_module("pagepluck.core.fetch.http.transport")


def _read(stream: ResponseStream, request: Request, transfer: Transfer) -> Response:
    if transfer.read:
        return stream.response(request, transfer.read(stream))
    try:
        data = read_body(
            stream.chunks, stream.url, stream.headers.get("Content-Type"), files=stream.status >= 400
        )
    except NotAPage as error:
        error.response = stream.response(request)
        raise
    return stream.response(request, data)


def _web_url(address: str) -> str:
    if (url := clean_url(address)) is None or not url.startswith(WEB):
        raise AddressError(
            tr("{} is not a web address, so it cannot be opened. Check the link.").format(address[:200])
        )
    return url


def _redirect_target(url: str, location: str) -> str:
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
