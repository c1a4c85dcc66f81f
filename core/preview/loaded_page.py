"""A fetched page with everything that the window needs to show it."""

from dataclasses import dataclass, replace

from pagepluck.core.document import Page, display_html, positions_of, shorten_lists
from pagepluck.core.extract import extract_value
from pagepluck.core.fetch import Response, XhrResponse, is_empty_shell, may_need_browser
from pagepluck.core.inputs import OpenedPage
from pagepluck.core.recipe import Request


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
    empty_shell: bool

    @classmethod
    def of(cls, opened: OpenedPage) -> "PageVisit":
        """Make a visit of an opened page. This is slow, so call it from a background task."""
        request, response, page, captured = opened
        page, rendered = shorten_lists(page), captured is not None
        positions_of(page)
        shown = display_html(page, lambda image: extract_value(page, image, "image"))
        scripted = not rendered and may_need_browser(page)
        shell = scripted and is_empty_shell(page)
        return cls(request, response, page, captured or (), rendered, shown, scripted, shell)

    def with_page(self, page: Page) -> "PageVisit":
        """Return the visit with a copy of its page that has more linked files. This is slow too."""
        if page is self.page:
            return self
        positions_of(page)
        return replace(self, page=page)
