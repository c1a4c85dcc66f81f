"""Turns a request into the browser's load command, with the fetcher's headers and cookies."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from pagepluck.core.document import WEB, origin_of, site_of
from pagepluck.core.errors import AddressError, FetchError
from pagepluck.core.fetch.browser.local_storage import storage_for
from pagepluck.core.fetch.browser.protocol import BrowserSetup, Load, ScopedHeaders
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.set_cookie import Cookie
from pagepluck.core.fetch.preview_fetcher import preview_fetcher_for
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, Request
from pagepluck.core.secrets import SECRET_PLACEHOLDER

_SET_BY_BROWSER = frozenset(("User-Agent", "Accept", "Accept-Encoding", "Cookie", "Referer"))


def setup_for(client: Fetcher, url: str) -> BrowserSetup:
    """Return the browser's user agent and proxy. With no proxy in the recipe, it finds the system's."""
    return BrowserSetup(
        client.fetch.user_agent, client.headers.proxies.for_url(url) if client.fetch.proxy else None
    )


def load_for(
    client: Fetcher, request: Request, cookies: Callable[[], Iterable[Cookie]], confined_to: str | None = None
) -> Load:
    """Build the load command for a request.

    `cookies` is called last, once the recipe's own are in the jar.
    """
    if request.url.startswith("file:"):
        return Load(request)
    if not request.url.startswith(WEB) or request.method not in ("GET", "POST"):
        raise AddressError(
            tr(
                "A browser cannot open {} with {}. "
                "Check the address, or turn off Run JavaScript for this page."
            ).format(request.url[:200], request.method)
        )
    url = request.url
    headers = client.headers.for_url(url, request.referer)
    sent = request.but(referer=headers.get("Referer"))
    return Load(
        sent,
        _scope_headers(client, url, headers),
        list(cookies()),
        storage_for(url, client.fetch),
        confined_to,
    )


def prepare_browsing(request: Request, recipe: Recipe) -> tuple[BrowserSetup, Load]:
    """Return the setup and the load command that show a request in the user's own browser."""
    with preview_fetcher_for(recipe.fetch, recipe.start, request) as client:
        # If the page with the search form is itself refused, that is the page to show.
        with suppress(FetchError):
            request = client.search.fill(request) if request.search else request
        sent = client.secrets.substitute(request)
        return setup_for(client, request.url), load_for(client, sent, client.jar.snapshot)


def _scope_headers(client: Fetcher, url: str, headers: dict[str, str]) -> ScopedHeaders:
    schemes = {"https", url.partition(":")[0]}
    origins = {f"{scheme}://{www}{site_of(url)}" for scheme in schemes for www in ("", "www.")}
    secret = {
        pair.name.strip().title() for pair in client.fetch.headers if SECRET_PLACEHOLDER.search(pair.value)
    }
    return ScopedHeaders(
        {name: value for name, value in headers.items() if name not in _SET_BY_BROWSER},
        frozenset((origin_of(url), *origins)),
        # Chromium itself drops this one when a redirect leaves the origin.
        frozenset(secret - {"Authorization"}),
    )
