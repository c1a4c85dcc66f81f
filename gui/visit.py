"""A page as the window holds it."""

from dataclasses import dataclass

from pagepluck.core.documents.mirror import mirror_html
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.positions import positions_of
from pagepluck.core.extract.takes.take import take
from pagepluck.core.fetch.barriers import is_empty_shell
from pagepluck.core.fetch.opening import Opened
from pagepluck.core.fetch.rendering.captured import Captured
from pagepluck.core.fetch.rendering.need import may_need_browser
from pagepluck.core.fetch.response import Response
from pagepluck.core.model.requests import Request


@dataclass(frozen=True, eq=False)
class Visit:
    request: Request
    response: Response
    page: Page
    captured: tuple[Captured, ...]
    """The answers that the page's scripts got in a browser."""
    rendered: bool
    mirror: str
    scripted: bool
    """A browser might show more of it."""
    empty_shell: bool

    @classmethod
    def of(cls, opened: Opened) -> "Visit":
        """This does the slow work for every panel, so call it from a job."""
        request, response, page, captured = opened
        rendered = captured is not None
        positions_of(page)
        mirror = mirror_html(page, lambda image: take(page, image, "image"))
        scripted = not rendered and may_need_browser(page)
        shell = scripted and is_empty_shell(page)
        return cls(request, response, page, captured or (), rendered, mirror, scripted, shell)
