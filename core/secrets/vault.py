"""The store of secrets. Each belongs to one site, and is found only by an address on that site.

A recipe holds `{secret:name}` where the value goes.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress

from pagepluck.core.document import origin_of, site_of
from pagepluck.core.errors import AddressError, MissingSecret
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import to_url
from pagepluck.core.secrets.system_keyring import delete_entry, read_entry, write_entry

SECRET_PLACEHOLDER = re.compile(r"(?:\{|%7[Bb])secret(?::|%3[Aa])([\w-]+)(?:\}|%7[Dd])", re.ASCII)
"""A secret's place, also after the text around it has been percent-encoded."""

_unsaved: dict[tuple[str, str], str] = {}
_inline: dict[str, dict[str, str]] = {}


def secret_placeholder(name: str) -> str:
    return f"{{secret:{name}}}"


def secret_name(label: str) -> str:
    """Return a name for the secret in a header or field."""
    return re.sub(r"[^a-z0-9]+", "_", label.lower()).strip("_") or "value"


def store_secret(url: str, name: str, value: str) -> bool:
    """Keep a secret for this address's site. False if there is no keyring: then it lasts until exit."""
    owner = _allowed_origins(url)[0]
    if not write_entry(f"{name} for {owner}", value):
        _unsaved[owner, name] = value
        return False
    _unsaved.pop((owner, name), None)
    return True


def store_inline_secret(url: str, name: str, value: str) -> None:
    """Keep a secret until exit only, because the user has it in a file or a command of their own."""
    _inline.setdefault(_allowed_origins(url)[0], {})[name] = value


def inline_secrets_for(urls: Iterable[str]) -> dict[tuple[str, str], str]:
    """Return the inline secrets of these addresses' sites, by origin and name."""
    found = ((url, _inline.get(_allowed_origins(url)[0], {})) for url in (urls if _inline else ()))
    return {(origin_of(url), name): value for url, named in found for name, value in named.items()}


def find_secret(url: str, name: str) -> str | None:
    """Return the secret of this name for this address's site, or None."""
    owners = _allowed_origins(url)
    variable = _variable(name)
    if variable in os.environ and _origin_of_site(os.environ.get(f"{variable}_SITE", "")) in owners:
        return os.environ[variable]
    for owner in owners:
        in_memory = _unsaved.get((owner, name)) or _inline.get(owner, {}).get(name)
        if (value := in_memory or read_entry(f"{name} for {owner}")) is not None:
            return value
    return None


def delete_secret(url: str, name: str) -> None:
    for owner in _allowed_origins(url):
        _unsaved.pop((owner, name), None)
        delete_entry(f"{name} for {owner}")


def count_unsaved_secrets() -> int:
    """Count the secrets that are held only in memory, for want of a keyring."""
    return len(_unsaved)


def missing_secret(url: str, name: str) -> MissingSecret:
    variable, site = _variable(name), origin_of(url)
    if variable in os.environ:
        error = MissingSecret(
            tr(
                "{} was not sent to {}, because {}_SITE does not name that site. "
                "If the secret belongs there, set {}_SITE={}."
            ).format(variable, site, variable, variable, site)
        )
    else:
        error = MissingSecret(
            tr(
                'No secret "{}" is kept for {}. Enter it in the window, run "pagepluck secret {} {}", or '
                "set the variables {} and {}_SITE={}."
            ).format(name, site, site, name, variable, variable, site)
        )
    error.site, error.name = site, name
    return error


def _allowed_origins(url: str) -> tuple[str, ...]:
    """Return the origins whose secrets an address may have: https may have http's, never the reverse."""
    site = site_of(url)
    return (f"https://{site}", f"http://{site}") if url.startswith("https:") else (f"http://{site}",)


def _origin_of_site(site: str) -> str:
    with suppress(AddressError):
        return _allowed_origins(to_url(site))[0]
    return ""


def _variable(name: str) -> str:
    return "PAGEPLUCK_SECRET_" + secret_name(name).upper()
