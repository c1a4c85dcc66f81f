"""The shop over four days, for practising a watch. A button on its pages goes on to the next day."""

from dataclasses import replace
from decimal import Decimal
from zlib import crc32

from pagepluck.core.demo.book_data import PER_PAGE, ShopBook, books
from pagepluck.core.demo.paginator import Paginator
from pagepluck.core.demo.web_framework import (
    SiteRequest,
    SiteResponse,
    SiteSection,
    not_found,
    redirect,
    render,
)

DAYS = {
    1: "Watch this list, then go on to the next day and check again.",
    2: "Some prices have changed. One book is gone, and one is new.",
    3: "Another price has changed, and page 3 is missing.",
    4: "The same books, in a new design.",
}
_MISSING_PAGE = 3
_days: dict[str, int] = {}
"""By the server's address, since a process may serve the site more than once."""


def books_of_day(day: int) -> list[ShopBook]:
    if day == 1:
        return list(books()[:-1])
    return [replace(book, price=_price(book, day)) for book in books() if book.id != 7]


def _price(book: ShopBook, day: int) -> Decimal | None:
    factor = "0.8" if book.id % 24 == 3 else "1.1" if book.id == 12 and day > 2 else "1"
    return book.price and round(book.price * Decimal(factor), 2)


def _shelf(request: SiteRequest) -> SiteResponse:
    day, page = _days.get(request.headers["host"], 1), request.number("page", 1)
    pages = Paginator(books_of_day(day), PER_PAGE)
    if page not in pages or (day, page) == (3, _MISSING_PAGE):
        return not_found(request)
    response = render(
        "market.html", request, books=pages[page], page=page, last=pages.last, day=day, news=DAYS[day]
    )
    tag = {"ETag": f'"{crc32(response.body):x}"'}
    if request.headers.get("if-none-match") == tag["ETag"]:
        return SiteResponse(b"", status=304, headers=tag)
    return replace(response, headers=tag)


def _next_day(request: SiteRequest) -> SiteResponse:
    if request.method == "POST":
        host = request.headers["host"]
        _days[host] = request.number("day", 1) if request.number("day", 1) in DAYS else 1
    return redirect("/market")


SECTION = SiteSection(
    title="Market",
    path="/market",
    summary="Prices that change from day to day, a page that fails, and a redesign: for watching.",
    routes={"/market": _shelf, "/market/day": _next_day},
)
