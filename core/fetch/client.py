"""The one way to get a page, for the window, a run and the command line alike."""

from __future__ import annotations

import threading
from collections.abc import Sequence

from pagepluck.core.fetch.cookies import Jar, browsing_jar
from pagepluck.core.fetch.failures import status_error
from pagepluck.core.fetch.line import Line
from pagepluck.core.fetch.response import Response
from pagepluck.core.model.requests import Fetch, Request


class Client:
    def __init__(self, fetch: Fetch, starts: Sequence[str], jar: Jar | None = None) -> None:
        self.fetch = fetch
        self.starts = starts
        self.jar = jar or Jar(browsing_jar(fetch.proxy).snapshot())
        self.line = Line(fetch, starts, self.jar)

    def close(self) -> None:
        self.line.close()

    def send(self, request: Request, cancel: threading.Event | None = None) -> Response:
        response = self.line.load(request, cancel)
        if response.status >= 400:
            raise status_error(response)
        return response
