"""Reads the page addresses in a sitemap, following indexes and unpacking gzip."""

import io
import re
import threading
import zlib
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from lxml import etree

from pagepluck.core.document import WEB, Element, Page, clean_url, join_url, name_of
from pagepluck.core.errors import FetchError, RequestCancelled
from pagepluck.core.fetch import CHUNK, Fetcher, read_body, read_file_body
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

_NAME = re.compile(r"sitemap[^/?]*(?:/[^/?]*)?\.xml(?:\.gz)?(?:\?|$)", re.IGNORECASE)
_ENTRIES = ("{*}url", "{*}sitemap", "{*}item", "{*}entry")
"""A sitemap may also be an RSS or Atom feed."""
_DEEPEST = 5


class StartFailure(NamedTuple):
    """A sitemap that could not be read, so its pages are missing from the run."""

    url: str
    error: FetchError


def is_named_sitemap(url: str) -> bool:
    return ".xml" in url and _NAME.search(url) is not None


def is_sitemap(page: Page) -> bool:
    return page.kind == "xml" and name_of(page.root) in ("urlset", "sitemapindex")


def read_sitemap(
    client: Fetcher, url: str, cancel: threading.Event | None
) -> Iterator[Request | StartFailure]:
    return _walk(client, Request(url), cancel or threading.Event(), {url}, 0)


def _walk(
    client: Fetcher, request: Request, cancel: threading.Event, seen: set[str], depth: int
) -> Iterator[Request | StartFailure]:
    try:
        if depth > _DEEPEST:
            text = tr("{} is more than {} sitemaps deep. Give it as a start address.")
            raise FetchError(text.format(request.url, _DEEPEST))
        entries = _entries(_load(client, request, cancel), request.url)
    except RequestCancelled:
        raise
    except FetchError as error:
        yield StartFailure(request.url, error)
        return
    for is_index, address in entries:
        found = Request(address, referer=request.url)
        if not is_index:
            yield found
        elif address not in seen:
            seen.add(address)
            cancel.wait(client.fetch.delay)
            yield from _walk(client, found, cancel, seen, depth + 1)


def _load(client: Fetcher, request: Request, cancel: threading.Event) -> bytes:
    response = client.send(request, cancel, read=read_file_body, retries=client.fetch.retries)
    return _unpack(response.data, request.url)


def _unpack(data: bytes, url: str) -> bytes:
    import gzip

    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.open(io.BytesIO(data)) as file:
            return read_body(iter(partial(file.read, CHUNK), b""), url, None, files=True)
    except (OSError, EOFError, zlib.error) as error:
        raise FetchError(
            tr("The sitemap {} is damaged and cannot be unpacked. Try again later.").format(url)
        ) from error


def _entries(data: bytes, url: str) -> list[tuple[bool, str]]:
    """List a sitemap's addresses, each with whether it is a further sitemap."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip()
    if data.startswith(b"http"):
        written = [(False, line) for line in data.decode(errors="replace").splitlines()]
    else:
        written = _locations(data, url)
    entries = []
    for is_index, address in written:
        whole = join_url(url, address.strip()) if address.strip() else None
        found = whole and clean_url(whole)
        if found and (found.startswith(WEB) or not url.startswith(WEB)):
            entries.append((is_index, found))
    return entries


def _location(entry: Element) -> str:
    links = (link for link in entry.iterchildren("{*}link") if link.get("rel", "alternate") == "alternate")
    return entry.findtext("{*}loc") or next((link.get("href") or link.text or "" for link in links), "")


def _locations(data: bytes, url: str) -> list[tuple[bool, str]]:
    # Many sitemaps leave the & of a query bare, and a forgiving parser would drop the parameter after it.
    if b"<![CDATA[" not in data:
        data = re.sub(rb"&(?!#?\w+;)", b"&amp;", data)
    found = []
    try:
        parser = etree.iterparse(io.BytesIO(data), tag=_ENTRIES, resolve_entities=False)
        for _, entry in parser:
            found.append((str(entry.tag).endswith("sitemap"), _location(entry)))
            entry.clear()
        if not found and not re.search(rb"<(?:\w+:)?(?:urlset|sitemapindex|rss|feed)\b", data):
            raise ValueError
    except (etree.XMLSyntaxError, ValueError) as error:
        raise FetchError(
            tr(
                "{} is not a sitemap, or is cut short. "
                "Check the address; the site's robots.txt often names it."
            ).format(url)
        ) from error
    return found
