"""The interfaces of the request pipeline: middleware in front, a downloader at the end."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from pagepluck.core.errors import BlockKind
from pagepluck.core.fetch.response import Response, ResponseStream
from pagepluck.core.recipe import Request


class Hop(NamedTuple):
    """A redirect that a downloader is about to follow."""

    source: str
    target: str
    resends_body: bool = False


@dataclass(slots=True)
class Transfer:
    """What one request carries through the pipeline: the caller's options and the middleware's findings."""

    middleware: Sequence[Middleware]
    cancel: threading.Event | None = None
    downloader: Downloader | None = None
    """None stands for plain HTTP."""
    read: Callable[[ResponseStream], bytes] | None = None
    """Reads a body that need not be a page, and returns the response's `data`."""
    accept: Collection[BlockKind] = ()
    """The kinds of block that are returned as pages instead of being raised."""
    robots_checked: bool = False
    """The scheduler has already held the request's address against robots.txt."""
    retries: int = 0
    """How often a transient fault is retried here, for a request that no scheduler retries."""
    confined_to: str | None = None
    """The signed-in page from which a selector made up this address. The request must stay on its site."""

    @property
    def is_plain_page(self) -> bool:
        return self.downloader is None and self.read is None

    def check_redirect(self, hop: Hop) -> None:
        """Raise if any middleware forbids this redirect."""
        # Innermost first, so that a forbidden site is not even asked for its robots.txt.
        for middleware in reversed(self.middleware):
            middleware.check_redirect(hop, self)


Handler = Callable[[Request, Transfer], Response]


class Downloader(Protocol):
    """The end of the pipeline, which does the network's work."""

    def download(self, request: Request, transfer: Transfer) -> Response:
        """Send a request once and follow its redirects. It may be called again, as after signing in."""

    def discard(self) -> None:
        """Let go of whatever is held for the last response, which will not be used."""


class Middleware:
    """A step that every request and response passes through. It is shared by all threads."""

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        """Return the response to a request. `send` is the rest of the pipeline."""
        return send(request, transfer)

    def check_redirect(self, hop: Hop, transfer: Transfer) -> None:
        """Raise to forbid a redirect."""


def build_pipeline(middleware: Sequence[Middleware], download: Handler) -> Handler:
    """Chain middleware in front of a downloader. The first sees a request first and its response last."""
    handler = download
    for each in reversed(middleware):
        handler = partial(each.process, handler)
    return handler
