"""What marks a site's first pages as signed in, so that a quiet sign-out is noticed."""

import re
from collections import Counter
from typing import NamedTuple
from urllib.parse import urlsplit

from pagepluck.core.document import site_of
from pagepluck.core.extract import SIGN_OUT_WORDS
from pagepluck.core.fetch.response import Response
from pagepluck.core.recipe import Fetch, Request

_PAGES_TO_LEARN = 3
_MOST_SITES = 20
# Not compiled here, as most runs have no login to lose.
_SIGN_OUT = (
    r"""(?:\b(?:href|action)\s*=\s*["']?[^"'<>\s]{0,200}?|>\s*)""" rf"([/=>_-]?(?:{SIGN_OUT_WORDS}))"
).encode()
_CONTENT = re.compile(rb"<(?:h1|main)\b", re.IGNORECASE)
_PLAIN_LINK = re.compile(rb"""<(?:a|form)\s[^>]*?\b((?:href|action)=["']?[^"'<>\s\d#]+["'\s>])""")
_MOST_LINKS = 12
_HEADER_BYTES = 60_000


class _Marks(NamedTuple):
    request: Request
    """Of a page that has them."""
    shown: frozenset[bytes] = frozenset()
    absent: bytes | None = None
    """The link to the login, if that page lacks it."""


class LostMarks(NamedTuple):
    """Which marks a page has lost, and the request of a page that had them."""

    marks: frozenset[bytes]
    earlier_request: Request


class SignedInMarks:
    """Learns what a site's pages show while signed in, and finds the pages that lack it.

    The surest is a link to sign out. Where the recipe signs in or brings a session, the links above a
    page's content serve in any language. Without those or any `credentials` there is no login to lose.
    """

    def __init__(self, fetch: Fetch, *, credentials: bool) -> None:
        self._login = fetch.login
        self._is_member = bool(fetch.login or fetch.cookies)
        self._credentials = credentials or self._is_member
        self._marks: dict[str, _Marks] = {}
        self._pages: Counter[str] = Counter()

    @property
    def is_watching(self) -> bool:
        """Whether there are marks, or may be once the first pages have come."""
        return self._credentials and bool(self._marks or self._pages.total() < _PAGES_TO_LEARN)

    def find_lost(self, response: Response) -> LostMarks | None:
        """Return what a page lacks of its site's marks, or None if it lacks nothing."""
        if not self._credentials or response.status != 200:
            return None
        site, data = site_of(response.url), response.data
        is_page = "html" in (response.content_type or "")
        if (marks := self._marks.get(site)) is None:
            if self._pages[site] < _PAGES_TO_LEARN and len(self._pages) < _MOST_SITES:
                self._pages[site] += 1
                if is_page and (marks := self._learn(response)):
                    self._marks[site] = marks
            return None
        lost = {mark for mark in marks.shown if mark not in data}
        lost |= {marks.absent} if marks.absent and marks.absent in data else set()
        return LostMarks(frozenset(lost), marks.request) if is_page and lost else None

    def _learn(self, response: Response) -> _Marks | None:
        data, login = response.data, self._login
        path = urlsplit(login.url).path.encode() if login else b""
        absent = path if len(path) > 3 and path not in data else None
        if found := re.search(_SIGN_OUT, data, re.IGNORECASE):
            shown = [found[1]]
        elif login and len(user := login.user.encode()) > 2 and user in data:
            shown = [user]
        elif self._is_member and not absent:
            content = _CONTENT.search(data)
            links = _PLAIN_LINK.findall(
                data, 0, min(content.start() if content else len(data), _HEADER_BYTES)
            )
            # An account's links stand at one end of a header.
            shown = links[: _MOST_LINKS // 2] + links[-_MOST_LINKS // 2 :]
        else:
            shown = []
        return _Marks(response.request, frozenset(shown), absent) if shown or absent else None
