"""urllib3's connections, changed to write and read a message's head as a browser does.

`http.client` takes any interim response but 100 for the answer, and refuses over 100 headers. It reads them
with the `email` package, which drops all that follow a malformed line. That, and writing a request header by
header, would also double a request's cost.
"""

from __future__ import annotations

import http.client
import re
import ssl
import threading
from typing import Any

from urllib3 import HTTPHeaderDict
from urllib3.connection import HTTPConnection, HTTPSConnection

from pagepluck.core.fetch.http.timeout import watch_socket

_LARGEST_HEAD = 2**18
_BUFFER = 2**16
"""With the usual 8 KB, even a page that has all arrived takes three reads."""
_NO_BODY = (204, 304)
_FOLD = re.compile(r"\r?\n[ \t]+")


class RawResponse(http.client.HTTPResponse):
    """The first response that is not interim. The base class reads its body, which may be compressed."""

    headers: Any
    # urllib3's pool logs these.
    version_string = length_remaining = None

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)  # type: ignore[arg-type]
        self.connection = connection
        self.is_read = False
        """Whether the whole body has been read without a fault."""

    def begin(self) -> None:
        self.status = 0
        while self.status < 200:
            version, self.status, reason = self._read_status()  # type: ignore[attr-defined]
            if self.status == http.client.SWITCHING_PROTOCOLS:
                raise http.client.UnknownProtocol(reason)
            self.headers = fields = self._read_fields()
        self.version, self.reason = 11 if version == "HTTP/1.1" else 10, reason.strip()
        self.chunked, self.chunk_left = "chunked" in fields.get("Transfer-Encoding", "").lower(), None
        stated = fields.get("Content-Length", "").partition(",")[0].strip()
        self.length = int(stated) if stated.isdecimal() and not self.chunked else None
        # Bytes that are left over would be read as the next request's answer.
        is_framed = not stated if self.chunked else self.length is not None
        if self.status in _NO_BODY:
            is_framed, self.length, self.chunked = not self.chunked and stated in ("", "0"), 0, False
        wish = fields.get("Connection", "").lower()
        self.is_read = self.length == 0
        self.will_close = (
            not is_framed or "close" in wish or (self.version == 10 and "keep-alive" not in wish)
        )

    def _read_fields(self) -> HTTPHeaderDict:
        lines: list[bytes] = []
        room = _LARGEST_HEAD
        while (line := self.fp.readline(room)).strip(b"\r\n"):
            room -= len(line)
            lines.append(line)
        if not line:
            raise http.client.HTTPException("the head is cut short or too long")
        fields = HTTPHeaderDict()
        for text in _FOLD.sub(" ", b"".join(lines).decode("latin-1")).split("\n"):
            name, colon, value = text.partition(":")
            if colon:
                fields.add(name.strip(), value.strip(" \t\r"))
        return fields


class Connection(HTTPConnection):
    """A connection that carries one request at a time."""

    def request(self, method: str, url: str, body: Any = None, headers: Any = None, **_: object) -> None:
        """Send a request with just these headers, in one piece."""
        head = "\r\n".join([f"{method} {url} HTTP/1.1", *map(": ".join, headers.items())])
        try:
            if not head.count("\r") == head.count("\n") == len(headers):
                raise ValueError("a header holds a line break")
            self.send(f"{head}\r\n\r\n".encode("latin-1") + (body or b""))
        except (BrokenPipeError, ConnectionResetError):
            pass  # A site may refuse a large body and hang up. Its answer says why.
        except BaseException:
            self.close()
            raise

    def getresponse(self) -> RawResponse:  # type: ignore[override]
        """Return the response with its body unread."""
        watch_socket(self.sock)
        response = RawResponse(self)
        try:
            response.begin()
        except BaseException:
            response.close()
            self.close()
            raise
        return response

    def makefile(self, mode: Any) -> Any:
        """Return the file that a response is read from."""
        if self.sock is None:
            raise http.client.NotConnected
        return self.sock.makefile(mode, _BUFFER)


class _SecureConnection(Connection, HTTPSConnection):
    @property
    def is_connected(self) -> bool:
        """Whether the connection can be used again. Polling its socket misses what TLS has buffered."""
        return super().is_connected and not (isinstance(self.sock, ssl.SSLSocket) and self.sock.pending())


REPLACEMENTS = {HTTPConnection: Connection, HTTPSConnection: _SecureConnection}
"""The class to use in place of each of urllib3's."""


class IdleConnections:
    """Keeps the open connections that were used last, for further requests to their origins. Thread-safe."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: list[tuple[str, Connection]] = []
        self._lock = threading.Lock()

    def take(self, origin: str) -> Connection | None:
        """Return a connection that the site has not closed meanwhile, or None."""
        with self._lock:
            for index in reversed(range(len(self._kept))):
                if self._kept[index][0] == origin:
                    connection = self._kept.pop(index)[1]
                    if connection.is_connected:
                        return connection
                    connection.close()
        return None

    def keep(self, origin: str, connection: Connection) -> None:
        with self._lock:
            self._kept.append((origin, connection))
            if len(self._kept) > self._most:
                self._kept.pop(0)[1].close()

    def close(self) -> None:
        """Close them all, and any that comes later."""
        with self._lock:
            self._most = 0
            while self._kept:
                self._kept.pop()[1].close()
