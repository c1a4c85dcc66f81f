"""The shop itself: a paged list, a page for each book, and the covers."""

import textwrap
from collections.abc import Callable
from dataclasses import replace

from pagepluck.core.demo.books import ShopBook, books, shelves
from pagepluck.core.demo.framework import SiteRequest, SiteResponse, SiteSection, not_found, render


def _shelf(visit: SiteRequest) -> SiteResponse:
    page = visit.number("page", 1)
    if not (shown := shelves()[page]):
        return not_found(visit)
    return render("shop.html", visit, books=shown, page=page, last=shelves().last, total=len(books()))


def _details(visit: SiteRequest, book: ShopBook) -> SiteResponse:
    return render("book.html", visit, book=book)


def _cover(visit: SiteRequest, book: ShopBook) -> SiteResponse:
    drawing = render("cover.svg", visit, book=book, lines=textwrap.wrap(book.title, 16))
    return replace(drawing, content_type="image/svg+xml")


def _for_book(
    route: Callable[[SiteRequest, ShopBook], SiteResponse],
) -> Callable[[SiteRequest], SiteResponse]:
    def answer(visit: SiteRequest) -> SiteResponse:
        number = int(visit.parts[0])
        return route(visit, books()[number - 1]) if 0 < number <= len(books()) else not_found(visit)

    return answer


CORNER = SiteSection(
    title="Bookshop",
    path="/",
    summary="A list over five pages, with a page of details for each book.",
    routes={
        "/": _shelf,
        r"/books/(\d{1,9})": _for_book(_details),
        r"/covers/(\d{1,9})\.svg": _for_book(_cover),
        "/practice": lambda visit: render("practice.html", visit),
    },
)
