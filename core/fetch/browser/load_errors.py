"""Converts the browser's load failures to the errors that a plain request raises."""

from collections.abc import Mapping
from http.client import responses as reasons

from pagepluck.core.errors import FetchError, NotAPage
from pagepluck.core.fetch.browser.protocol import LoadFailure
from pagepluck.core.fetch.errors import status_error
from pagepluck.core.fetch.middleware.offsite_leak_guard import offsite_error
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request


def load_error(failure: LoadFailure, url: str) -> FetchError:
    match failure.fault:
        case "status":
            return status_failure(failure.url, failure.status, failure.headers)
        case "offsite":
            return offsite_error(failure.detail, failure.url)
        case "file":
            return NotAPage(tr("{} gives a file, not a page. It can be downloaded instead.").format(url))
        case "empty":
            return FetchError(tr("{} gave no page to show. Check the address.").format(url))
        case "crashed":
            return FetchError(
                tr("The browser crashed on {}. Try again, with fewer connections.").format(url), retry=True
            )
        case "redirects":
            return FetchError(
                tr("{} redirects in a circle. It may need a login: sign in, in Browse mode.").format(url)
            )
        case "certificate":
            return FetchError(tr("The certificate of {} cannot be trusted. Check the address.").format(url))
        case "network":
            return FetchError(
                tr("The browser could not load {} ({}). Check the address and your connection.").format(
                    failure.url or url, failure.detail
                ),
                retry=True,
            )


def status_failure(url: str, status: int, headers: Mapping[str, str] | None = None) -> FetchError:
    """Return the error for an HTTP status. A status of 0 means that no answer came."""
    if not status:
        return load_error(LoadFailure("network", detail=tr("no answer")), url)
    return status_error(
        Response(url, status, reasons.get(status, ""), headers or {}, (), b"", None, Request(url)),
        in_browser=True,
    )
