"""Signing in through a site's form."""

import re
import threading
from collections.abc import Callable

from pagepluck.core.document import Element, Page, is_hidden, site_of, tidy, visible_text
from pagepluck.core.errors import PasswordRefused, SignedOut
from pagepluck.core.extract import (
    controls_of,
    default_button,
    fields_of_form,
    form_of,
    kind_of,
    submit,
    typed_fields,
)
from pagepluck.core.fetch.block_detection import (
    challenge_message,
    has_password_field,
    is_challenge,
    is_empty_shell,
)
from pagepluck.core.fetch.errors import status_error
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.fetch.middleware.login import LoginSession
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Login, Request, to_url
from pagepluck.core.secrets import RecipeSecrets

_BY_HAND = tr("open the page in Browse mode and sign in there.")
_USER = re.compile(r"user|e-?mail", re.IGNORECASE)


class FormSession(LoginSession):
    """Signs in by filling in the recipe's login form."""

    def __init__(
        self, login: Login, send_raw: Callable[..., Response], jar: CookieJar, secrets: RecipeSecrets
    ) -> None:
        super().__init__(to_url(login.url), login.success)
        self._login = login
        self._send_raw = send_raw
        self._jar = jar
        self._secrets = secrets

    def begin(self, cancel: threading.Event | None) -> int:
        """Sign in first, unless the cookies are from this login already."""
        if self._jar.login != self._login:
            self.renew(0, cancel)
        return super().begin(cancel)

    def _sign_in(self, cancel: threading.Event | None) -> None:
        had_cookies = self._jar.header(self.url) is not None
        first = self._send(Request(self.url), cancel)
        page = first.page()
        if (password := _password_field(page)) is not None:
            self._submit(page, password, cancel)
        elif not (
            had_cookies and self.shows_signed_in(first) and (first.redirects or not _is_scripted(page))
        ):
            raise SignedOut(
                tr("{} shows no login form; it may need JavaScript, so {}").format(self.url, _BY_HAND)
            )
        self._jar.login = self._login

    def _submit(self, page: Page, password: Element, cancel: threading.Event | None) -> None:
        answer = self._send(self._fill_form(page, password), cancel)
        if answer.status >= 400 or not self._succeeded(answer, password):
            raise PasswordRefused(
                tr(
                    "Signing in at {} did not work{}. Check the user name and password. If they are right, {}"
                ).format(self.url, _site_error_text(answer), _BY_HAND),
                status=answer.status if answer.status >= 400 else None,
            )

    def _send(self, request: Request, cancel: threading.Event | None) -> Response:
        response = self._send_raw(request, cancel)
        if is_challenge(response):
            raise SignedOut(challenge_message(self.url))
        if response.status >= 400 and (error := status_error(response)).retry:
            raise error
        if response.status >= 400 and request.method == "GET" and not has_password_field(response.data):
            raise SignedOut(tr("The login page cannot be opened. {}").format(status_error(response)))
        return response

    def _fill_form(self, page: Page, password: Element) -> Request:
        secrets, login, form = self._secrets, self._login, form_of(password)
        assert form is not None
        values: dict[str, str | None] = {
            pair.name: secrets.fill(page.url, pair.value) for pair in login.fields
        }
        for box in fields_of_form(page, form):
            if (words := values.get(box.name)) and (choice := box.choice_for(words)):
                values[box.name] = box.options[choice]
        if login.user and (user := _user_field(form, password)):
            values.setdefault(user, login.user)
        values.setdefault(password.get("name", ""), secrets.value(self.url, login.secret))
        request = submit(page, form, default_button(form), values)
        if request is None or request.method != "POST":
            raise SignedOut(
                tr("The login form at {} is sent by JavaScript, so {}").format(self.url, _BY_HAND)
            )
        is_downgrade = self.url.startswith("https:") and request.url.startswith("http:")
        if is_downgrade or site_of(request.url) != site_of(self.url):
            raise SignedOut(
                tr(
                    "The login form at {} would send the password to {}, where it does not belong, so it "
                    "was not sent. If you trust that address, {}"
                ).format(self.url, request.url, _BY_HAND)
            )
        return request

    def _succeeded(self, answer: Response, password: Element) -> bool:
        if self._login.success:
            return self.shows_signed_in(answer)
        again = _password_field(answer.page()) if has_password_field(answer.data) else None
        return (again is None or again.get("name") != password.get("name")) and bool(
            answer.redirects or not _site_error_text(answer)
        )


def extra_login_fields(page: Page) -> list[str]:
    """Return the names of a login form's fields other than the user name and the password."""
    if (password := _password_field(page)) is None or (form := form_of(password)) is None:
        return []
    return [box.name for box in fields_of_form(page, form) if box.name != _user_field(form, password)]


def _password_field(page: Page) -> Element | None:
    """Return the login form's password field. A form with two makes an account or changes a password."""
    for form in page.html_elements("form"):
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


def _site_error_text(answer: Response) -> str:
    """Return the site's own words about a failed login, ready to go in a sentence."""
    if answer.data.lstrip()[:1] == b"<":
        marked = (
            "//body//*[contains(@class, 'error') or contains(@id, 'error') or contains(@class, 'danger')]"
        )
        texts = (tidy(visible_text(node)) for node in answer.page().xpath(marked) if not is_hidden(node))
        if text := next(filter(None, texts), None):
            words = text[:160].rstrip(".")
            return tr(': the site says "{}"').format(words)
    return tr(": the site answered {}").format(answer.status) if answer.status >= 400 else ""
