"""Middleware that raises when an error, a check for robots or a login comes in place of the page."""

from collections import Counter
from collections.abc import Callable

from pagepluck.core.document import site_of
from pagepluck.core.errors import FetchError, SignedOut
from pagepluck.core.fetch.block_detection import (
    SIGN_IN,
    challenge_message,
    has_login_link,
    has_password_field,
    is_challenge,
    is_consent_redirect,
    is_login_redirect,
)
from pagepluck.core.fetch.errors import status_error
from pagepluck.core.fetch.middleware_interface import Handler, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.fetch.sign_out_detection import LostMarks, SignedInMarks
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

_FALSE_ALARMS, _RECHECK_EVERY = 3, 50


class DetectBlocking(Middleware):
    """Raises for an answer that is not the page.

    `has_session` says that the recipe brings the cookies of a session, which may have ended. `marks` is given
    where no login would renew it.
    """

    def __init__(
        self, send_raw: Callable[..., Response], marks: SignedInMarks | None, *, has_session: bool
    ) -> None:
        self._marks = marks
        self._losses: Counter[frozenset[bytes]] = Counter()
        self._send_raw = send_raw
        self._has_session = has_session
        self._last_good: Request | None = None

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        response = send(request, transfer)
        if response.status >= 300 or "challenge" not in transfer.accept:
            raise_for_response(response)
        if "login" in transfer.accept:
            return response
        if is_login_redirect(response):
            # One file may be for members only, and the run's pages tell whether the session is over.
            ended = transfer.read is None and self._session_ended(request, transfer)
            raise login_required_error(request, ended)
        if transfer.read is None and is_consent_redirect(response):
            text = tr(
                "{} leads to a page that asks for your consent or choice. Open it in Browse mode and answer "
                "it, then run again."
            )
            raise FetchError(text.format(request.url), block_kind="consent")
        if transfer.read is None and self._is_signed_out(response, transfer):
            raise login_required_error(request, ended=True)
        if request.method == "GET" and transfer.is_plain_page:
            self._last_good = request
        return response

    def _is_signed_out(self, response: Response, transfer: Transfer) -> bool:
        """Whether a page has lost the marks of being signed in, as has a page that had them."""
        if self._marks is None or (lost := self._marks.find_lost(response)) is None:
            return False
        if not transfer.is_plain_page or lost.earlier_request.method != "GET":
            return has_login_link(response)
        # Some kinds of page never have certain marks. They are not each worth a further request.
        self._losses[lost.marks] += 1
        if (count := self._losses[lost.marks]) > _FALSE_ALARMS and count % _RECHECK_EVERY:
            return has_login_link(response) and self._has_lost_too(lost, transfer)
        return self._has_lost_too(lost, transfer)

    def _has_lost_too(self, lost: LostMarks, transfer: Transfer) -> bool:
        assert self._marks is not None
        again = self._send_raw(lost.earlier_request, transfer.cancel)
        return self._marks.find_lost(again) is not None or is_login_redirect(again)

    def _session_ended(self, request: Request, transfer: Transfer) -> bool:
        """Whether an earlier page is now refused too. One page alone may be for members only."""
        good = self._last_good
        if good is None or site_of(good.url) != site_of(request.url):
            return self._has_session
        return is_login_redirect(self._send_raw(good, transfer.cancel))


def raise_for_response(response: Response) -> None:
    """Raise if a response is an HTTP error or a check for robots."""
    if is_challenge(response):
        error = FetchError(
            challenge_message(response.url), status=response.status, retry=response.status == 429
        )
        error.block_kind = "challenge"
    elif response.status >= 300:
        error = status_error(response)
        error.block_kind = (
            "login" if response.status in (401, 403) and has_password_field(response.data) else None
        )
    else:
        return
    error.response = response
    raise error


def login_required_error(request: Request, ended: bool) -> FetchError:
    """Return the error for a page that wants a login which the recipe cannot give."""
    if ended:
        return SignedOut(
            tr("The session with {} has ended. {} Then go on with the run.").format(
                site_of(request.url), SIGN_IN
            )
        )
    return FetchError(tr("{} leads to a login page. {}").format(request.url, SIGN_IN), block_kind="login")
