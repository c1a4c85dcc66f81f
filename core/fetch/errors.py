"""Statuses and network faults as errors in plain words, which say whether trying again may help."""

from __future__ import annotations

import time
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from pagepluck.core.document import origin_of
from pagepluck.core.errors import FetchError, RequestCancelled, RequestNotSent
from pagepluck.core.fetch.block_detection import SIGN_IN, has_password_field
from pagepluck.core.i18n import tr

if TYPE_CHECKING:
    from pagepluck.core.fetch.http.timeout import Deadline
    from pagepluck.core.fetch.response import Response

_GONE = tr("There is no page at that address. If you typed it, check it for mistakes.")
_ADVICE = {
    400: tr("It did not understand the request. Check the address and the fields that are sent."),
    401: tr("It wants a user name and password, or did not accept those it got. Set them under Login."),
    403: tr(
        "It refuses the request, and does not say why. Some sites answer only a browser: to use PagePluck's "
        "own, turn on Run JavaScript, or add --render to the command. If the page is for members, set a "
        "login, or sign in in Browse mode."
    ),
    404: _GONE,
    405: tr("It does not take this method there. Check the method under Request."),
    407: tr("The proxy wants a user name and password. Set them with the proxy."),
    410: _GONE,
    429: tr("It is getting too many requests. Raise the delay between requests, and try again later."),
}
_TRANSIENT = frozenset((408, 425, 429))
_PERMANENT = frozenset((501, 505))


def status_error(response: Response, *, in_browser: bool = False) -> FetchError:
    """Return the error for an HTTP status, with advice that suits it."""
    status = response.status
    fault = tr("The fault is the site's. Try again later.") if status >= 500 else tr("Check the address.")
    advice = _ADVICE.get(status, fault)
    if status == 403 and has_password_field(response.data):
        advice = tr("It shows a login form. {}").format(SIGN_IN)
    elif status == 403 and in_browser:
        advice = tr("It refuses PagePluck's browser too. If the page is for members, sign in in Browse mode.")
    answer = f"{status} {response.reason[:60]}".strip()
    return FetchError(
        tr("The site answered {} for {}. {}").format(answer, response.url, advice),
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


def network_error(error: BaseException, url: str, deadline: Deadline) -> FetchError:
    """Translate an error of sockets, TLS or urllib3."""
    import socket
    import ssl

    import urllib3

    host = origin_of(url).partition("//")[2]
    cause = partial(find_cause, error)
    if deadline.cancelled:
        return RequestCancelled(tr("Loading {} was stopped.").format(url))
    if cause(urllib3.exceptions.ProxyError):
        return RequestNotSent(
            tr("The proxy did not connect to {}. Check the proxy's address and password.").format(host),
            retry=True,
        )
    if problem := cause(ssl.SSLCertVerificationError):
        return RequestNotSent(
            tr(
                "The certificate of {} cannot be trusted: {}. Check the address and this computer's date. "
                "For your own organisation's site, add its certificate to the system."
            ).format(host, problem.verify_message.rstrip("."))
        )
    if (problem := cause(ssl.SSLError)) and not cause(ssl.SSLEOFError, TimeoutError):
        return FetchError(
            tr(
                "No secure connection to {} could be made ({}). "
                "If the site has no https, start the address with http://."
            ).format(host, problem.reason)
        )
    if problem := cause(socket.gaierror):
        return RequestNotSent(
            tr(
                "The site {} was not found. Check the address for typing mistakes, and your connection."
            ).format(host),
            retry=problem.errno == socket.EAI_AGAIN,
        )
    if cause(ConnectionRefusedError):
        return RequestNotSent(
            tr(
                "{} refused the connection. Check the address and its port, and that the site is running."
            ).format(host),
            retry=True,
        )
    if cause(urllib3.exceptions.NewConnectionError):
        return RequestNotSent(
            tr("{} cannot be reached. Check your connection and the address.").format(host), retry=True
        )
    if deadline.over or cause(TimeoutError):
        return FetchError(
            tr("{} did not arrive within {:g} seconds. Try again later, or raise the timeout.").format(
                url, deadline.seconds
            ),
            retry=True,
        )
    if cause(urllib3.exceptions.DecodeError):
        return FetchError(
            tr("{} arrived damaged and cannot be unpacked. Try again later.").format(url), retry=True
        )
    if isinstance(error, ValueError):
        return FetchError(
            tr("The request for {} cannot be sent. Check the address, the headers and the proxy.").format(url)
        )
    return FetchError(
        tr("The connection broke before all of {} had arrived. Try again later.").format(url), retry=True
    )


def find_cause(error: BaseException | None, *kinds: type[BaseException]) -> Any:
    """Return the first exception of these kinds in an error's chain of causes, or None."""
    while error is not None and not isinstance(error, kinds):
        error = error.__cause__ or error.__context__
    return error
