"""A cookie, and reading one from a Set-Cookie header as RFC 6265 says: a bad attribute is only ignored."""

import re
import time
from functools import cache
from typing import Any, NamedTuple

_LONGEST = 4096
_LONGEST_LIFE = 400 * 86_400
_CONTROL = re.compile(r"[\0-\x08\n-\x1f\x7f]")
_IP_ADDRESS = re.compile(r"[\d.]+|.*:.*")


class Cookie(NamedTuple):
    """One cookie as a plain value."""

    name: str
    value: str
    domain: str
    """With a leading dot it also covers subdomains."""
    path: str = "/"
    secure: bool = False
    expires: int | None = None
    """Seconds since 1970. A time in the past removes the cookie."""
    port: str | None = None
    http_only: bool = False


def parse_set_cookie(header: str, host: str, path: str) -> Cookie | None:
    """Return the cookie that the page at this host and path sets, or None if it may not set it."""
    pair, *rest = header.split(";")
    name, value = (part.strip() for part in (pair.split("=", 1) if "=" in pair else ("", pair)))
    given = [(key.strip().lower(), text.strip()) for key, _, text in (each.partition("=") for each in rest)]
    attributes = {key: text for key, text in given if text or key != "domain"}
    domain = _domain(attributes.get("domain", "").removeprefix(".").lower(), host)
    if domain is None or not 0 < len(name + value) <= _LONGEST or _CONTROL.search(pair):
        return None
    own_path = attributes.get("path", "")
    return Cookie(
        name,
        value,
        domain,
        own_path if own_path.startswith("/") else path.rpartition("/")[0] or "/",
        "secure" in attributes,
        _expiry(attributes.get("max-age", ""), attributes.get("expires", "")),
        http_only="httponly" in attributes,
    )


def _domain(wanted: str, host: str) -> str | None:
    if not wanted or (wanted == host and ("." not in host or _IP_ADDRESS.fullmatch(host))):
        return host
    if wanted == host:
        return f".{host}"
    is_above = host.endswith(f".{wanted}") and not _IP_ADDRESS.fullmatch(host)
    return f".{wanted}" if is_above and _public_suffixes().is_private(wanted) else None


@cache
def _public_suffixes() -> Any:
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()


def _expiry(seconds: str, moment: str) -> int | None:
    if re.fullmatch(r"-?\d{1,30}", seconds, re.ASCII):
        return int(time.time()) + min(int(seconds), _LONGEST_LIFE) if int(seconds) > 0 else 0
    if not moment:
        return None
    from email.utils import mktime_tz, parsedate_tz

    try:
        parts = parsedate_tz(moment)
        return parts and max(mktime_tz((*parts[:9], parts[9] or 0)), 0)
    except (ValueError, OverflowError):
        return None
