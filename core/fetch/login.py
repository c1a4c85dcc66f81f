"""Signing in through a site's form, and again when the session ends."""

import re
import threading
from collections import Counter

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import is_hidden, markup_text, tidy, visible_text
from pagepluck.core.documents.urls import site_of
from pagepluck.core.extract.boxes import boxes_of
from pagepluck.core.extract.forms import controls_of, default_button, form_of, kind_of, submit, typed_fields
from pagepluck.core.fetch.addresses.typed import to_url
from pagepluck.core.fetch.barriers import (
    SIGN_IN,
    challenge_message,
    has_password_field,
    is_challenge,
    is_empty_shell,
    sent_to_login,
)
from pagepluck.core.fetch.failures import FetchError, SignedOut, status_error
from pagepluck.core.fetch.response import Response
from pagepluck.core.fetch.wire.line import Line
from pagepluck.core.model.requests import Login, Request
from pagepluck.core.words import tr

_BY_HAND = tr("open the page in Browse mode and sign in there.")
_USER = re.compile(r"user|e-?mail", re.IGNORECASE)
_TRIES = 4
_FALSE_ALARMS = 2
"""How often a hint that the session has ended may prove wrong before it is ignored."""


class Session:
    """Thread-safe: when many requests find the session ended, one of them signs in for all."""

    def __init__(self, login: Login, line: Line) -> None:
        self._login = login
        self._line = line
        self._url = to_url(login.url)
        self._lock = threading.Lock()
        self.number = 0
        self._refusal: SignedOut | None = None
        self._false_alarms: Counter[str] = Counter()

    def begin(self, cancel: threading.Event | None) -> int:
        """The session's number, after signing in or waiting for the thread that is at it."""
        if self._line.identity.jar.login != self._login:
            self.renew(0, cancel)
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
                self._line.identity.jar.login = self._login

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
        return response.status == 401 or sent_to_login(response) or is_form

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

    def _sign_in(self, cancel: threading.Event | None) -> None:
        had_cookies = self._line.identity.jar.header(self._url) is not None
        first = self._answer(Request(self._url), cancel)
        page = first.page()
        if (password := _password_field(page)) is None:
            if had_cookies and self._has_words(first) and (first.redirects or not _is_scripted(page)):
                return
            raise SignedOut(
                tr("{} shows no login form; it may need JavaScript, so {}").format(self._url, _BY_HAND)
            )
        answer = self._answer(self._filled(page, password), cancel)
        if answer.status >= 400 or not self._worked(answer, password):
            raise SignedOut(
                tr(
                    "Signing in at {} did not work{}. Check the user name and password under Login. "
                    "If they are right, {}"
                ).format(self._url, _complaint(answer), _BY_HAND),
                status=answer.status if answer.status >= 400 else None,
            )

    def _answer(self, request: Request, cancel: threading.Event | None) -> Response:
        response = self._line.load(request, cancel, exempt=True)
        if is_challenge(response):
            raise SignedOut(challenge_message(self._url))
        if response.status >= 400 and (error := status_error(response)).retry:
            raise error
        if response.status >= 400 and request.method == "GET" and not has_password_field(response.data):
            raise SignedOut(tr("The login page cannot be opened. {}").format(status_error(response)))
        return response

    def _filled(self, page: Page, password: Element) -> Request:
        identity, login, form = self._line.identity, self._login, form_of(password)
        assert form is not None
        values: dict[str, str | None] = {
            pair.name: identity.fill(page.url, pair.value) for pair in login.fields
        }
        for box in boxes_of(page, form):
            if (words := values.get(box.name)) and (choice := box.choice_for(words)):
                values[box.name] = box.options[choice]
        if login.user and (user := _user_field(form, password)):
            values.setdefault(user, login.user)
        values.setdefault(password.get("name", ""), identity.secret(self._url, login.secret))
        request = submit(page, form, default_button(form), values)
        if request is None or request.method != "POST":
            raise SignedOut(
                tr("The login form at {} is sent by JavaScript, so {}").format(self._url, _BY_HAND)
            )
        if site_of(request.url) != site_of(self._url) or (
            self._url[:6] == "https:" and request.url[:5] == "http:"
        ):
            raise SignedOut(
                tr(
                    "The login form at {} would send the password to {}, where it does not belong, so it "
                    "was not sent. If you trust that address, {}"
                ).format(self._url, request.url, _BY_HAND)
            )
        return request

    def _worked(self, answer: Response, password: Element) -> bool:
        if self._login.success:
            return self._has_words(answer)
        again = _password_field(answer.page()) if has_password_field(answer.data) else None
        return (again is None or again.get("name") != password.get("name")) and bool(
            answer.redirects or not _complaint(answer)
        )

    def _has_words(self, response: Response) -> bool:
        words = self._login.success
        return not words or tidy(words).lower() in markup_text(response.page().source).lower()


def wall_error(request: Request, ended: bool) -> FetchError:
    """For a page that wants a login when the recipe has none."""
    if ended:
        return SignedOut(
            tr("The session with {} has ended. {} Then go on with the run.").format(
                site_of(request.url), SIGN_IN
            )
        )
    error = FetchError(tr("{} leads to a login page. {}").format(request.url, SIGN_IN))
    error.barrier = "login"
    return error


def other_fields(page: Page) -> list[str]:
    """The names of what a login form asks for besides the user name and the password."""
    if (password := _password_field(page)) is None or (form := form_of(password)) is None:
        return []
    return [box.name for box in boxes_of(page, form) if box.name != _user_field(form, password)]


def _password_field(page: Page) -> Element | None:
    """That of the login form. A form with two of them makes an account or changes a password."""
    for form in page.root.iter("form") if page.kind == "html" else ():
        found = [control for control in controls_of(form) if kind_of(control) == "password"]
        if len(found) == 1 and found[0].get("name") and found[0].get("autocomplete") != "new-password":
            return found[0]
    return None


def _user_field(form: Element, password: Element) -> str | None:
    controls, typed = controls_of(form), typed_fields(form)
    marked = [field for field in typed if field.get("autocomplete") == "username"]
    marked += [field for field in typed if _USER.search(field.get("name", "") + field.get("type", ""))]
    before = [field for field in controls[: controls.index(password)] if field in typed]
    return next((field.get("name") for field in (*marked, *reversed(before), *typed)), None)


def _is_scripted(page: Page) -> bool:
    return has_password_field(page.data) or is_empty_shell(page)


def _complaint(answer: Response) -> str:
    """The site's own words about a failed login, ready to go in a sentence."""
    if answer.data.lstrip()[:1] == b"<":
        marked = (
            "//body//*[contains(@class, 'error') or contains(@id, 'error') or contains(@class, 'danger')]"
        )
        texts = (tidy(visible_text(node)) for node in answer.page().xpath(marked) if not is_hidden(node))
        if text := next(filter(None, texts), None):
            words = text[:160].rstrip(".")
            return tr(': the site says "{}"').format(words)
    return tr(": the site answered {}").format(answer.status) if answer.status >= 400 else ""
