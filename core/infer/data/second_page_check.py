"""Checks that the data behind a page can be fetched without a browser, and that its paging works."""

import threading
from contextlib import closing

from pagepluck.core.errors import PageError, RequestCancelled
from pagepluck.core.extract import extract_rows, next_request
from pagepluck.core.fetch import Fetcher
from pagepluck.core.infer.data.api_discovery import DataOffer
from pagepluck.core.infer.data.page_counters import stated_count
from pagepluck.core.infer.data.thresholds import Matching
from pagepluck.core.recipe import Pair


def verify_offer(offer: DataOffer, cancel: threading.Event | None = None) -> DataOffer | None:
    """Fetch the offer's first two pages as a run would. None unless both give rows, the second new ones.

    Where the site answers as well without the script's tokens, which expire, they are left out.
    """
    draft = offer.request
    if draft is None:
        return offer
    plain = draft.but(headers=tuple(entry for entry in draft.headers if not entry.secret))
    for each in dict.fromkeys((plain, draft)):
        try:
            if _gives_two_pages(offer._replace(request=each), cancel):
                return offer._replace(request=each)
        except RequestCancelled:
            raise
        except PageError:
            continue
    return None


def _gives_two_pages(offer: DataOffer, cancel: threading.Event | None) -> bool:
    assert offer.request and offer.first_request
    recipe, request = offer.recipe, offer.first_request
    fetch = recipe.fetch.but(headers=tuple(Pair(entry.name, entry.value) for entry in offer.request.headers))
    with closing(Fetcher(fetch, (request.url,), obey_robots=fetch.robots)) as fetcher:
        page = fetcher.send(request, cancel).page()
        rows = [row for row in extract_rows(page, recipe) if any(row)]
        total = stated_count(page, recipe.rows)
        if not rows:
            return False
        if recipe.next is None or (following := next_request(page, recipe.next, request)) is None:
            return total is None and not offer.has_more
        later = [row for row in extract_rows(fetcher.send(following, cancel).page(), recipe) if any(row)]
    if not later:
        return total is None and not offer.has_more
    return len(set(later) - set(rows)) > len(set(later)) * Matching.NEW_ROW_SHARE
