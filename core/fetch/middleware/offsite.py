"""Middleware that keeps an address which a selector made up from carrying private text to another site."""

from pagepluck.core.document import site_of
from pagepluck.core.errors import SecretError
from pagepluck.core.fetch.http.headers import RequestHeaders
from pagepluck.core.fetch.pipeline import Handler, Hop, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request


class OffsiteGuard(Middleware):
    """Holds a made-up address to its site at every hop, as a site's own `/out?to=` would pass text on."""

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


def is_related_site(url: str, other: str) -> bool:
    """Whether two addresses share a site, or one's is below the other's, as api.shop.example is."""
    inner, outer = sorted((site_of(url), site_of(other)), key=len, reverse=True)
    return inner == outer or (bool(outer) and inner.endswith(f".{outer}"))


def _check(source: str, target: str) -> None:
    if not is_related_site(source, target):
        raise SecretError(
            tr(
                "A selector made up an address on {} from {}, which could carry private text away, so "
                "it was not opened. Follow a link that the page itself has."
            ).format(site_of(target), source)
        )
