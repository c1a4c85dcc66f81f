"""Sending one request and reading its response.

requests' adapter opens each connection, with its proxy and TLS. A connection that is already open is used
directly, which takes a third less CPU time. A `Session` is not used: it would follow redirects, read `.netrc`
and keep cookies by its own rules.
"""

from __future__ import annotations

import re
import ssl
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from typing import Any, cast
from urllib.parse import urlsplit

import requests
import urllib3
from requests.adapters import HTTPAdapter
from urllib3.response import BrotliDecoder, DeflateDecoder, GzipDecoder, GzipDecoderState

from pagepluck.core.document import origin_of
from pagepluck.core.fetch.errors import find_cause, network_error
from pagepluck.core.fetch.http.certificates import bad_certificate, trusted_certificates
from pagepluck.core.fetch.http.connection import REPLACEMENTS, IdleConnections, RawResponse
from pagepluck.core.fetch.http.timeout import Deadline, watch_socket
from pagepluck.core.fetch.http.tls import (
    HAS_SYSTEM_VERIFIER,
    OtherCertificate,
    has_fetchable_chain,
    pinned_context,
    shared_context,
    system_context,
)
from pagepluck.core.fetch.response import CHUNK

ACCEPT_ENCODING = urllib3.util.make_headers(accept_encoding=True)["accept-encoding"]
_FAULTS = (OSError, HTTPException, urllib3.exceptions.HTTPError, ValueError)
_HOSTS_KEPT = 64
_MAY_NEED_ESCAPES = re.compile(r"[^\w.~!$&'()*+,;=:@/?-]", re.ASCII)
_NO_CERTIFICATE = "0" * 64
_SYSTEM = "system"
"""In place of a fingerprint: the system's own check decides."""
_LARGEST_CERTIFICATE = 2**16


