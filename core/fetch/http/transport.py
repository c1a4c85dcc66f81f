"""Sending one request and reading its response, through requests' adapter.

A `Session` is not used: it would follow redirects, read `.netrc` and keep cookies by its own rules, and
it costs three times the CPU.
"""

from __future__ import annotations

import hashlib
import http.client
import os
import ssl
from collections.abc import Iterator
from functools import cache
from http.client import HTTPException
from typing import Any

import requests
import urllib3
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.response import BrotliDecoder, DeflateDecoder, GzipDecoder, GzipDecoderState

from pagepluck.core.document import origin_of
from pagepluck.core.fetch.errors import find_cause, network_error
from pagepluck.core.fetch.http.certificates import bad_certificate, trusted_certificates
from pagepluck.core.fetch.http.timeout import Deadline, watch_socket
from pagepluck.core.fetch.response import CHUNK

ACCEPT_ENCODING = urllib3.util.make_headers(accept_encoding=True)["accept-encoding"]
_FAULTS = (OSError, HTTPException, urllib3.exceptions.HTTPError, ValueError)
_HOSTS_KEPT = 64
_NO_CERTIFICATE = "0" * 64


class Transport(HTTPAdapter):
    """Keeps connections for the next request to the same host. Thread-safe."""

    def __init__(self, connections: int) -> None:
        super().__init__(pool_connections=_HOSTS_KEPT, pool_maxsize=max(connections, 10))
        self._pools: dict[tuple[str, str | None], Any] = {}
        self._pins: dict[str, str] = {}
        """The origins that answered with the certificate that the user trusts, and its fingerprint."""

    def exchange(
        self,
        method: str,
        url: str,
        headers: dict[str, str],
        body: bytes | None,
        proxy: str | None,
        deadline: Deadline,
    ) -> urllib3.HTTPResponse:
        """Return the response, with its body still unread."""
        prepared: Any = requests.PreparedRequest()
        prepared.method, prepared.url, prepared.headers, prepared.body = method, url, headers, body
        if body is not None:
            headers["Content-Length"] = str(len(body))
        try:
            if deadline.over:
                raise TimeoutError
            answer = self._send(prepared, deadline.seconds, proxy)
        except _FAULTS as error:
            raise network_error(error, url, deadline) from None
        assert isinstance(answer, urllib3.HTTPResponse)
        return answer

    def _send(self, prepared: Any, timeout: float, proxy: str | None) -> Any:
        """Send a request. A certificate that fails the usual checks passes only if it is the trusted one."""
        origin, proxies = origin_of(prepared.url), {"all": proxy} if proxy else None
        prepared.pin = self._pins.get(origin)
        try:
            return self.send(prepared, timeout=timeout, proxies=proxies)
        except requests.exceptions.SSLError as error:
            fault = find_cause(error, ssl.SSLCertVerificationError)
            if self._pins.pop(origin, None) and find_cause(error, _OtherCertificate):
                return self._send(prepared, timeout, proxy)
            # With a pin, urllib3 would not check a secure proxy's own certificate.
            if fault is None or (proxy or "").startswith("https:"):
                raise
        # A pin that fits nothing ends the connection before anything is sent, and tells what the site has.
        prepared.pin = trusted_certificates().get(origin, _NO_CERTIFICATE)
        try:
            answer = self.send(prepared, timeout=timeout, proxies=proxies)
        except requests.exceptions.SSLError as error:
            if other := find_cause(error, _OtherCertificate):
                raise bad_certificate(
                    origin, other.fingerprint, fault.verify_code, fault.verify_message
                ) from None
            raise
        self._pins[origin] = prepared.pin
        return answer

    def get_connection_with_tls_context(
        self, request: Any, verify: Any, proxies: Any = None, cert: Any = None
    ) -> Any:
        """Return a host's pool. Finding it costs a fifth of a request, so that is done once."""
        key = origin_of(request.url), request.pin
        pool: Any = self._pools.get(key)
        if pool is None:
            pool = super().get_connection_with_tls_context(request, verify, proxies, cert)
            pool.ConnectionCls = _CONNECTIONS.get(pool.ConnectionCls, pool.ConnectionCls)
            if len(self._pools) >= _HOSTS_KEPT:
                self._pools.clear()
            self._pools[key] = pool
        return pool

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, options = super().build_connection_pool_key_attributes(request, verify, cert)
        if request.pin:
            return host, {
                "cert_reqs": "CERT_NONE",
                "assert_fingerprint": request.pin,
                "ssl_context": _pinned_tls(request.pin),
            }
        return host, {**options, "ssl_context": _tls()} if host["scheme"] == "https" else options

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        """Do nothing: the shared context verifies, and a bundle named here is loaded for each connection."""

    def request_url(self, request: Any, proxies: Any) -> str:
        url: str = request.url
        return super().request_url(request, proxies) if proxies else url[len(origin_of(url)) :]

    def build_response(self, req: Any, resp: Any) -> Any:
        return resp


