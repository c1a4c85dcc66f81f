"""Substituting a recipe's secrets for their placeholders, and redacting them in what a site answers."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from urllib.parse import quote, unquote, unquote_plus

from pagepluck.core.document import origin_of, site_of
from pagepluck.core.errors import SecretError
from pagepluck.core.extract import escape_for_body
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Request
from pagepluck.core.secrets.vault import SECRET_PLACEHOLDER, find_secret, missing_secret, secret_placeholder

KnownSecrets = dict[tuple[str, str], str | None]
"""The secrets that have been looked up, by origin and name."""

_SHORTEST_TOKEN = 8
"""A shorter secret could be an ordinary word of the page, so it is not blanked there."""


class RecipeSecrets:
    """Looks up one recipe's secrets by site, and remembers those that were sent."""

    def __init__(self, fetch: Fetch, starts: Sequence[str], known: KnownSecrets | None = None) -> None:
        self.known: KnownSecrets = dict(known or {})
        self._fetch = fetch
        self._starts = starts
        self._in_requests: dict[str, str] = {}

    def value(self, url: str, name: str) -> str:
        if (value := self.find(url, name)) is None:
            raise missing_secret(url, name)
        return value

    def fill(self, url: str, text: str) -> str:
        """Return text from the recipe with its secrets in place, for sending to this address."""
        return SECRET_PLACEHOLDER.sub(lambda found: self.value(url, found[1]), text)

    def substitute(self, request: Request) -> Request:
        """Return a request with the secrets' values in its address and body."""
        url, body = request.url, request.body
        if "secret" in url:
            origin = origin_of(url)
            url = origin + self._fill_request(url, url[len(origin) :], lambda value: quote(value, safe=""))
        if body and b"secret" in body:
            kind, written = request.content_type or "", body.decode("latin-1")
            filled = self._fill_request(url, written, lambda value: as_bytes(escape_for_body(kind, value)))
            body = filled.encode("latin-1")
        return request.but(url=url, body=body)

    def redact(self, text: str) -> str:
        """Put placeholders back for the secrets that were sent in addresses and bodies, which sites echo."""
        for spelled, name in tuple(self._in_requests.items()):
            text = text.replace(spelled, secret_placeholder(name))
        return text

    def redact_page(self, data: bytes) -> bytes:
        return self.redact(data.decode("latin-1")).encode("latin-1") if self._in_requests else data

    def are_in(self, url: str) -> bool:
        """Whether an address that a site gave repeats a secret from the recipe's addresses or bodies."""
        values = (value for (_, name), value in tuple(self.known.items()) if name in self.request_names)
        return any(value in unquote(url) or value in unquote_plus(unquote(url)) for value in values if value)

    def went_to(self, url: str) -> bool:
        """Whether any secret is in use for this address's site."""
        site = site_of(url)
        return any(value and site_of(origin) == site for (origin, _), value in tuple(self.known.items()))

    def load(self, url: str) -> None:
        """Look up the secrets that the recipe's addresses and bodies name."""
        for name in self.request_names:
            self.find(url, name)

    def _fill_request(self, url: str, text: str, spell: Callable[[str], str]) -> str:
        def value_of(found: re.Match[str]) -> str:
            # A placeholder in a link that a page wrote must not call up the login's password.
            if found[1] not in self.request_names:
                return found[0]
            value = self.value(url, found[1])
            if len(value) >= _SHORTEST_TOKEN:
                self._in_requests |= dict.fromkeys((spell(value), quote(value), as_bytes(value)), found[1])
            return spell(value)

        return SECRET_PLACEHOLDER.sub(value_of, text)

    def find(self, url: str, name: str) -> str | None:
        key = (origin_of(url), name)
        if key not in self.known:
            self.known[key] = find_secret(url, name)
        if self.known[key] and self._fetch.proxy and url.startswith("http:"):
            raise SecretError(
                tr(
                    'The secret "{}" was not sent: {} is not encrypted, so the proxy that the recipe names '
                    "could read it. Use https, or set the proxy for the whole system instead."
                ).format(name, key[0])
            )
        return self.known[key]

    @cached_property
    def request_names(self) -> frozenset[str]:
        """The names of the secrets that the recipe puts in addresses and bodies."""
        send, search = self._fetch.send, self._fetch.search
        pairs = (*(send.fields if send else ()), *(search.fields if search else ()))
        texts = (*self._starts, (send and send.body) or "", *(pair.value for pair in pairs))
        return frozenset(
            name for text in texts if "secret" in text for name in SECRET_PLACEHOLDER.findall(text)
        )


def as_bytes(text: str) -> str:
    """Return UTF-8 with one character a byte, which is how headers and bodies are handled here."""
    return text if text.isascii() else text.encode(errors="replace").decode("latin-1")
