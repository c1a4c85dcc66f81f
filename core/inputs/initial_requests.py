"""Builds a run's first requests from its start addresses, keywords, request bodies and sitemaps."""

import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from urllib.parse import quote

from pagepluck.core.document import WEB, encode_value, form_encoding
from pagepluck.core.errors import AddressError, FetchError
from pagepluck.core.extract import encode_fields, encode_multipart, escape_for_body
from pagepluck.core.fetch import Fetcher, dropdown_options
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.sitemaps import StartFailure, is_named_sitemap, read_sitemap
from pagepluck.core.recipe import (
    FORM,
    Fetch,
    Keyword,
    Level,
    Request,
    Send,
    count_starts,
    expand_starts,
    inputs_of,
    inputs_wanted,
    keyword_of,
    with_inputs,
)

_SITEMAP_TAGS = re.compile(r"(?<![\w@'\"-])(?:urlset|loc|lastmod)(?![\w'\"-])")


def check_starts(fetch: Fetch, starts: Sequence[str], unsampled: int = 0) -> int:
    """Count the requests that a run begins with, a sitemap counting as one. Raises if it cannot begin."""
    wanted = max((inputs_wanted(fetch, start) for start in starts), default=0)
    if not fetch.keywords and (wanted or (fetch.search and not fetch.search.each)):
        raise AddressError(
            tr("The recipe searches for keywords, but has none. Add some, or give them with --keyword.")
        )
    if fetch.keywords and starts and not wanted:
        raise AddressError(
            tr(
                "There are keywords, but no place for them. "
                "Choose the page's search box, or put {keyword} in the address."
            )
        )
    for keyword in fetch.keywords if starts else ():
        _check_inputs(keyword, wanted)
    if not (count := count_starts(starts, len(fetch.keywords) or 1, unsampled)):
        raise AddressError(tr("There is no start address. Open a page first, or give one with --url."))
    return count


def start_requests(
    client: Fetcher,
    top: Level | None = None,
    cancel: threading.Event | None = None,
    starts: Iterable[str] | None = None,
) -> Iterator[Request | StartFailure]:
    """Yield the first requests in order. A sitemap stands for its pages, unless `top` reads its own tags."""
    fetch = client.fetch
    by_name = fetch.sitemap is None and not (top and _reads_sitemap(top))
    for url in expand_starts(client.starts if starts is None else starts):
        if fetch.sitemap or (by_name and is_named_sitemap(url)):
            yield from read_sitemap(client, url, cancel)
        else:
            try:
                yield from requests_for(client, url, cancel)
            except FetchError as error:
                yield StartFailure(url, error)


def requests_for(client: Fetcher, url: str, cancel: threading.Event | None = None) -> Iterator[Request]:
    """Yield the request for one start address, or one for each search."""
    fetch = client.fetch
    if (search := fetch.search) and (fetch.keywords or search.each):
        options = dropdown_options(client.search.form_page(url, cancel), search) if search.each else []
        for typed, *chosen in product(fetch.keywords or [()], *options):
            yield Request(url, keyword=keyword_of((*inputs_of(typed), *map(str, chosen))), search=True)
    elif fetch.keywords and (wanted := inputs_wanted(fetch, url)):
        for keyword in fetch.keywords:
            _check_inputs(inputs_of(keyword)[:wanted], wanted)
            address = _with_keyword(url, keyword, fetch.request_encoding or "utf-8")
            yield _with_body(Request(address, keyword=keyword), fetch)
    else:
        yield _with_body(Request(url), fetch)


def start_urls(fetch: Fetch, start: str) -> list[str]:
    """Return the addresses that a run requests for one start, as far as that is known without sending."""
    return [_with_body(Request(url), fetch).url for url in expand_starts([start])]


def _check_inputs(keyword: Keyword, wanted: int) -> None:
    if len(inputs := inputs_of(keyword)) != wanted:
        text = tr('Each search needs {} inputs, but "{}" has {}. Give a table with a column for each input.')
        raise AddressError(text.format(wanted, ", ".join(inputs), len(inputs)))


def _with_keyword(url: str, keyword: Keyword, encoding: str) -> str:
    path, mark, query = url.partition("?")
    path = with_inputs(
        path, keyword, lambda text: quote(text, "", form_encoding(encoding), "xmlcharrefreplace")
    )
    return path + mark + with_inputs(query, keyword, lambda text: encode_value(text, encoding))


def _with_body(request: Request, fetch: Fetch) -> Request:
    send, encoding = fetch.send, fetch.request_encoding or "utf-8"
    if send is None or not request.url.startswith(WEB):
        return request
    fields = send.fields_for(request.keyword)
    if send.method == "GET":
        joint = "&" if "?" in request.url else "?"
        return request.but(url=request.url + joint + encode_fields(fields, encoding)) if fields else request
    request = request.but(method=send.method, once=not (send.repeat or request.keyword))
    if send.files:
        return request.but(upload=True)
    if send.body is not None:
        typed = (pair.value for pair in fetch.headers if pair.name.lower() == "content-type")
        body, kind = _text_body(send.but(content_type=next(typed, send.content_type)), request.keyword)
    elif send.multipart:
        body, kind = encode_multipart(fields, encoding)
    else:
        body, kind = encode_fields(fields, encoding).encode(), send.content_type or FORM
    return request.but(body=body, content_type=kind)


def _text_body(send: Send, keyword: Keyword | None) -> tuple[bytes, str]:
    body = send.body or ""
    kind = send.content_type or ("application/json" if body.lstrip().startswith(("{", "[")) else "text/plain")
    return with_inputs(body, keyword, partial(escape_for_body, kind)).encode(), kind


def _reads_sitemap(top: Level) -> bool:
    xpaths = (top.rows if isinstance(top.rows, str) else "", *(column.xpath or "" for column in top.columns))
    return any(_SITEMAP_TAGS.search(xpath) for xpath in xpaths)
