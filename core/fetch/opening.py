"""Opening one page to look at, just as a run would get it."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from pagepluck.core.fetch.addresses import expand, to_url
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.cookies import Jar, browsing_jar
from pagepluck.core.fetch.response import Response
from pagepluck.core.fetch.starts import requests_for
from pagepluck.core.model.requests import Fetch, Request

_DEFAULTS = Fetch()


def open_page(
    address: str | Request,
    fetch: Fetch = _DEFAULTS,
    starts: Sequence[str] = (),
    cancel: threading.Event | None = None,
) -> Response:
    """A range or a folder opens at its first page, and a search at its first keyword.

    One of `starts` is requested with the recipe's method and body; any other address plainly.
    """
    with _browsing(address, fetch, starts) as (client, request):
        return client.visit(request, cancel)


def save_address(
    address: str | Request,
    path: Path,
    fetch: Fetch = _DEFAULTS,
    starts: Sequence[str] = (),
    cancel: threading.Event | None = None,
) -> None:
    """Save what `open_page` refused as not being a page."""
    from pagepluck.core.fetch.downloads import save_as

    with _browsing(address, fetch, starts) as (client, request):
        save_as(client, request, path, cancel)


def try_login(fetch: Fetch, starts: Sequence[str], cancel: threading.Event | None = None) -> None:
    """Sign in afresh with the recipe's login; pages opened afterwards are signed in. Raises if it fails."""
    with closing(Client(fetch, starts, Jar())) as client:
        assert client.session is not None
        client.session.begin(cancel)
    jar = browsing_jar(fetch.proxy)
    jar.load(client.jar.snapshot())
    jar.login = fetch.login


@contextmanager
def _browsing(
    address: str | Request, fetch: Fetch, starts: Sequence[str]
) -> Iterator[tuple[Client, Request]]:
    if isinstance(address, str):
        url = next(expand([address]), None) or to_url(address)
        is_start = not starts or address in starts or url == next(expand(starts), None)
        request = next(requests_for(fetch, url)) if is_start else Request(url)
        # A typed file may be read, but a typed site does not become one that the recipe's headers go to.
        starts = (*starts, address) if url.startswith("file:") or not starts else starts
    else:
        request = address
    with closing(Client(fetch, starts, browsing_jar(fetch.proxy))) as client:
        yield client, request
