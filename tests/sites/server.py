"""A small loopback server for tests: routes to pages or handlers, with keep-alive and a request log."""

import socket
import struct
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Seen:
    """A request as it arrived. `target` is the path with its query."""

    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query, keep_blank_values=True))

    @property
    def form(self):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True))


@dataclass
class Reply:
    """A body that is an iterable of chunks is sent as it comes, and the connection is then closed."""

    body: str | bytes | Iterable[bytes] = b""
    status: int = 200
    headers: dict[str, str] | list[tuple[str, str]] = field(default_factory=dict)
    content_type: str | None = "text/html; charset=utf-8"


RESET = Reply(status=0)
"""Drops the connection without an answer."""

Answer = str | bytes | Reply


def redirect(to, status=302):
    return Reply(status=status, headers={"Location": to})


class Site:
    """`with Site({"/": "<p>Hi"}) as site:` serves until the block ends.

    A route is looked up by path with query, then by path, then as "*". Its value is an answer, or a
    function from `Seen` to one. Bytes go out as text/html with no charset. Routes may change at any time.
    """

    def __init__(self, routes: dict[str, Answer | Callable[[Seen], Answer]] | None = None, host="127.0.0.1"):
        self.routes = dict(routes or {})
        self.log: list[Seen] = []
        self.closing = threading.Event()
        """Set when the site shuts down: a handler that stalls should wait on this."""
        self._server = _Server((host, 0), _Handler)
        self._server.site = self
        self.port = self._server.server_address[1]
        self.base = f"http://{host}:{self.port}"

    def url(self, path="/"):
        return self.base + path

    def hits(self, target):
        return sum(target in (seen.target, seen.path) for seen in list(self.log))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def answer(self, seen):
        self.log.append(seen)
        key = next((key for key in (seen.target, seen.path, "*") if key in self.routes), None)
        answer = self.routes[key] if key else Reply("Not found", 404)
        answer = answer(seen) if callable(answer) else answer
        if isinstance(answer, bytes):
            return Reply(answer, content_type="text/html")
        return Reply(answer) if isinstance(answer, str) else answer


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def server_bind(self):
        # The base class looks up the host's name.
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        site = self.server.site
        reply = (
            RESET if site.closing.is_set() else site.answer(Seen(self.command, self.path, self.headers, body))
        )
        if reply is RESET:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
        else:
            self._send(reply)

    do_POST = do_HEAD = do_PUT = do_DELETE = do_GET

    def _send(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = list(reply.headers.items() if isinstance(reply.headers, dict) else reply.headers)
        if reply.content_type and not any(name.lower() == "content-type" for name, _ in headers):
            headers.append(("Content-Type", reply.content_type))
        headers.append(("Content-Length", len(body)) if isinstance(body, bytes) else ("Connection", "close"))
        self.send_response(reply.status)
        for name, value in headers:
            self.send_header(name, value)
        self.end_headers()
        for chunk in () if self.command == "HEAD" else [body] if isinstance(body, bytes) else body:
            if self.server.site.closing.is_set():
                break
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass
