"""The messages between PagePluck and the browser's process, each one line of JSON."""

from typing import Literal

from msgspec import Struct

from pagepluck.core.fetch.http.set_cookie import Cookie
from pagepluck.core.recipe import Request

LoadFault = Literal["crashed", "file", "empty", "redirects", "certificate", "network", "status", "offsite"]


class BrowserSetup(Struct):
    """The browser's settings, sent as the first line."""

    user_agent: str | None
    proxy: str | None


class ScopedHeaders(Struct, frozen=True):
    """The recipe's headers, and the origins that may have them."""

    values: dict[str, str] = {}
    origins: frozenset[str] = frozenset()
    page_only: frozenset[str] = frozenset()
    """Names of those that hold a secret. The redirects of a page's own requests cannot be kept in check."""


class Load(Struct, tag=True):
    """Load a request in a tab."""

    request: Request
    headers: ScopedHeaders = ScopedHeaders()
    cookies: list[Cookie] = []
    storage: dict[str, str] = {}
    """For the local storage of the request's origin."""
    confined_to: str | None = None
    """An address whose site the page may not leave, by a redirect, a refresh or a script."""


class Call(Struct, tag=True):
    """Run a function of page.js in every frame."""

    script: str


class Leave(Struct, tag=True):
    """Stop the page. A tab that is not kept is thrown away, with its process."""

    keep: bool


class BrowserCommand(Struct):
    number: int
    tab: int
    task: Load | Call | Leave


class LoadFailure(Struct):
    """Why a tab has no page."""

    fault: LoadFault
    url: str = ""
    detail: str = ""
    status: int = 0
    headers: dict[str, str] = {}


class BrowserReply(Struct):
    number: int
    answers: list[str] = []
    """JSON from each frame, the top one first. Empty while a page is on its way."""
    cookies: list[Cookie] = []
    """Those that have changed since the last reply."""
    failure: LoadFailure | None = None
