"""Rendering a page to look at, with the cookies of the pages that the user has opened."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pagepluck.core.fetch.looking import own_client
from pagepluck.core.fetch.rendering.renderer import Renderer
from pagepluck.core.model.requests import Fetch, Request


@contextmanager
def own_renderer(fetch: Fetch, starts: Sequence[str], request: Request) -> Iterator[Renderer]:
    with own_client(fetch, starts, request) as client, Renderer(client) as renderer:
        yield renderer
