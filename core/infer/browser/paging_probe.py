"""One scroll or click past a page, to learn whether more rows come and what data brings them."""

import threading
from contextlib import suppress
from typing import NamedTuple

from pagepluck.core.document import Page
from pagepluck.core.errors import PageError
from pagepluck.core.fetch import Rendered, XhrResponse, own_renderer
from pagepluck.core.recipe import Level, Paging, Recipe, Request, ScrollPaging, pages_in_browser


class PagingProbe(NamedTuple):
    page: Page
    responses: tuple[XhrResponse, ...]
    paging: Paging | None = None
    """The click or scroll that brought more rows."""
    fetched: Page | None = None
    """The page before its scripts ran."""


def probe_paging(
    request: Request, shown: Rendered, recipe: Recipe, level: Level, cancel: threading.Event
) -> PagingProbe:
    """Scroll or click once in a hidden browser, and note the rows and data that come.

    Steps may change something on the site, so they are repeated only to check paging that the user set.
    """
    probe = PagingProbe(shown.page, shown.responses)
    acts = any(step.do not in ("scroll", "wait") for step in level.steps) or request.method != "GET"
    with own_renderer(recipe.fetch, recipe.start, request) as renderer:
        if pages_in_browser(level) or (level.rows and level.next is None and not acts):
            paging = level.next or ScrollPaging()
            batches = renderer.sample(request, level.but(next=paging), 2, cancel)
            responses = tuple(response for batch in batches for response in batch.responses)
            # Where a click replaces the rows, the first page is the one that the first answer built.
            grown = batches[-1].fresh is not None and 0 not in batches[-1].fresh
            probe = PagingProbe(
                batches[-1 if grown else 0].page, responses, paging if len(batches) > 1 else None
            )
        if not acts:
            with suppress(PageError):
                return probe._replace(
                    fetched=renderer.client.send(request, cancel).page(recipe.fetch.encoding)
                )
    return probe
