"""The simplest way for a run to get to the page that the user reached in Browse mode."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote_plus

from pagepluck.core.documents.page import Page
from pagepluck.core.errors import PageError
from pagepluck.core.fetch.drafts.keeping import keep_address
from pagepluck.core.fetch.opening import open_page
from pagepluck.core.fetch.rendering.need import lacks
from pagepluck.core.fetch.rendering.renderer import own_renderer
from pagepluck.core.fetch.response import Response
from pagepluck.core.fetch.secrets.vault import MARK
from pagepluck.core.infer.browsing.recording import Recording
from pagepluck.core.model.levels import Level
from pagepluck.core.model.requests import Request
from pagepluck.core.model.steps import Step
from pagepluck.core.recipe.recipe import Recipe


class Arrival(NamedTuple):
    request: Request
    steps: tuple[Step, ...] = ()
    fetched: Response | None = None
    """The page as a plain request gets it, if that is as good as what the browser shows."""


def plan_arrival(shown: Page, recording: Recording, recipe: Recipe) -> Arrival:
    """By its address alone, else by its address in a browser, else by the recorded steps."""
    moved = shown.url != recording.start.url
    if any(value and value in unquote_plus(shown.url) for _, value in recording.passwords.values()):
        return Arrival(recording.start, recording.steps)
    # A token in the address goes to the keyring, as one in a typed address does.
    request = Request(keep_address(shown.url)) if moved else recording.start
    starts = (
        *recipe.start,
        *([] if recording.start.referer else [recording.start.url]),
        *([request.url] if MARK.search(request.url) else []),
    )
    with suppress(PageError):
        response = open_page(request, recipe.fetch, starts)
        page = response.page(recipe.fetch.encoding)
        if page.kind != "html" or _alike(page, shown):
            return Arrival(response.request, fetched=response)
    if not recording.steps:
        return Arrival(request)
    if moved and shown.url != recording.last_url and not recording.passwords:
        with suppress(PageError), own_renderer(recipe.fetch, starts, recording.start) as renderer:
            if _alike(renderer.sample(request, Level(), 1)[0].page, shown):
                return Arrival(request)
    return Arrival(recording.start, recording.steps)


def _alike(one: Page, other: Page) -> bool:
    return not lacks(one, other) and not lacks(other, one)
