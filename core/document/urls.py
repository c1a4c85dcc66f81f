"""Web addresses in the one spelling that is sent, and the site that each belongs to."""

import codecs
import re
from functools import lru_cache
from urllib.parse import quote_plus, urljoin, urlsplit, urlunsplit

WEB = ("http://", "https://")
_PORTS = {"http": 80, "https": 443}
_ORIGIN = re.compile(r"[^/?#]*//[^/?#\\]*")
# Nearly every link is already spelled as it is sent; seeing that costs a thirtieth of respelling it.
_PLAIN = re.compile(
    r"https?://[a-z0-9.-]+(?::(?!80/|443/)[1-9]\d{0,3}|:[1-5]\d{4})?"
    r"(?:/(?!\.|%2[eE])[\w.~%!$&()*+,;=:@-]*)+(?:\?[\w.~%!$&()*+,;=:@/?-]+)?",
    re.ASCII,
)
# Most links need no tidying after their start: a host, a slash or some dots. `urljoin` is slow, and those
# starts repeat on a page.
_SEGMENT = r"(?!\.)[^\0- /\\?#;]++"
_TIDY_LINK = re.compile(
    rf"((?:https?:)?//[\w.:-]++/|/|(?:\.\.?/)*+(?![^/]*:))({_SEGMENT}(?:/{_SEGMENT})*+/?"
    r"(?:\?[^\0- #]++)?(?:#[^\0- ]++)?)",
    re.ASCII,
)


def join_url(base: str, address: str) -> str | None:
    """Resolve a link against a base address; None if it cannot be read as an address."""
    address = address.strip()
    try:
        if (tidy := _TIDY_LINK.fullmatch(address)) and base.startswith(WEB):
            return _join_start(base, tidy[1] or "./") + tidy[2]
        # A browser reads a backslash in a path as a slash.
        path, mark, query = address.partition("?")
        return urljoin(base, path.replace("\\", "/") + mark + query)
    except ValueError:
        return None


@lru_cache(64)
def _join_start(base: str, start: str) -> str:
    return urljoin(base, start)


def clean_url(url: str, encoding: str = "utf-8") -> str | None:
    """An absolute address as a browser sends it, or None if it is neither a web address nor a file's.

    `encoding` is that of the page that holds the link: a browser spells the query in it.
    """
    if _PLAIN.fullmatch(url):
        return url
    from w3lib.url import safe_url_string

    address, mark, query = url.partition("#")[0].partition("?")
    query = re.sub(r"[^\0-\x7f]+", lambda letters: encode_value(letters[0], encoding), query)
    try:
        parts = urlsplit(safe_url_string(address + mark + query))
        host, port = parts.hostname, parts.port
    except ValueError:
        return None
    if parts.scheme == "file":
        return urlunsplit(parts._replace(query=""))
    if parts.scheme not in _PORTS or not host or re.search(r"[^\w.:-]", host, re.ASCII):
        return None
    host = f"[{host}]" if ":" in host else host
    host += f":{port}" if port not in (None, _PORTS[parts.scheme]) else ""
    return urlunsplit((parts.scheme, host, _without_dots(parts.path), parts.query, ""))


def route_of(url: str) -> str:
    """The fragment of an address if it picks a view in a scripted page, as `#/books/7` does; else ""."""
    fragment = url.partition("#")[2]
    return f"#{fragment}" if fragment.startswith(("/", "!")) and fragment.strip("/!") else ""


def encode_value(text: str, encoding: str = "utf-8") -> str:
    """Percent-encode a query's or form's value. A character that the encoding lacks goes as `&#number;`."""
    return quote_plus(text, "*", form_encoding(encoding), "xmlcharrefreplace")


def form_encoding(encoding: str) -> str:
    """The encoding in which a page's forms and queries are sent."""
    if encoding.lower().startswith(("utf", "replacement", "x-user")):
        return "utf-8"
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        from w3lib.encoding import resolve_encoding

        return resolve_encoding(encoding) or "utf-8"


@lru_cache(128)
def origin_of(url: str) -> str:
    """An address's scheme, host and port, as in `https://shop.example:8443`."""
    found = _ORIGIN.match(url)
    return found[0] if found else ""


def site_of(url: str) -> str:
    """An address's host and port without `www.`, as in `shop.example`; empty for a local file."""
    return _site(origin_of(url))


@lru_cache(1024)
def _site(origin: str) -> str:
    scheme, _, host = origin.lower().partition("://")
    if scheme not in _PORTS:
        return ""
    return host.rpartition("@")[2].removeprefix("www.").removesuffix(f":{_PORTS[scheme]}")


def _without_dots(path: str) -> str:
    kept: list[str] = []
    dots = ""
    for segment in path.split("/")[1:]:
        dots = segment.lower().replace("%2e", ".")
        if dots == "..":
            del kept[-1:]
        elif dots != ".":
            kept.append(segment)
    return "/" + "/".join([*kept, ""] if dots in (".", "..") else kept)


def is_related_site(url: str, other: str) -> bool:
    """Whether two addresses share a site, or one's is below the other's, as api.shop.example is."""
    inner, outer = sorted((site_of(url), site_of(other)), key=len, reverse=True)
    return inner == outer or (bool(outer) and inner.endswith(f".{outer}"))
