"""Middleware that notices when a site's session has ended, and signs in again."""

import threading
from abc import ABC, abstractmethod
from collections import Counter

from pagepluck.core.document import markup_text, site_of, tidy
from pagepluck.core.errors import FetchError, SignedOut
from pagepluck.core.fetch.block_detection import has_login_link, has_password_field, is_login_redirect
from pagepluck.core.fetch.middleware_interface import Handler, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.fetch.sign_out_detection import SignedInMarks
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

_TRIES = 4
_COSTLY_TRIES = 2
"""For a download or a rendered page."""
_MOST_HINTS = 4
_FALSE_ALARMS = 2
"""How often a hint that the session has ended may prove wrong before it is ignored."""


class LoginSession(ABC):
    """Signs in to a site. When many threads find the session ended, one of them signs in for all.

    `url` is where one signs in, and `words` are any that pages show only after that.
    """

    def __init__(self, url: str, words: str | None = None) -> None:
        self.number = 0
        self.url = url
        self._words = words
        self._lock = threading.Lock()
        self._refusal: SignedOut | None = None

    @abstractmethod
    def _sign_in(self, cancel: threading.Event | None) -> None:
        """Sign in, or raise `SignedOut` if the site refuses."""

    def begin(self, cancel: threading.Event | None) -> int:
        """Return the session's number, after waiting for any thread that is signing in."""
        with self._lock:
            return self.number

    def renew(self, ended: int, cancel: threading.Event | None) -> None:
        """Sign in, unless another thread has done so since session number `ended`."""
        with self._lock:
            # A refused password is not tried again: that could lock the account.
            if self._refusal:
                raise SignedOut(str(self._refusal))
            if self.number == ended:
                try:
                    self._sign_in(cancel)
                except SignedOut as refusal:
                    self._refusal = refusal
                    raise
                self.number += 1

    def shows_signed_in(self, response: Response) -> bool:
        """Whether a page has the words that are shown after signing in, if the recipe names any."""
        return not self._words or tidy(self._words).lower() in markup_text(response.page().source).lower()


class EnsureSignedIn(Middleware):
    """Signs in before a request, and signs in again and resends it if the response shows a lost session."""

    def __init__(self, session: LoginSession, marks: SignedInMarks) -> None:
        self._marks = marks
        self._session = session
        self._url = session.url
        self._false_alarms: Counter[str] = Counter()

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        session, doubt = self._session, None
        for tries_left in reversed(range(_TRIES if transfer.is_plain_page else _COSTLY_TRIES)):
            number = session.begin(transfer.cancel)
            response = send(request, transfer)
            if not self._asks_for_login(response):
                if transfer.read or (hint := self._sign_out_hint(response, transfer)) is None:
                    return response
                if hint == doubt or not tries_left:
                    self._false_alarms[hint] += 1
                    return response
                doubt = hint if number == session.number else None
            if transfer.downloader:
                # Signing in may itself need a browser's tab.
                transfer.downloader.discard()
            if tries_left:
                session.renew(number, transfer.cancel)
        raise FetchError(
            tr("{} asks for a login even after signing in. Check that the account may see it.").format(
                request.url
            ),
            block_kind=None if transfer.is_plain_page else "login",
        )

    def _asks_for_login(self, response: Response) -> bool:
        at_login = bool(response.redirects) and response.url.partition("?")[0] == self._url.partition("?")[0]
        is_form = at_login and has_password_field(response.data) and response.redirects[0].url != self._url
        return response.status == 401 or is_login_redirect(response) or is_form

    def _sign_out_hint(self, response: Response, transfer: Transfer) -> str | None:
        """Return a weaker sign of being signed out, which signing in again puts to the test."""
        if response.request.once or site_of(response.url) != site_of(self._url):
            return None
        if lost := self._marks.find_lost(response):
            # A kind of page that never has some marks uses up only the false alarms for those.
            hint = f"marks {sorted(lost.marks)} {has_login_link(response)}"
            hint = hint if len(self._false_alarms) < _MOST_HINTS or hint in self._false_alarms else "marks"
        elif not transfer.is_plain_page:
            return None
        elif response.status in (403, 419, 440):
            hint = "refused"
        elif response.status >= 400 or "html" not in (response.content_type or ""):
            return None
        elif has_password_field(response.data):
            hint = "form"
        elif self._false_alarms["words"] < _FALSE_ALARMS and not self._session.shows_signed_in(response):
            hint = "words"
        else:
            return None
        return hint if self._false_alarms[hint] < _FALSE_ALARMS else None
