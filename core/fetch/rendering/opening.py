"""Rendering a page to look at, with the cookies of the pages that the user has opened."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.rendering.renderer import Renderer
from pagepluck.core.fetch.wire.cookies import browsing_jar
from pagepluck.core.model.requests import Fetch, Request


def own_client(fetch: Fetch, starts: Sequence[str], request: Request) -> closing[Client]:
    """An address that no page linked to was typed by the user, so it counts as a start."""
    starts = starts if request.referer else (*starts, request.url)
    return closing(Client(fetch, starts, browsing_jar(fetch.proxy)))


@contextmanager
def own_renderer(fetch: Fetch, starts: Sequence[str], request: Request) -> Iterator[Renderer]:
    with own_client(fetch, starts, request) as client, Renderer(client) as renderer:
        yield renderer
