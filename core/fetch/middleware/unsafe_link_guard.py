"""Middleware that keeps a row's link from being opened where that would change something on the site."""

from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.middleware_interface import Handler, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request


class UnsafeLinkGuard(Middleware):
    """Refuses the requests that were marked `unsafe` when their links were read."""

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        if request.unsafe:
            text = tr(
                "{} was not opened, as its link seems to delete or change something, or to sign you out. "
                "Follow another link, or allow such links under Speed and manners."
            )
            raise FetchError(text.format(request.url))
        return send(request, transfer)
