"""What marks a site's first pages as signed in, so that a quiet sign-out is noticed."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from pagepluck.core.document import site_of
from pagepluck.core.fetch.response import Response
from pagepluck.core.recipe import Login, Request

_PAGES_TO_LEARN = 3
_MOST_SITES = 20
# Not compiled here, as most runs have no login to lose.
_SIGN_OUT = (
    r"""(?:\b(?:href|action)\s*=\s*["']?[^"'<>\s]{0,200}?|>\s*)"""
    r"([/=>_-]?(?:(?:log|sign)[-_ ]?(?:out|off)|abmelden|ausloggen|uitloggen|afmelden|wyloguj|odhl"
    r"|logg?a?[-_ ]u[dt]|d(?:e|é)connexion|cerrar[-_ ]sesi|disconnetti|kijelentkez|kirjaudu[-_ ]ulos"
    r"|(?:в|В)ыйти|退出|登出|ログアウト|로그아웃))"
).encode()


class _Marks(NamedTuple):
    mark: bytes
    is_shown: bool
    """True for a way to sign out or the user's name. False for the link to the login, which pages lacked."""
    request: Request


class SignedInMarks:
    """Learns each site's marks from its first pages. With no `credentials` there is no login to lose."""

    def __init__(self, login: Login | None, *, credentials: bool) -> None:
        self._login = login
        self._credentials = credentials
        self._marks: dict[str, _Marks] = {}
        self._pages: dict[str, int] = {}

    @property
    def is_watching(self) -> bool:
        """Whether there are marks, or may be once the first pages have come."""
        return self._credentials and bool(self._marks or sum(self._pages.values()) < _PAGES_TO_LEARN)

    def witness(self, response: Response) -> Request | None:
        """Return the request of a page that had the marks which this one has lost. None if it has not."""
        if not self._credentials or response.status != 200:
            return None
        site, data = site_of(response.url), response.data
        is_page = "html" in (response.content_type or "")
        if (marks := self._marks.get(site)) is None:
            if self._pages.get(site, 0) < _PAGES_TO_LEARN and len(self._pages) < _MOST_SITES:
                self._pages[site] = self._pages.get(site, 0) + 1
                if is_page and (marks := self._find_marks(response)):
                    self._marks[site] = marks
            return None
        has_lost = (marks.mark in data) != marks.is_shown
        return marks.request if is_page and has_lost else None

    def _find_marks(self, response: Response) -> _Marks | None:
        data, login = response.data, self._login
        if found := re.search(_SIGN_OUT, data, re.IGNORECASE):
            return _Marks(found[1], True, response.request)
        if login is None:
            return None
        if len(path := urlsplit(login.url).path.encode()) > 3 and path not in data:
            return _Marks(path, False, response.request)
        user = login.user.encode()
        return _Marks(user, True, response.request) if len(user) > 2 and user in data else None
