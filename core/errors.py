"""Failures that a user can act on. Each message names the cause, then the way out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from pagepluck.core.fetch import Response

BlockKind = Literal["challenge", "login", "consent", "wrong page"]


class PluckError(Exception):
    """The base of every failure that is shown to the user as it is, with no traceback."""


class RecipeError(PluckError):
    """A recipe cannot be read or does not make sense."""


class SelectorError(RecipeError):
    """An XPath, CSS selector or regex is broken, or takes too long."""


class PageError(PluckError):
    """A page cannot be fetched or read."""


class FetchError(PageError):
    """A request failed. `retry` says whether trying again may help."""

    block_kind: BlockKind | None = None
    """What the site put in the page's place, if a person could get past it."""

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        retry: bool = False,
        retry_after: float | None = None,
        block_kind: BlockKind | None = None,
    ) -> None:
        super().__init__(message)
        self.block_kind = block_kind or self.block_kind
        self.status = status
        self.retry = retry
        self.retry_after = retry_after
        self.response: Response | None = None
        """What the site answered, if it did."""


class AddressError(FetchError):
    """Something that was given as an address, or as a list of them, is not one."""


class RequestNotSent(FetchError):
    """No connection was made, so the site has not seen the request."""


class RequestCancelled(FetchError):
    """The request was stopped on purpose."""


class SecretError(FetchError):
    """A password, cookie or token is missing, or may not go where a request is going."""


class MissingSecret(SecretError):
    """The secret `name` is not stored for `site`."""

    site = ""
    name = ""


class SignedOut(FetchError):
    """Signing in failed or the session has ended. Further pages of the site will fail too."""

    block_kind = "login"


class PasswordRefused(SignedOut):
    """The login form was sent, and did not sign the user in."""


class NotAPage(FetchError):
    """The address gives an image, a PDF, a video or another file, which can be downloaded instead."""


class LearnError(PluckError):
    """No rule satisfies the clicks."""


class OutputError(PluckError):
    """The rows cannot be saved where they were meant to go."""


@contextmanager
def translate_os_errors(kind: type[PluckError], text: str, place: Path | str) -> Iterator[None]:
    """Raise an `OSError` as `kind`. `text` has a gap for the place, then one for the system's words."""
    try:
        yield
    except OSError as error:
        raise kind(text.format(place, error.strerror)) from error