class _FinalResponse(http.client.HTTPResponse):
    """Skips interim responses. The base class takes any but 100 for the answer, which stays unread."""

    def begin(self) -> None:
        super().begin()
        while self.status < 200:
            if self.status == http.client.SWITCHING_PROTOCOLS:
                raise http.client.UnknownProtocol(self.reason)
            self.headers = None  # type: ignore[assignment]
            super().begin()
        # Bytes that are left over would be read as the next request's answer.
        if self.chunked and "Content-Length" in self.headers:
            self.will_close = True
        elif self.status in (204, 304):
            self.will_close |= bool(self.chunked) or self.headers.get("Content-Length", "0") != "0"


class _HttpConnection(HTTPConnection):
    response_class = _FinalResponse

    def getresponse(self) -> urllib3.HTTPResponse:  # type: ignore[override]
        watch_socket(self.sock)
        return super().getresponse()


class _HttpsConnection(_HttpConnection, HTTPSConnection):
    @property
    def is_connected(self) -> bool:
        """Whether the connection can be used again. Polling its socket misses what TLS has buffered."""
        return super().is_connected and not (isinstance(self.sock, ssl.SSLSocket) and self.sock.pending())


_CONNECTIONS = {HTTPConnection: _HttpConnection, HTTPSConnection: _HttpsConnection}


class _OtherCertificate(ssl.SSLError):
    fingerprint = ""


class _PinnedContext(ssl.SSLContext):
    """Accepts the one certificate with this SHA-256 fingerprint, whoever made it."""

    fingerprint = ""

    def wrap_socket(self, *arguments: Any, **options: Any) -> ssl.SSLSocket:
        secure = super().wrap_socket(*arguments, **options)
        error = _OtherCertificate()
        error.fingerprint = hashlib.sha256(secure.getpeercert(binary_form=True) or b"").hexdigest()
        if error.fingerprint != self.fingerprint:
            secure.close()
            raise error
        return secure


def iter_body(answer: urllib3.HTTPResponse, url: str, deadline: Deadline) -> Iterator[bytes]:
    """Yield the decompressed body in bounded pieces. Raises unless all of it came."""
    compressed = bool(answer.headers.getlist("Content-Encoding"))
    try:
        while chunk := answer.read(CHUNK, decode_content=compressed):
            yield chunk
            if deadline.over:
                raise TimeoutError
            if not compressed and answer.length_remaining == 0:
                return
        # A body that ends with its connection looks whole when the deadline has shut that connection.
        if deadline.over or _ends_early(answer):
            raise HTTPException
    except _FAULTS as error:
        raise network_error(error, url, deadline) from None


def release(answer: urllib3.HTTPResponse) -> None:
    """Keep the connection if the body was read or is empty; drop it otherwise."""
    watch_socket(None)
    if answer.connection is None:
        return  # urllib3 took it back at the body's end.
    if answer.length_remaining == 0:
        answer.drain_conn()
    answer.close()
    answer.release_conn()


def _ends_early(answer: urllib3.HTTPResponse) -> bool:
    """Whether a compressed body was cut. urllib3 accepts that if there is no Content-Length.

    Only its private decompressor knows. The tests of cut bodies fail if these names change.
    """
    decoder: Any = answer._decoder
    if not answer.tell():
        return False
    if isinstance(decoder, GzipDecoder):
        return decoder._state == GzipDecoderState.FIRST_MEMBER and not decoder._obj.eof
    if isinstance(decoder, DeflateDecoder):
        return not decoder._obj.eof
    return isinstance(decoder, BrotliDecoder) and not decoder._obj.is_finished()


@cache
def _pinned_tls(fingerprint: str) -> ssl.SSLContext:
    context = _PinnedContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.fingerprint = fingerprint
    return context


@cache
def _tls() -> ssl.SSLContext:
    """Return the context of all connections, which trusts the system's roots as well as certifi's."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    if (extra := os.environ.get("REQUESTS_CA_BUNDLE")) and os.path.isfile(extra):  # noqa: PTH113
        context.load_verify_locations(extra)
    return context
