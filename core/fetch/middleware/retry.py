"""Middleware that decides whether a failed request may be sent again."""

import threading

from pagepluck.core.errors import FetchError, RequestNotSent
from pagepluck.core.fetch.middleware_interface import Handler, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

_FIRST_WAIT = 0.2
_LONGEST_WAIT = 60


class Retry(Middleware):
    """Retries a request up to `transfer.retries` times. A run's scheduler goes by `error.retry` instead."""

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        tries = 0
        while True:
            try:
                return send(request, transfer)
            except FetchError as error:
                if request.once:
                    _forbid_retry(error)
                if not error.retry or tries >= transfer.retries:
                    raise
                wait = error.retry_after or _FIRST_WAIT * 2**tries
            (transfer.cancel or threading.Event()).wait(min(wait, _LONGEST_WAIT))
            tries += 1


def _forbid_retry(error: FetchError) -> None:
    """Keep a request that the site may have acted on from being sent twice."""
    if error.retry and not isinstance(error, RequestNotSent) and error.status != 429:
        error.retry = False
        text = tr('{} It was not sent again, because it is not marked as "only searches".')
        error.args = (text.format(error),)
