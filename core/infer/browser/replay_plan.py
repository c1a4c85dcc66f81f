"""Finds the simplest way for a run to get to the page that the user reached in Browse mode."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote_plus

from pagepluck.core.document import Page
from pagepluck.core.errors import PageError
from pagepluck.core.fetch import Rendered, Tab, keep_storage, lacks_content, own_renderer, read_as_it_is
from pagepluck.core.infer.browser.actions_to_steps import Recording
from pagepluck.core.inputs import OpenedPage, open_page
from pagepluck.core.recipe import Level, Recipe, Request, Step, first_url, with_start
from pagepluck.core.secrets import SECRET_PLACEHOLDER, redact_address


class ReplayPlan(NamedTuple):
    """A way for a run to reach a page, with the page that it gives."""

    opened: OpenedPage
    steps: tuple[Step, ...] = ()

    def applied_to(self, recipe: Recipe, depth: int) -> Recipe:
        """Return the recipe whose level at `depth` gets its pages this way."""
        request, rendered = self.opened.request, self.opened.captured is not None
        is_start = request.keyword or [first_url(start) for start in recipe.start[:1]] == [request.url]
        if not (depth or is_start or len(recipe.start) > 1):
            recipe = with_start(recipe, request.url).but(next=recipe.next)
        render = None if rendered == recipe.fetch.render else rendered
        return recipe.with_level(depth, render=render, steps=self.steps)


def plan_replays(tab: Tab, recording: Recording, recipe: Recipe) -> list[ReplayPlan]:
    """Return the simplest way to the page in `tab`, then the way by every step if the user may want it."""
    shown = read_as_it_is(tab)
    keep_storage(tab, recipe.fetch)
    by_steps = ReplayPlan(OpenedPage.in_browser(recording.start, shown), recording.steps)
    if (opened := _open_by_address(shown, recording, recipe)) is None:
        return [by_steps]
    acted_here = recording.last_url == shown.page.url and any(not step.optional for step in recording.steps)
    return [ReplayPlan(opened), *([by_steps] if recording.passwords or acted_here else [])]


def _open_by_address(rendered: Rendered, recording: Recording, recipe: Recipe) -> OpenedPage | None:
    """Open the page by its address alone, with no browser if possible. None if it needs the steps."""
    shown = rendered.page
    moved = shown.url != recording.start.url
    if any(value and value in unquote_plus(shown.url) for _, value in recording.passwords.values()):
        return None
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
        if page.kind != "html" or _have_same_content(page, shown):
            return OpenedPage(response.request, response, page)
    if not recording.steps:
        return OpenedPage.in_browser(request, rendered)
    if moved and shown.url != recording.last_url and not recording.passwords:
        with suppress(PageError), own_renderer(recipe.fetch, starts, recording.start) as renderer:
            if _have_same_content(renderer.sample(request, Level(), 1)[0].page, shown):
                return OpenedPage.in_browser(request, rendered)
    return None


def _have_same_content(one: Page, other: Page) -> bool:
    return not lacks_content(one, other) and not lacks_content(other, one)
