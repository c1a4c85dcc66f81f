"""A fetched page with everything that the window needs to show it."""

import threading
from dataclasses import dataclass, replace

from pagepluck.core.document import Page, display_html, positions_of, shorten_lists
from pagepluck.core.extract import extract_value
from pagepluck.core.fetch import Response, XhrResponse, may_need_browser, own_renderer
from pagepluck.core.infer import render_unless_complete
from pagepluck.core.inputs import OpenedPage
from pagepluck.core.recipe import Recipe, Request


@dataclass(frozen=True, eq=False)
class PageVisit:
    """A page with its request, its response and the copy of it that the page view shows."""

    request: Request
    response: Response
    page: Page
    captured: tuple[XhrResponse, ...]
    """The answers that the page's scripts got in a browser."""
    rendered: bool
    display_copy: str
    """The HTML that the page view shows."""
    scripted: bool
    """A browser might show more of it."""

    @classmethod
    def of(cls, opened: OpenedPage) -> "PageVisit":
        """Make a visit of an opened page. This is slow, so call it from a background task."""
        request, response, page, captured = opened
        page, rendered = shorten_lists(page), captured is not None
        positions_of(page)
        shown = display_html(page, lambda image: extract_value(page, image, "image"))
        scripted = not rendered and may_need_browser(page)
        return cls(request, response, page, captured or (), rendered, shown, scripted)

    def with_page(self, page: Page) -> "PageVisit":
        """Return the visit with a copy of its page that has more linked files. This is slow too."""
        if page is self.page:
            return self
        positions_of(page)
        return replace(self, page=page)


def render_if_fuller(visit: PageVisit, recipe: Recipe, cancel: threading.Event) -> PageVisit | None:
    """Open a fetched page in a hidden browser. Return that visit only if it shows more."""
    with own_renderer(recipe.fetch, recipe.start, visit.request) as renderer:
        rendered = render_unless_complete(renderer, visit.page, visit.request, cancel)
    return rendered and PageVisit.of(OpenedPage.in_browser(visit.request, rendered))