class Transport(HTTPAdapter):
    """Sends single requests over pooled connections. Thread-safe."""

    def __init__(self, connections: int) -> None:
        super().__init__(pool_connections=_HOSTS_KEPT, pool_maxsize=max(connections, 10))
        self._idle = IdleConnections(connections + _HOSTS_KEPT)
        self._pins: dict[str, str] = {}
        """The origins that were accepted after OpenSSL had refused them, with the fingerprint."""

    def exchange(
        self,
        method: str,
        url: str,
        headers: dict[str, str],
        body: bytes | None,
        proxy: str | None,
        deadline: Deadline,
    ) -> RawResponse:
        """Return the response, with its body still unread. Pass it to `release` afterwards."""
        origin = origin_of(url)
        headers = {"Host": origin.partition("//")[2], **headers}
        if body is not None or method != "GET":
            headers["Content-Length"] = str(len(body or b""))
        try:
            if deadline.over:
                raise TimeoutError
            if (connection := self._idle.take(origin)) is None:
                prepared: Any = requests.PreparedRequest()
                prepared.method, prepared.url, prepared.headers, prepared.body = method, url, headers, body
                return cast(RawResponse, self._send(prepared, deadline.seconds, proxy))
            # The adapter escapes the address in this way too.
            target = urllib3.util.parse_url(url).url if _MAY_NEED_ESCAPES.search(url) else url
            if proxy and connection.proxy_is_forwarding:
                headers |= self.proxy_headers(proxy)
            else:
                target = target[len(origin_of(target)) :]
            connection.request(method, target, body, headers)
            return connection.getresponse()
        except _FAULTS as error:
            raise network_error(error, url, deadline) from None

    def release(self, url: str, answer: RawResponse) -> None:
        """Keep a response's connection if nothing more can come on it, and otherwise close it."""
        watch_socket(None)
        answer.close()
        if answer.is_read and not answer.will_close:
            self._idle.keep(origin_of(url), answer.connection)
        else:
            answer.connection.close()

    def close(self) -> None:
        self._idle.close()
        super().close()

    def _send(self, prepared: Any, timeout: float, proxy: str | None) -> Any:
        """Send a request. A certificate that fails the usual checks passes only if it is the trusted one."""
        origin, proxies = origin_of(prepared.url), {"all": proxy} if proxy else None
        prepared.pin = self._pins.get(origin)
        try:
            return self.send(prepared, timeout=timeout, proxies=proxies)
        except requests.exceptions.SSLError as error:
            fault = find_cause(error, ssl.SSLCertVerificationError)
            if self._pins.pop(origin, None) and find_cause(error, OtherCertificate):
                return self._send(prepared, timeout, proxy)
            # With a pin, urllib3 would not check a secure proxy's own certificate.
            if fault is None or (proxy or "").startswith("https:"):
                raise
        try:
            answer = self._send_unverified(prepared, timeout, proxy)
        except requests.exceptions.SSLError as error:
            if other := find_cause(error, OtherCertificate):
                raise bad_certificate(
                    origin, other.fingerprint, fault.verify_code, fault.verify_message
                ) from None
            raise
        self._pins[origin] = prepared.pin
        return answer

    def _send_unverified(self, prepared: Any, timeout: float, proxy: str | None) -> Any:
        """Send to a site that OpenSSL refused, if a browser would accept it or the user trusts it."""
        send = partial(self.send, prepared, timeout=timeout, proxies={"all": proxy} if proxy else None)
        if HAS_SYSTEM_VERIFIER:
            prepared.pin = _SYSTEM
            try:
                return send()
            except requests.exceptions.SSLError as error:
                if not find_cause(error, ssl.SSLCertVerificationError):
                    raise
        # A pin that fits nothing ends the connection before anything is sent, and tells what the site has.
        prepared.pin = trusted_certificates().get(origin_of(prepared.url), _NO_CERTIFICATE)
        try:
            return send()
        except requests.exceptions.SSLError as error:
            other, host = find_cause(error, OtherCertificate), urlsplit(prepared.url).hostname or ""
            download = partial(self._download_certificate, timeout=timeout, proxy=proxy)
            if HAS_SYSTEM_VERIFIER or not (other and has_fetchable_chain(other.certificate, host, download)):
                raise
        prepared.pin = other.fingerprint
        return send()

    def _download_certificate(self, url: str, timeout: float, proxy: str | None) -> bytes:
        prepared: Any = requests.Request("GET", url, {"Host": urlsplit(url).netloc}).prepare()
        prepared.pin = None
        with suppress(*_FAULTS):
            answer: Any = self.send(prepared, timeout=timeout, proxies={"all": proxy} if proxy else None)
            try:
                return bytes(answer.read(_LARGEST_CERTIFICATE))
            finally:
                self.release(url, answer)
        return b""

    def get_connection_with_tls_context(
        self, request: Any, verify: Any, proxies: Any = None, cert: Any = None
    ) -> Any:
        pool: Any = super().get_connection_with_tls_context(request, verify, proxies, cert)
        pool.ConnectionCls = REPLACEMENTS.get(pool.ConnectionCls, pool.ConnectionCls)
        return pool

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, options = super().build_connection_pool_key_attributes(request, verify, cert)
        if request.pin == _SYSTEM:
            return host, {**options, "ssl_context": system_context()}
        if request.pin:
            return host, {
                "cert_reqs": "CERT_NONE",
                "assert_fingerprint": request.pin,
                "ssl_context": pinned_context(request.pin),
            }
        return host, {**options, "ssl_context": shared_context()} if host["scheme"] == "https" else options

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        """Do nothing: the shared context verifies, and a bundle named here is loaded for each connection."""

    def build_response(self, req: Any, resp: Any) -> Any:
        return resp


def iter_body(answer: RawResponse, url: str, deadline: Deadline) -> Iterator[bytes]:
    """Yield the decompressed body in bounded pieces. Raises unless all of it came."""
    decoding = None
    if "Content-Encoding" in answer.headers:
        encoding = {"Content-Encoding": answer.headers["Content-Encoding"]}
        decoding = urllib3.HTTPResponse(answer, encoding, preload_content=False)
    try:
        while chunk := (answer if decoding is None else decoding).read(CHUNK):
            yield chunk
            if deadline.over:
                raise TimeoutError
        # A body that ends with its connection looks whole when the deadline has shut that connection.
        if answer.length or deadline.over or (decoding is not None and _ends_early(decoding)):
            raise HTTPException
    except _FAULTS as error:
        raise network_error(error, url, deadline) from None
    answer.is_read = True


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
