"""The errors of sockets, TLS and urllib3, put in plain words."""

import socket
import ssl
from collections.abc import Iterator
from typing import Any

import urllib3

from pagepluck.core.document import origin_of
from pagepluck.core.errors import FetchError, RequestCancelled, RequestNotSent
from pagepluck.core.fetch.http.timeout import Deadline
from pagepluck.core.i18n import tr


def network_error(error: BaseException, url: str, deadline: Deadline) -> FetchError:
    host = origin_of(url).partition("//")[2]
    causes = list(causes_of(error))

    def cause(*kinds: type[BaseException]) -> Any:
        return next((found for found in causes if isinstance(found, kinds)), None)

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


def causes_of(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
