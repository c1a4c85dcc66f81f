"""Seeing that a site's session has ended, and signing in again."""

import threading
from abc import ABC, abstractmethod
from collections import Counter

from pagepluck.core.document import markup_text, site_of, tidy
from pagepluck.core.errors import FetchError, SignedOut
from pagepluck.core.fetch.blocked_pages import SIGN_IN, has_password_field, is_login_redirect
from pagepluck.core.fetch.http.downloader import HttpDownloader
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

_TRIES = 4
_FALSE_ALARMS = 2
"""How often a hint that the session has ended may prove wrong before it is ignored."""


class LoginSession(ABC):
    """Thread-safe: when many requests find the session ended, one of them signs in for all.

    `url` is where one signs in, and `words` are any that pages show only after that.
    """

    def __init__(self, line: HttpDownloader, url: str, words: str | None = None) -> None:
        self.number = 0
        self._line = line
        self._url = url
        self._words = words
        self._lock = threading.Lock()
        self._refusal: SignedOut | None = None
        self._false_alarms: Counter[str] = Counter()

    @abstractmethod
    def _sign_in(self, cancel: threading.Event | None) -> None:
        """Raises `SignedOut` if the site refuses."""

    def begin(self, cancel: threading.Event | None) -> int:
        """The session's number, after waiting for any thread that is signing in."""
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

    def load(self, request: Request, cancel: threading.Event | None) -> Response:
        doubt = None
        for tries_left in reversed(range(_TRIES)):
            number = self.begin(cancel)
            response = self._line.load(request, cancel)
            if not self._turned_away(response):
                if (hint := self._hint(response)) is None:
                    return response
                if hint == doubt or not tries_left:
                    self._false_alarms[hint] += 1
                    return response
                doubt = hint if number == self.number else None
            if tries_left:
                self.renew(number, cancel)
        raise FetchError(
            tr("{} asks for a login even after signing in. Check that the account may see it.").format(
                request.url
            )
        )

    def _turned_away(self, response: Response) -> bool:
        at_login = bool(response.redirects) and response.url.partition("?")[0] == self._url.partition("?")[0]
        is_form = at_login and has_password_field(response.data) and response.redirects[0].url != self._url
        return response.status == 401 or is_login_redirect(response) or is_form

    def _hint(self, response: Response) -> str | None:
        """A weaker sign of being signed out, which signing in again puts to the test."""
        if response.request.once or site_of(response.url) != site_of(self._url):
            return None
        if response.status in (403, 419, 440):
            hint = "refused"
        elif response.status >= 400 or "html" not in (response.content_type or ""):
            return None
        elif has_password_field(response.data):
            hint = "form"
        elif self._false_alarms["words"] < _FALSE_ALARMS and not self._has_words(response):
            hint = "words"
        else:
            return None
        return hint if self._false_alarms[hint] < _FALSE_ALARMS else None

    def _has_words(self, response: Response) -> bool:
        return not self._words or tidy(self._words).lower() in markup_text(response.page().source).lower()


def login_required_error(request: Request, ended: bool) -> FetchError:
    """For a page that wants a login when the recipe has none."""
    if ended:
        return SignedOut(
            tr("The session with {} has ended. {} Then go on with the run.").format(
                site_of(request.url), SIGN_IN
            )
        )
    return FetchError(tr("{} leads to a login page. {}").format(request.url, SIGN_IN), barrier="login")
