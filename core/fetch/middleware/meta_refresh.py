"""Middleware that follows a `Refresh` header or a `meta refresh`, as a browser does."""

import re
from dataclasses import replace

from pagepluck.core.document import WEB, clean_url, join_url
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.block_detection import is_short
from pagepluck.core.fetch.middleware_interface import Handler, Hop, Middleware, Transfer
from pagepluck.core.fetch.response import Redirect, Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

_MOST_REFRESHES = 10
_AT_ONCE = 1
_SOON = 30
"""Seconds. A page with content that waits longer than `_AT_ONCE` is meant to be read."""
_SMALL, _HEAD = 8192, 3000
_META = re.compile(rb"""http-equiv\s*=\s*["']?refresh""", re.IGNORECASE)
_CONTENT = re.compile(r"""\s*(\d{1,9})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE)


class FollowRefresh(Middleware):
    """Returns the page that a refresh leads to, with the refresh among its redirects."""

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        response = send(request, transfer)
        for _ in range(_MOST_REFRESHES):
            if not transfer.is_plain_page or (target := _find_target(response)) is None:
                return response
            transfer.check_redirect(Hop(response.url, target))
            passed = (*response.redirects, Redirect(response.status, response.url))
            onward = Request(target, referer=response.url, keyword=request.keyword, composed=request.composed)
            response = send(onward, transfer)
            response = replace(response, redirects=(*passed, *response.redirects))
        raise FetchError(tr("{} keeps leading on to other pages. Check the address.").format(request.url))


def _find_target(response: Response) -> str | None:
    data, content = response.data, response.headers.get("Refresh")
    # A page that only leads on is small. A large one gets no more than a glance at its start.
    has_meta = (len(data) < _SMALL or data.find(b"fresh", 0, _HEAD) > 0) and _META.search(data, 0, _SMALL)
    if response.status != 200 or not (content or has_meta):
        return None
    page = response.page()
    base = response.url if content else page.base_url
    metas = page.xpath("//meta[@http-equiv][not(ancestor::noscript)]") if page.kind == "html" else ()
    contents = (meta.get("content", "") for meta in metas if meta.get("http-equiv").lower() == "refresh")
    if not (found := _CONTENT.match(content or next(contents, ""))):
        return None
    if int(found[1]) > _SOON or (int(found[1]) > _AT_ONCE and not is_short(page)):
        return None
    target = clean_url(join_url(base, found[2].strip()) or "", page.encoding)
    is_allowed = target and (target.startswith(WEB) or not response.url.startswith(WEB))
    return target if is_allowed and target != response.url else None
