"""Detecting the names and values that look like passwords and tokens."""

import re
from urllib.parse import unquote_plus

from pagepluck.core.recipe import KEYWORD

_SECRET_NAME = re.compile(
    r"pass(?:w|ph|code|$)|pwd|secret|token|api.?key|access.?key|app.?key|authoriz|jwt|[cx]srf"
    r"|credential",
    re.IGNORECASE,
)
# These are as often the number of a shop or a parliament's session, so the value must look random too.
_MAYBE_SECRET_NAME = re.compile(r"^key$|auth(?!or)|sess|^sid$|signature|^sig$", re.IGNORECASE)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])\S{16}")
_PAGING_NAME = re.compile(r"page|next|cursor|continu", re.IGNORECASE)
_ACCOUNT_KEY = re.compile(r"api.?key|access.?token|client.?secret", re.IGNORECASE)
_WEB_TOKEN = re.compile(r"eyJ[\w-]+\.[\w-]+\.")
_QUERY_NAME = re.compile(r"[?&]([^=?&#\n]+)=")


def is_secret(name: str, value: str) -> bool:
    """Whether a field or a part of a query looks like a password or a token."""
    if not value or KEYWORD.search(value):
        return False
    likely = _SECRET_NAME.search(name) or (_MAYBE_SECRET_NAME.search(name) and _RANDOM.match(value))
    return bool((likely and not _PAGING_NAME.search(name)) or "{secret:" in value or _WEB_TOKEN.match(value))


def is_account_key(name: str) -> bool:
    """Whether the name is that of a user's own key, and never of a pass for one page."""
    return _ACCOUNT_KEY.search(name) is not None


def secret_names_in(addresses: str) -> set[str]:
    """Return the query names that have a secret value in any of these lines. Thousands take a moment."""
    names = set(_QUERY_NAME.findall(addresses)) if "=" in addresses else set()
    if "=eyJ" not in addresses:
        names = {name for name in names if _SECRET_NAME.search(name) or _MAYBE_SECRET_NAME.search(name)}
    return {unquote_plus(name, "latin-1") for name in names if _has_secret(addresses, name)}


def _has_secret(addresses: str, name: str) -> bool:
    values = re.finditer(rf"[?&]{re.escape(name)}=([^&#\n]*)", addresses)
    return any(is_secret(name, unquote_plus(value[1])) for value in values)
