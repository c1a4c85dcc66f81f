"""urllib3's connections, changed to read a response's head as a browser does.

`http.client` takes any interim response but 100 for the answer, and refuses over 100 headers. It reads them
with the `email` package, which drops all that follow a malformed line and costs a quarter of a request.
"""

import http.client
import ssl
from typing import Any

from urllib3 import HTTPHeaderDict, HTTPResponse
from urllib3.connection import HTTPConnection, HTTPSConnection

from pagepluck.core.fetch.http.timeout import watch_socket

_LARGEST_HEAD = 2**18
_NO_BODY = (204, 304)


class _FinalResponse(http.client.HTTPResponse):
    """Reads the head of the first response that is not interim. The base class reads the body."""

    fields: HTTPHeaderDict

    def begin(self) -> None:
        self.status = 0
        while self.status < 200:
            version, self.status, reason = self._read_status()  # type: ignore[attr-defined]
            if self.status == http.client.SWITCHING_PROTOCOLS:
                raise http.client.UnknownProtocol(reason)
            self.fields = fields = self._read_fields()
        self.version, self.reason = 11 if version == "HTTP/1.1" else 10, reason.strip()
        self.chunked, self.chunk_left = "chunked" in fields.get("Transfer-Encoding", "").lower(), None
        stated = fields.get("Content-Length", "").partition(",")[0].strip()
        self.length = int(stated) if stated.isdecimal() and not self.chunked else None
        # Bytes that are left over would be read as the next request's answer.
        is_framed = not stated if self.chunked else self.length is not None
        if self.status in _NO_BODY:
            is_framed, self.length, self.chunked = not self.chunked and stated in ("", "0"), 0, False
        wish = fields.get("Connection", "").lower()
        self.will_close = (
            not is_framed or "close" in wish or (self.version == 10 and "keep-alive" not in wish)
        )

    def _read_fields(self) -> HTTPHeaderDict:
        lines: list[str] = []
        room = _LARGEST_HEAD
        while (line := self.fp.readline(room)).strip(b"\r\n"):
            room -= len(line)
            text = line.decode("latin-1").strip(" \t\r\n")
            lines.append(f"{lines.pop()} {text}" if lines and line[0] in b" \t" else text)
        if not line:
            raise http.client.HTTPException("the head is cut short or too long")
        fields = HTTPHeaderDict()
        for name, colon, value in (each.partition(":") for each in lines):
            if colon:
                fields.add(name.rstrip(), value.lstrip(" \t"))
        return fields


class _HttpConnection(HTTPConnection):
    response_class = _FinalResponse

    def getresponse(self) -> HTTPResponse:  # type: ignore[override]
        """Return the response with its body unread and still compressed."""
        watch_socket(self.sock)
        raw: Any = http.client.HTTPConnection.getresponse(self)
        return HTTPResponse(
            raw,
            raw.fields,
            raw.status,
            reason=raw.reason,
            preload_content=False,
            decode_content=False,
            original_response=raw,
        )


class _HttpsConnection(_HttpConnection, HTTPSConnection):
    @property
    def is_connected(self) -> bool:
        """Whether the connection can be used again. Polling its socket misses what TLS has buffered."""
        return super().is_connected and not (isinstance(self.sock, ssl.SSLSocket) and self.sock.pending())


REPLACEMENTS = {HTTPConnection: _HttpConnection, HTTPSConnection: _HttpsConnection}
"""The class to use in place of each of urllib3's."""
