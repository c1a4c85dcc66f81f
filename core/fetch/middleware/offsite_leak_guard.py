"""Middleware that keeps an address which a selector made up from carrying private text to another site."""

from pagepluck.core.document import is_related_site, site_of
from pagepluck.core.errors import SecretError
from pagepluck.core.fetch.http.headers import RequestHeaders
from pagepluck.core.fetch.middleware_interface import Handler, Hop, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request


class OffsiteGuard(Middleware):
    """Refuses a composed address from a private page if it, or any redirect, leaves the site."""

    def __init__(self, headers: RequestHeaders) -> None:
        self._headers = headers

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        if request.composed and self._headers.is_private(source := request.referer or ""):
            transfer.confined_to = source
            _check(source, request.url)
        return send(request, transfer)

    def check_redirect(self, hop: Hop, transfer: Transfer) -> None:
        if transfer.confined_to is not None:
            _check(transfer.confined_to, hop.target)


def _check(source: str, target: str) -> None:
    if not is_related_site(source, target):
        raise offsite_error(source, target)


def offsite_error(source: str, target: str) -> SecretError:
    return SecretError(
        tr(
            "A selector made up an address on {} from {}, which could carry private text away, so "
            "it was not opened. Follow a link that the page itself has."
        ).format(site_of(target), source)
    )
