"""The fetcher for pages that the user looks at. It shares the cookies of all such pages."""

from collections.abc import Sequence
from contextlib import closing

from pagepluck.core.document import site_of
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import browsing_jar
from pagepluck.core.recipe import Fetch, Request, first_url
from pagepluck.core.secrets import SECRET_PLACEHOLDER


def preview_fetcher_for(fetch: Fetch, starts: Sequence[str], request: Request) -> closing[Fetcher]:
    """Return a fetcher for this request. It may read a file that the user opened."""
    source = request.referer or request.url
    if source.startswith("file:") or not starts:
        starts = (*starts, source)
    elif not request.referer and SECRET_PLACEHOLDER.search(source) and source not in starts:
        # Placeholders are filled in only in starts, so a typed address with a key in it has to be one.
        if all(site_of(first_url(start)) != site_of(source) for start in starts):
            fetch = fetch.for_another_site()
        starts = (*starts, source)
    return closing(Fetcher(fetch, starts, browsing_jar(fetch.proxy)))
