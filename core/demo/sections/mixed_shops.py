"""A buyer's list of addresses at three shops, each built in its own way. One needs JavaScript."""

import csv
import io
from dataclasses import replace

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.web_framework import (
    SiteRequest,
    SiteResponse,
    SiteSection,
    json_response,
    not_found,
    render,
)

_SHOPS = ("larch", "pellet", "nimbus")
_SCRIPTED = "nimbus"
_BOOKS = 12
_GONE = 999
SOLD_OUT_EVERY = 4


def _rows(request: SiteRequest) -> list[tuple[str, int, str]]:
    """Return the buyer's order numbers, quantities and addresses. One address has no page."""
    host = request.headers.get("host", "127.0.0.1")
    priced = [book.id for book in books() if book.price][:_BOOKS]
    rows = []
    for number, book in enumerate([*priced[:7], _GONE, *priced[7:]]):
        shop = _SHOPS[number % len(_SHOPS)]
        # Under its other name this server is a second site, which alone is rendered.
        site = host.replace("127.0.0.1", "localhost") if shop == _SCRIPTED else host
        rows.append((f"{number + 41:05}", number % 4 + 1, f"http://{site}/suppliers/{shop}/{book}"))
    return rows


def _list_page(request: SiteRequest) -> SiteResponse:
    return render("suppliers.html", request, rows=_rows(request), host=request.headers.get("host", ""))


def _list_file(request: SiteRequest) -> SiteResponse:
    text = io.StringIO()
    csv.writer(text).writerows([("Order no.", "Quantity", "Link"), *_rows(request)])
    return SiteResponse(text.getvalue().encode(), "text/csv; charset=utf-8")


def _product(request: SiteRequest) -> SiteResponse:
    shop, number = request.parts[0], int(request.parts[1])
    if not (0 < number <= len(books()) and books()[number - 1].price):
        return not_found(request)
    book = books()[number - 1]
    book = replace(book, stock=0) if number % SOLD_OUT_EVERY == 0 else book
    return (
        json_response(book.as_json())
        if shop == "data"
        else render("supplier.html", request, shop=shop, book=book)
    )


SECTION = SiteSection(
    title="Suppliers",
    path="/suppliers",
    summary="A spreadsheet of addresses at three shops, which becomes one table with no clicks in a page.",
    routes={
        "/suppliers": _list_page,
        r"/suppliers\.csv": _list_file,
        rf"/suppliers/(data|{'|'.join(_SHOPS)})/(\d{{1,6}})": _product,
    },
)
