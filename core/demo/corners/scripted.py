"""A list that a script builds, and pages through with a button that has no address."""

import json

from pagepluck.core.demo.books import books
from pagepluck.core.demo.web import Corner, Reply, Visit, render


def _stock(visit: Visit) -> Reply:
    script = f"export default {json.dumps([book.as_json() for book in books()])};"
    return Reply(script.encode(), "text/javascript")


CORNER = Corner(
    title="Scripted",
    path="/scripted",
    summary="A list that JavaScript builds, with a filter and a Next button that has no address.",
    routes={"/scripted": lambda visit: render("scripted.html", visit), r"/scripted/stock\.js": _stock},
)
