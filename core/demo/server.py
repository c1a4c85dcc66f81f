"""The practice site's server."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl

from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, not_found, site_sections

_STATIC_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@contextmanager
def serve() -> Iterator[str]:
    """Serve the site on a free loopback port, and give the address of the shop's first page."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), name="practice site", daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # A browser that moves on, or a stopped run, hangs up in the middle of a response.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        response = _answer(self._request())
        self.send_response(response.status)
        length = str(len(response.body))
        for header in {
            "Content-Type": response.content_type,
            "Content-Length": length,
            **response.headers,
        }.items():
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(response.body)

    do_POST = do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged: the terminal belongs to the run's progress."""

    def _request(self) -> SiteRequest:
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        cookies = SimpleCookie(self.headers.get("Cookie", ""))
        return SiteRequest(
            method=self.command,
            path=path,
            query=dict(parse_qsl(query)),
            headers={name.lower(): value for name, value in self.headers.items()},
            cookies={name: cookie.value for name, cookie in cookies.items()},
            form=dict(parse_qsl(body.decode(errors="replace"))),
        )


def _answer(request: SiteRequest) -> SiteResponse:
    for section in site_sections():
        for pattern, route in section.routes.items():
            if match := re.fullmatch(pattern, request.path):
                return route(replace(request, parts=match.groups()))
    return _static(request)


def _static(request: SiteRequest) -> SiteResponse:
    if match := re.fullmatch(rf"/static/([\w-]{{1,80}}\.({'|'.join(_STATIC_TYPES)}))", request.path):
        file = files("pagepluck.resources").joinpath("site", "static", match[1])
        if file.is_file():
            return SiteResponse(file.read_bytes(), f"{_STATIC_TYPES[match[2]]}; charset=utf-8")
    return not_found(request)
