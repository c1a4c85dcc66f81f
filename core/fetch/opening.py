"""Opening one page to look at, just as a run would get it."""

import threading
from collections.abc import Sequence
from contextlib import closing

from pagepluck.core.fetch.addresses import expand
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.cookies import browsing_jar
from pagepluck.core.fetch.response import Response
from pagepluck.core.model.requests import Fetch, Request


def open_page(
    address: str | Request,
    fetch: Fetch = Fetch(),
    starts: Sequence[str] = (),
    cancel: threading.Event | None = None,
) -> Response:
    if isinstance(address, str):
        starts = (*starts, address)
        address = Request(next(expand([address])))
    with closing(Client(fetch, starts, browsing_jar(fetch.proxy))) as client:
        return client.send(address, cancel)
