"""Middleware that puts secrets into a request, and takes them out of whatever comes back."""

from dataclasses import replace

from pagepluck.core.document import clean_url, origin_of, site_of
from pagepluck.core.errors import FetchError, SecretError
from pagepluck.core.fetch.middleware_interface import Handler, Hop, Middleware, Transfer
from pagepluck.core.fetch.response import Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request
from pagepluck.core.secrets import RecipeSecrets


class SubstituteSecrets(Middleware):
    """Fills in placeholders. It is last, so that no other middleware or message sees a secret's value."""

    def __init__(self, secrets: RecipeSecrets) -> None:
        self._secrets = secrets

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        if not self._secrets.request_names:
            return send(request, transfer)
        sent = self._secrets.substitute(request)
        try:
            return self._redact(send(sent, transfer), sent, request)
        except FetchError as error:
            error.args = (self._redact_text(str(error), sent, request),)
            error.response = error.response and self._redact(error.response, sent, request)
            raise

    def check_redirect(self, hop: Hop, transfer: Transfer) -> None:
        is_downgrade = hop.source.startswith("https:") and hop.target.startswith("http:")
        leaves = is_downgrade or site_of(hop.source) != site_of(hop.target)
        if leaves and (hop.resends_body or self._secrets.are_in(hop.target)):
            raise SecretError(
                tr(
                    "{} asked for what was sent to it to be sent on to {}, which was refused. "
                    "If you trust that site, use its address instead."
                ).format(hop.source, origin_of(hop.target))
            )

    def _redact(self, response: Response, sent: Request, request: Request) -> Response:
        return replace(
            response,
            url=self._redact_text(response.url, sent, request),
            redirects=tuple(
                each._replace(url=self._redact_text(each.url, sent, request)) for each in response.redirects
            ),
            data=self._secrets.redact_page(response.data),
            request=request,
        )

    def _redact_text(self, text: str, sent: Request, request: Request) -> str:
        if sent.url != request.url:
            # The whole address is replaced, which also covers a secret too short to be searched for.
            shown = clean_url(request.url) or request.url
            text = text.replace(sent.url, shown).replace(clean_url(sent.url) or sent.url, shown)
        return self._secrets.redact(text)
