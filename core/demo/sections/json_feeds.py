"""The books as data: JSON with each kind of paging, and a feed."""

from dataclasses import replace

from pagepluck.core.demo.book_data import PER_PAGE, books, shelves
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, json_response, render


def _by_page(request: SiteRequest) -> SiteResponse:
    page = request.number("page", 1)
    return json_response(
        {"page": page, "pages": shelves().last, "books": [b.as_json() for b in shelves()[page]]}
    )


def _by_cursor(request: SiteRequest) -> SiteResponse:
    cursors = [f"after-{book.isbn[-6:]}" for book in books()]
    cursor = request.query.get("cursor", "")
    start = cursors.index(cursor) + 1 if cursor in cursors else 0
    end = start + PER_PAGE
    shown = [book.as_json() for book in books()[start:end]]
    return json_response({"books": shown, "next_cursor": cursors[end - 1] if end < len(cursors) else None})


def _by_genre(request: SiteRequest) -> SiteResponse:
    genres = [
        {
            "name": genre,
            "books": [{"title": b.title, "author": b.author} for b in books() if b.genre == genre],
        }
        for genre in sorted({book.genre for book in books()})
    ]
    return json_response({"genres": genres})


def _page_with_json_ld(request: SiteRequest) -> SiteResponse:
    shown = shelves()[1]
    listed = [{"@type": "Book", "name": book.title, "isbn": book.isbn, "genre": book.genre} for book in shown]
    return render(
        "described.html", request, books=shown, data={"@type": "ItemList", "itemListElement": listed}
    )


def _feed(request: SiteRequest) -> SiteResponse:
    page = request.number("page", 1)
    feed = render("feed.xml", request, books=shelves()[page], page=page, last=shelves().last)
    return replace(feed, content_type="application/atom+xml")


SECTION = SiteSection(
    title="JSON and XML",
    path="/data",
    summary="The same books as JSON, as lists inside lists, and as a feed.",
    routes={
        "/data": lambda request: render("data.html", request),
        "/data/described": _page_with_json_ld,
        "/api/books": _by_page,
        "/api/stream": _by_cursor,
        "/api/genres": _by_genre,
        r"/feed\.xml": _feed,
    },
)
