"""Middleware that obeys robots.txt, read as RFC 9309 says."""

from __future__ import annotations

import re
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from pagepluck.core.document import WEB, origin_of
from pagepluck.core.errors import FetchError, RequestCancelled, RequestNotSent, SecretError
from pagepluck.core.fetch.block_detection import is_login_or_challenge_url
from pagepluck.core.fetch.errors import status_error
from pagepluck.core.fetch.http.headers import PRODUCT
from pagepluck.core.fetch.middleware_interface import Handler, Hop, Middleware, Transfer
from pagepluck.core.fetch.response import Response, ResponseStream
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request
from pagepluck.core.secrets import RecipeSecrets

if TYPE_CHECKING:
    from protego import Protego

LONGEST_DELAY = 60.0
_SITES_REMEMBERED = 5000
_LARGEST = 512 * 1024
_AGENT_LINE = re.compile(r"(?im)((?:^|(?<=\r))[ \t]*user[- ]?agent[ \t]*:?[ \t]*)([^\r\n#]+)")
_OVERRIDE = tr('turn off "Obey robots.txt" under Speed and manners, or set robots = false under [fetch]')


class RobotsRules:
    """One site's rules for PagePluck."""

    def __init__(self, text: str = "") -> None:
        self._rules: Protego | None = None
        self.delay = 0.0
        """The seconds that the site wants between requests."""
        if text.strip():
            from protego import Protego

            self._rules = Protego.parse(_AGENT_LINE.sub(_whole_token, text))
            rate = self._rules.request_rate(PRODUCT)
            asked = self._rules.crawl_delay(PRODUCT) or (rate and rate.seconds / max(rate.requests, 1)) or 0.0
            self.delay = min(asked, LONGEST_DELAY) if asked > 0 else 0.0

    def allows(self, url: str) -> bool:
        return self._rules is None or self._rules.can_fetch(url, PRODUCT)

    def refusal(self, url: str) -> str:
        return tr("The site's robots.txt asks programs not to fetch {}. If you have permission, {}.").format(
            url, _OVERRIDE
        )


class Robots(Middleware):
    """Refuses the requests and redirects that robots.txt forbids. Each site's file is read once."""

    def __init__(self, send_raw: Callable[..., Response], secrets: RecipeSecrets) -> None:
        self._send_raw = send_raw
        self._secrets = secrets
        self._by_origin: dict[str, RobotsRules] = {}

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        if not transfer.robots_checked:
            self._check(request.url, transfer.cancel)
        return send(request, transfer)

    def check_redirect(self, hop: Hop, transfer: Transfer) -> None:
        self._check(hop.target, transfer.cancel)

    def rules_for(self, url: str, cancel: threading.Event | None = None) -> RobotsRules:
        """Return the rules of this address's site. No such file allows all; a transient fault is raised."""
        if not url.startswith(WEB):
            return RobotsRules()
        if (rules := self._by_origin.get(origin := origin_of(url))) is None:
            if len(self._by_origin) > _SITES_REMEMBERED:
                self._by_origin.clear()
            rules = self._by_origin[origin] = self._load(f"{origin}/robots.txt", cancel)
        return rules

    def _check(self, url: str, cancel: threading.Event | None) -> None:
        # A login or a check is often closed to robots, but the user must hear that it is there.
        if not is_login_or_challenge_url(url) and not (rules := self.rules_for(url, cancel)).allows(url):
            raise FetchError(rules.refusal(self._secrets.redact(url)))

    def _load(self, address: str, cancel: threading.Event | None) -> RobotsRules:
        try:
            response = self._send_raw(Request(address), cancel, read=_read_start)
            if response.status >= 300:
                raise status_error(response)
        except (RequestCancelled, SecretError, RequestNotSent):
            raise
        except FetchError as error:
            if not error.retry:
                return RobotsRules()
            text = tr("The site's robots.txt cannot be read. {} To go on without it, {}.")
            error.args = (text.format(error, _OVERRIDE),)
            raise
        return RobotsRules(response.data.decode("utf-8-sig", errors="replace"))


def _whole_token(line: re.Match[str]) -> str:
    """Rewrite a User-agent line, as protego would match a part of our name, and not one with a version."""
    names = {token.lower() for token in re.findall(r"(?:^|,)\s*(\*|[A-Za-z_-]+)", line[2])}
    return line[1] + (PRODUCT if PRODUCT.lower() in names else "*" if "*" in names else "another")


def _read_start(stream: ResponseStream) -> bytes:
    data = b""
    while len(data) < _LARGEST and (chunk := next(stream.chunks, b"")):
        data += chunk
        if stream.status >= 300:
            break
    return data
