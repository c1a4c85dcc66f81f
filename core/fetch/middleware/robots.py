"""What a site's robots.txt allows, read as RFC 9309 says."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from pagepluck.core.document import WEB, origin_of
from pagepluck.core.errors import FetchError, RequestCancelled, RequestNotSent, SecretError
from pagepluck.core.fetch.blocked_pages import leads_to_barrier
from pagepluck.core.fetch.errors import status_error
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.headers import PRODUCT
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

if TYPE_CHECKING:
    from protego import Protego

LONGEST_DELAY = 60.0
_SITES_REMEMBERED = 5000
_LARGEST = 512 * 1024
_OVERRIDE = tr('turn off "Obey robots.txt" under Speed and manners, or set robots = false under [fetch]')


class RobotsRules:
    """One site's rules for PagePluck."""

    def __init__(self, text: str = "") -> None:
        self._rules: Protego | None = None
        self.delay = 0.0
        """The seconds that the site wants between requests."""
        if text.strip():
            from protego import Protego

            self._rules = Protego.parse(text)
            rate = self._rules.request_rate(PRODUCT)
            asked = self._rules.crawl_delay(PRODUCT) or (rate and rate.seconds / max(rate.requests, 1)) or 0.0
            self.delay = min(asked, LONGEST_DELAY) if asked > 0 else 0.0

    def allows(self, url: str) -> bool:
        return self._rules is None or self._rules.can_fetch(url, PRODUCT)

    def refusal(self, url: str) -> str:
        return tr("The site's robots.txt asks programs not to fetch {}. If you have permission, {}.").format(
            url, _OVERRIDE
        )


def read_robots(client: Fetcher, url: str, cancel: threading.Event | None = None) -> RobotsRules:
    """The rules for this address's site. With no such file all is allowed; a passing fault is raised."""
    if not url.startswith(WEB):
        return RobotsRules()
    if (robots := client.robots.get(origin := origin_of(url))) is None:
        if len(client.robots) > _SITES_REMEMBERED:
            client.robots.clear()
        robots = client.robots[origin] = _load(client, f"{origin}/robots.txt", cancel)
    return robots


def obey_robots(client: Fetcher, url: str, cancel: threading.Event | None) -> None:
    """A `Permit`. A login or a check is often closed to robots, but the user must hear that it is there."""
    if not leads_to_barrier(url) and not (robots := read_robots(client, url, cancel)).allows(url):
        raise FetchError(robots.refusal(client.secrets.conceal(url)))


def _load(client: Fetcher, address: str, cancel: threading.Event | None) -> RobotsRules:
    try:
        with client.line.stream(Request(address), cancel, exempt=True) as stream:
            if stream.status >= 300:
                error = status_error(stream.response(Request(address)))
                next(stream.chunks, None)
                raise error
            data = b""
            while len(data) < _LARGEST and (chunk := next(stream.chunks, b"")):
                data += chunk
    except (RequestCancelled, SecretError, RequestNotSent):
        raise
    except FetchError as error:
        if not error.retry:
            return RobotsRules()
        error.args = (
            tr("The site's robots.txt cannot be read. {} To go on without it, {}.").format(error, _OVERRIDE),
        )
        raise
    return RobotsRules(data.decode("utf-8-sig", errors="replace"))
