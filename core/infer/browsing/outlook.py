"""One scroll or click past a page, to learn whether more rows come and what data brings them."""

import threading
from contextlib import suppress
from typing import NamedTuple

from pagepluck.core.documents.page import Page
from pagepluck.core.errors import PageError
from pagepluck.core.fetch.rendering import pages_in_browser
from pagepluck.core.fetch.rendering.batches import Rendered
from pagepluck.core.fetch.rendering.captured import Captured
from pagepluck.core.fetch.rendering.renderer import own_renderer
from pagepluck.core.model.levels import Level
from pagepluck.core.model.paging import Paging, ScrollPaging
from pagepluck.core.model.requests import Request
from pagepluck.core.recipe.recipe import Recipe


class Outlook(NamedTuple):
    page: Page
    responses: tuple[Captured, ...]
    paging: Paging | None = None
    """The click or scroll that brought more rows."""
    fetched: Page | None = None
    """The page before its scripts ran."""


def look_further(
    request: Request, shown: Rendered, recipe: Recipe, level: Level, cancel: threading.Event
) -> Outlook:
    """Steps may change something on the site, so they are repeated only to check paging that the user set."""
    outlook = Outlook(shown.page, shown.responses)
    acts = any(step.do not in ("scroll", "wait") for step in level.steps) or request.method != "GET"
    with own_renderer(recipe.fetch, recipe.start, request) as renderer:
        if pages_in_browser(level) or (level.rows and level.next is None and not acts):
            paging = level.next or ScrollPaging()
            batches = renderer.sample(request, level.but(next=paging), 2, cancel)
            responses = tuple(response for batch in batches for response in batch.responses)
            # Where a click replaces the rows, the first page is the one that the first answer built.
            grown = batches[-1].fresh is not None and 0 not in batches[-1].fresh
            outlook = Outlook(
                batches[-1 if grown else 0].page, responses, paging if len(batches) > 1 else None
            )
        if not acts:
            with suppress(PageError):
                return outlook._replace(
                    fetched=renderer.client.send(request, cancel).page(recipe.fetch.encoding)
                )
    return outlook
