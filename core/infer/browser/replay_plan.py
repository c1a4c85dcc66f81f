"""The simplest way for a run to get to the page that the user reached in Browse mode."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote_plus

from pagepluck.core.document import Page
from pagepluck.core.errors import PageError
from pagepluck.core.fetch import Response, lacks_content, own_renderer
from pagepluck.core.infer.browser.recording import Recording
from pagepluck.core.inputs import open_page
from pagepluck.core.recipe import Level, Recipe, Request, Step
from pagepluck.core.secrets import SECRET_PLACEHOLDER, redact_address


class ReplayPlan(NamedTuple):
    request: Request
    steps: tuple[Step, ...] = ()
    fetched: Response | None = None
    """The page as a plain request gets it, if that is as good as what the browser shows."""


def plan_replay(shown: Page, recording: Recording, recipe: Recipe) -> ReplayPlan:
    """Choose how a run reaches the shown page: by its address, by that in a browser, or by the recorded
    steps.
    """
    moved = shown.url != recording.start.url
    if any(value and value in unquote_plus(shown.url) for _, value in recording.passwords.values()):
        return ReplayPlan(recording.start, recording.steps)
    # A token in the address goes to the keyring, as one in a typed address does.
    request = Request(redact_address(shown.url)) if moved else recording.start
    starts = (
        *recipe.start,
        *([] if recording.start.referer else [recording.start.url]),
        *([request.url] if SECRET_PLACEHOLDER.search(request.url) else []),
    )
    with suppress(PageError):
        response = open_page(request, recipe.fetch, starts)
        page = response.page(recipe.fetch.encoding)
        if page.kind != "html" or _alike(page, shown):
            return ReplayPlan(response.request, fetched=response)
    if not recording.steps:
        return ReplayPlan(request)
    if moved and shown.url != recording.last_url and not recording.passwords:
        with suppress(PageError), own_renderer(recipe.fetch, starts, recording.start) as renderer:
            if _alike(renderer.sample(request, Level(), 1)[0].page, shown):
                return ReplayPlan(request)
    return ReplayPlan(recording.start, recording.steps)


def _alike(one: Page, other: Page) -> bool:
    return not lacks_content(one, other) and not lacks_content(other, one)
