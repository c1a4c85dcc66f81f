"""The client for pages that the user looks at. It shares the cookies of all such pages."""

from collections.abc import Sequence
from contextlib import closing

from pagepluck.core.documents.urls import site_of
from pagepluck.core.fetch.addresses.packs import sampled
from pagepluck.core.fetch.addresses.typed import first_url
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.secrets.vault import MARK
from pagepluck.core.fetch.wire.cookies import browsing_jar
from pagepluck.core.model.requests import Fetch, Request


def own_client(fetch: Fetch, starts: Sequence[str], request: Request) -> closing[Client]:
    """A file that the user opened may be read, but another site does not get the recipe's headers."""
    source = request.referer or request.url
    if source.startswith("file:") or not starts:
        starts = (*starts, source)
    elif not request.referer and MARK.search(source) and source not in starts:
        # Marks are filled in only in starts, so a typed address with a key in it has to be one.
        if all(site_of(first_url(start)) != site_of(source) for start in sampled(starts)):
            fetch = fetch.for_another_site()
        starts = (*starts, source)
    return closing(Client(fetch, starts, browsing_jar(fetch.proxy)))
