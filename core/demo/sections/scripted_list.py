"""A list that a script builds, and pages through with a button that has no address."""

import json

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, render


def _stock(request: SiteRequest) -> SiteResponse:
    script = f"export default {json.dumps([book.as_json() for book in books()])};"
    return SiteResponse(script.encode(), "text/javascript")


SECTION = SiteSection(
    title="Scripted",
    path="/scripted",
    summary="A list that JavaScript builds, with a filter and a Next button that has no address.",
    routes={"/scripted": lambda request: render("scripted.html", request), r"/scripted/stock\.js": _stock},
)
