"""The kinds of paging rule, which say how to get to the next page.

Each kind says here how a run treats it. Its next request is made in `extract/paging_requests.py`.
"""

from typing import ClassVar

from pagepluck.core.i18n import QT_TR_NOOP
from pagepluck.core.recipe.frozen_struct import FrozenStruct


class PagingKind(FrozenStruct, frozen=True, tag_field="kind"):
    """The base of the paging rules."""

    in_browser: ClassVar[bool] = False
    """All the pages come from one visit in a browser, and there is no next request."""
    guesses: ClassVar[bool] = False
    """It names a next page whether or not the site has one, so a page that is missing may be the end."""
    label: ClassVar[str] = ""
    """A few words for the window's outline, to pass to `tr`."""


class LinkPaging(PagingKind, frozen=True, tag="link"):
    """Follow the matched link. A recipe holds it as a plain XPath."""

    label = QT_TR_NOOP("Follows the link")

    xpath: str


class CounterPaging(PagingKind, frozen=True, tag="counter"):
    """Count up a parameter of the address or of the request's body."""

    guesses = True
    label = QT_TR_NOOP("Counts up")

    parameter: str
    first: int = 1
    """The value that the first page has when its request leaves the parameter out."""
    step: int = 1


class FormPaging(PagingKind, frozen=True, tag="form"):
    """Submit the form of the matched button, or of an ASP.NET postback link."""

    label = QT_TR_NOOP("Presses a button")

    xpath: str


class CursorPaging(PagingKind, frozen=True, tag="cursor"):
    """Send the matched value back as a parameter."""

    label = QT_TR_NOOP("Follows the link")

    xpath: str
    parameter: str


class ClickPaging(PagingKind, frozen=True, tag="click"):
    """Click a scripted Next or "load more" button in a browser."""

    in_browser = True
    label = QT_TR_NOOP("Presses a button")

    xpath: str


class ScrollPaging(PagingKind, frozen=True, tag="scroll"):
    """Scroll down in a browser until no more rows come."""

    in_browser = True
    label = QT_TR_NOOP("Scrolls for more")


Paging = str | CounterPaging | FormPaging | CursorPaging | ClickPaging | ScrollPaging


def paging_kind(rule: Paging) -> PagingKind:
    """Return a recipe's rule as a `PagingKind`, which a plain XPath is not."""
    return LinkPaging(rule) if isinstance(rule, str) else rule
