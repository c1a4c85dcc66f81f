"""One exchange with a server, through requests' adapter.

A `Session` is not used: it would follow redirects, read `.netrc` and keep cookies by its own rules, and
it costs three times the CPU.
"""

from __future__ import annotations

import os
import re
import ssl
from collections.abc import Iterator
from functools import cache
from http.client import HTTPException
from typing import Any

import requests
import urllib3
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection

from pagepluck.core.document import origin_of
from pagepluck.core.fetch.http.certificates import bad_certificate, trusted_certificates
from pagepluck.core.fetch.http.faults import causes_of, network_error
from pagepluck.core.fetch.http.timeout import Deadline, watch_socket
from pagepluck.core.fetch.response import CHUNK

ACCEPT_ENCODING = urllib3.util.make_headers(accept_encoding=True)["accept-encoding"]
_FAULTS = (OSError, HTTPException, urllib3.exceptions.HTTPError, ValueError)
_HOSTS_KEPT = 64
_NO_CERTIFICATE = "0" * 64
_OTHER_CERTIFICATE = re.compile(r'Fingerprints did not match.*got "([0-9a-f]{64})"')


class Transport(HTTPAdapter):
    """Thread-safe. Connections are kept for the next request to the same host."""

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
        """The answer, with its body still unread."""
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
        """A certificate that fails the usual checks is accepted only if it is the one that is trusted."""
        origin, proxies = origin_of(prepared.url), {"all": proxy} if proxy else None
        prepared.pin = self._pins.get(origin)
        try:
            return self.send(prepared, timeout=timeout, proxies=proxies)
        except requests.exceptions.SSLError as error:
            fault = next((c for c in causes_of(error) if isinstance(c, ssl.SSLCertVerificationError)), None)
            if self._pins.pop(origin, None) and _OTHER_CERTIFICATE.search(str(error)):
                return self._send(prepared, timeout, proxy)
            # With a pin, urllib3 would not check a secure proxy's own certificate.
            if fault is None or (proxy or "").startswith("https:"):
                raise
        # A pin that fits nothing ends the connection before anything is sent, and tells what the site has.
        prepared.pin = trusted_certificates().get(origin, _NO_CERTIFICATE)
        try:
            answer = self.send(prepared, timeout=timeout, proxies=proxies)
        except requests.exceptions.SSLError as error:
            if shown := _OTHER_CERTIFICATE.search(str(error)):
                raise bad_certificate(origin, shown[1], fault.verify_code, fault.verify_message) from None
            raise
        self._pins[origin] = prepared.pin
        return answer

    def get_connection_with_tls_context(
        self, request: Any, verify: Any, proxies: Any = None, cert: Any = None
    ) -> Any:
        """Finding a host's pool costs a fifth of a request, so it is done once."""
        key = origin_of(request.url), request.pin
        pool: Any = self._pools.get(key)
        if pool is None:
            pool = super().get_connection_with_tls_context(request, verify, proxies, cert)
            pool.ConnectionCls = _WATCHED.get(pool.ConnectionCls, pool.ConnectionCls)
            if len(self._pools) >= _HOSTS_KEPT:
                self._pools.clear()
            self._pools[key] = pool
        return pool

    def build_connection_pool_key_attributes(self, request: Any, verify: Any, cert: Any = None) -> Any:
        host, options = super().build_connection_pool_key_attributes(request, verify, cert)
        if request.pin:
            return host, {"cert_reqs": "CERT_NONE", "assert_fingerprint": request.pin}
        return host, {**options, "ssl_context": _tls()} if host["scheme"] == "https" else options

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        """The shared context verifies. Naming a bundle here would load it again for each connection."""

    def request_url(self, request: Any, proxies: Any) -> str:
        url: str = request.url
        return super().request_url(request, proxies) if proxies else url[len(origin_of(url)) :]

    def build_response(self, req: Any, resp: Any) -> Any:
        return resp


class _Plain(HTTPConnection):
    def getresponse(self) -> urllib3.HTTPResponse:  # type: ignore[override]
        watch_socket(self.sock)
        return super().getresponse()


class _Secure(_Plain, HTTPSConnection):
    pass


_WATCHED = {HTTPConnection: _Plain, HTTPSConnection: _Secure}


def iter_body(answer: urllib3.HTTPResponse, url: str, deadline: Deadline) -> Iterator[bytes]:
    """The decompressed body in bounded pieces. Raises unless all of it came."""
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
    """urllib3 accepts a cut compressed body that has no Content-Length, but its decompressor knows."""
    decoder: Any = getattr(answer, "_decoder", None)
    if decoder is None or not answer.tell() or getattr(decoder, "_state", False):
        return False
    stream = getattr(decoder, "_obj", None)
    finished = getattr(stream, "is_finished", None)
    return not (finished() if finished else getattr(stream, "eof", True))


@cache
def _tls() -> ssl.SSLContext:
    """One context for all connections, trusting the system's roots as well as certifi's."""
    import certifi

    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    if (extra := os.environ.get("REQUESTS_CA_BUNDLE")) and os.path.isfile(extra):  # noqa: PTH113
        context.load_verify_locations(extra)
    return context
