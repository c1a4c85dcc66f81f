"""Why a request failed, in plain words, and whether trying again may help."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from pagepluck.core.errors import FetchError
from pagepluck.core.i18n import tr

if TYPE_CHECKING:
    from pagepluck.core.fetch.response import Response

_SIGN_IN = tr("It may need a login: set one under Login, or open the page in Browse mode and sign in.")
_GONE = tr("There is no page at that address. Check it for typing mistakes.")
_ADVICE = {
    400: tr("It did not understand the request. Check the address and the fields that are sent."),
    401: tr("It wants a user name and password, or did not accept those it got. Set them under Login."),
    403: _SIGN_IN,
    404: _GONE,
    405: tr("It does not take this method there. Check the method under Request."),
    407: tr("The proxy wants a user name and password. Set them with the proxy."),
    410: _GONE,
    429: tr("It is getting too many requests. Raise the delay between requests, and try again later."),
}
_TRANSIENT = frozenset((408, 425, 429))
_PERMANENT = frozenset((501, 505))


def status_error(response: Response) -> FetchError:
    status = response.status
    fault = tr("The fault is the site's. Try again later.") if status >= 500 else tr("Check the address.")
    answer = f"{status} {response.reason[:60]}".strip()
    return FetchError(
        tr("The site answered {} for {}. {}").format(answer, response.url, _ADVICE.get(status, fault)),
        status=status,
        retry=status in _TRANSIENT or (status >= 500 and status not in _PERMANENT),
        retry_after=_retry_after(response.headers),
    )


def _retry_after(headers: Mapping[str, str]) -> float | None:
    from email.utils import mktime_tz, parsedate_tz

    value = headers.get("Retry-After", "").strip()
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    try:
        moment = parsedate_tz(value)
        return max(0.0, mktime_tz(moment) - time.time()) if moment else None
    except (ValueError, OverflowError):
        return None
