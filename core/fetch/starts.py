"""The first requests of a run: start addresses, with their keywords, bodies and sitemaps."""

import json
import re
import threading
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from pagepluck.core.documents.urls import WEB, encode_value, form_encoding
from pagepluck.core.extract.parameters import encode_fields, encode_multipart
from pagepluck.core.fetch.addresses import count_starts, expand
from pagepluck.core.fetch.client import Client
from pagepluck.core.fetch.failures import AddressError
from pagepluck.core.fetch.sitemaps import StartFailure, is_named_sitemap, read_sitemap
from pagepluck.core.model.levels import Level
from pagepluck.core.model.requests import FORM, KEYWORD, Fetch, Request, Send

__all__ = ["StartFailure", "check_starts", "requests_for", "start_requests", "uses_keyword"]

_KEYWORD = re.compile(r"(?:\{|%7B)keyword(?:\}|%7D)", re.IGNORECASE)
_SITEMAP_TAGS = re.compile(r"(?<![\w@'\"-])(?:urlset|loc|lastmod)(?![\w'\"-])")


def check_starts(fetch: Fetch, starts: Sequence[str]) -> int:
    """How many requests the run begins with, a sitemap counting as one. Raises if it cannot begin."""
    wanted = any(uses_keyword(fetch, start) for start in starts)
    if wanted and not fetch.keywords:
        raise AddressError(
            "The recipe searches for keywords, but has none. Add some, or give them with --keyword."
        )
    if fetch.keywords and starts and not wanted:
        raise AddressError(
            "There are keywords, but no place for them. "
            f"Choose the page's search box, or put {KEYWORD} in the address."
        )
    if not (count := count_starts(starts, len(fetch.keywords) or 1)):
        raise AddressError("There is no start address. Open a page first, or give one with --url.")
    return count


def start_requests(
    client: Client, top: Level | None = None, cancel: threading.Event | None = None
) -> Iterator[Request | StartFailure]:
    """Lazily and in order. A sitemap stands for its pages, unless `top` reads the sitemap's own tags."""
    fetch = client.fetch
    by_name = fetch.sitemap is None and not (top and _reads_sitemap(top))
    for url in expand(client.starts):
        if fetch.sitemap or (by_name and is_named_sitemap(url)):
            yield from read_sitemap(client, url, cancel)
        else:
            yield from requests_for(fetch, url)


def requests_for(fetch: Fetch, url: str) -> Iterator[Request]:
    """The request for one start address, or one for each keyword."""
    if not (fetch.keywords and uses_keyword(fetch, url)):
        yield _with_body(Request(url), fetch)
    elif fetch.search:
        yield from (Request(url, keyword=keyword, search=True) for keyword in fetch.keywords)
    else:
        for keyword in fetch.keywords:
            yield _with_body(
                Request(_with_keyword(url, keyword, fetch.request_encoding or "utf-8"), keyword=keyword),
                fetch,
            )


def uses_keyword(fetch: Fetch, start: str) -> bool:
    send = fetch.send
    texts = (start, send.body or "", *(pair.value for pair in send.fields)) if send else (start,)
    return fetch.search is not None or any(_KEYWORD.search(text) for text in texts)


def _with_keyword(url: str, keyword: str, encoding: str) -> str:
    path, mark, query = url.partition("?")
    in_path = quote(keyword, "", form_encoding(encoding), "xmlcharrefreplace")
    return _KEYWORD.sub(in_path, path) + mark + _KEYWORD.sub(encode_value(keyword, encoding), query)


def _with_body(request: Request, fetch: Fetch) -> Request:
    send, encoding = fetch.send, fetch.request_encoding or "utf-8"
    if send is None or not request.url.startswith(WEB):
        return request
    keyword = KEYWORD if request.keyword is None else request.keyword
    fields = [(pair.name, pair.value.replace(KEYWORD, keyword)) for pair in send.fields]
    if send.method == "GET":
        joint = "&" if "?" in request.url else "?"
        return request.but(url=request.url + joint + encode_fields(fields, encoding)) if fields else request
    request = request.but(method=send.method, once=not (send.repeat or request.keyword))
    if send.files:
        return request.but(upload=True)
    if send.body is not None:
        typed = (pair.value for pair in fetch.headers if pair.name.lower() == "content-type")
        body, kind = _text_body(send.but(content_type=next(typed, send.content_type)), keyword)
    elif send.multipart:
        body, kind = encode_multipart(fields, encoding)
    else:
        body, kind = encode_fields(fields, encoding).encode(), send.content_type or FORM
    return request.but(body=body, content_type=kind)


def _text_body(send: Send, keyword: str) -> tuple[bytes, str]:
    from xml.sax.saxutils import escape

    body = send.body or ""
    kind = send.content_type or ("application/json" if body.lstrip().startswith(("{", "[")) else "text/plain")
    if keyword != KEYWORD:
        spellings = {"json": json.dumps(keyword)[1:-1], "xml": escape(keyword), FORM: encode_value(keyword)}
        body = body.replace(KEYWORD, next((text for key, text in spellings.items() if key in kind), keyword))
    return body.encode(), kind


def _reads_sitemap(top: Level) -> bool:
    xpaths = (top.rows if isinstance(top.rows, str) else "", *(column.xpath or "" for column in top.columns))
    return any(_SITEMAP_TAGS.search(xpath) for xpath in xpaths)
