"""What went wrong in the browser, in the words of a plain request's failures."""

from collections.abc import Mapping
from http.client import responses as reasons

from pagepluck.core.fetch.failures import FetchError, NotAPage, status_error
from pagepluck.core.fetch.rendering.messages import Trouble
from pagepluck.core.fetch.response import Response
from pagepluck.core.model.requests import Request


def explain(trouble: Trouble, url: str) -> FetchError:
    match trouble.fault:
        case "status":
            return status_failure(trouble.url, trouble.status, trouble.headers)
        case "file":
            return NotAPage(f"{url} gives a file, not a page. It can be downloaded instead.")
        case "empty":
            return FetchError(f"{url} gave no page to show. Check the address.")
        case "crashed":
            return FetchError(f"The browser crashed on {url}. Try again, with fewer connections.", retry=True)
        case "redirects":
            return FetchError(f"{url} redirects in a circle. It may need a login: sign in, in Browse mode.")
        case "certificate":
            return FetchError(f"The certificate of {url} cannot be trusted. Check the address.")
        case "network":
            return FetchError(
                f"The browser could not load {trouble.url or url} ({trouble.detail}). "
                "Check the address and your connection.",
                retry=True,
            )


def status_failure(url: str, status: int, headers: Mapping[str, str] | None = None) -> FetchError:
    """A status of 0 means that no answer came."""
    if not status:
        return explain(Trouble("network", detail="no answer"), url)
    return status_error(
        Response(url, status, reasons.get(status, ""), headers or {}, (), b"", None, Request(url))
    )
