"""The shop itself: a paged list, a page for each book, and the covers."""

import textwrap
from collections.abc import Callable
from dataclasses import replace

from pagepluck.core.demo.book_data import ShopBook, books, shelves
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, not_found, render


def _shelf(request: SiteRequest) -> SiteResponse:
    page = request.number("page", 1)
    if not (shown := shelves()[page]):
        return not_found(request)
    return render("shop.html", request, books=shown, page=page, last=shelves().last, total=len(books()))


def _details(request: SiteRequest, book: ShopBook) -> SiteResponse:
    return render("book.html", request, book=book)


def _cover(request: SiteRequest, book: ShopBook) -> SiteResponse:
    drawing = render("cover.svg", request, book=book, lines=textwrap.wrap(book.title, 16))
    return replace(drawing, content_type="image/svg+xml")


def _for_book(
    route: Callable[[SiteRequest, ShopBook], SiteResponse],
) -> Callable[[SiteRequest], SiteResponse]:
    def answer(request: SiteRequest) -> SiteResponse:
        number = int(request.parts[0])
        return route(request, books()[number - 1]) if 0 < number <= len(books()) else not_found(request)

    return answer


SECTION = SiteSection(
    title="Bookshop",
    path="/",
    summary="A list over five pages, with a page of details for each book.",
    routes={
        "/": _shelf,
        r"/books/(\d{1,9})": _for_book(_details),
        r"/covers/(\d{1,9})\.svg": _for_book(_cover),
        "/practice": lambda request: render("practice.html", request),
    },
)
