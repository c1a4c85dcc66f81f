"""Reviews under each book: paged, cut short by "Read more", with stars, and in two layouts."""

from dataclasses import dataclass

from pagepluck.core.demo.book_data import ShopBook, books
from pagepluck.core.demo.paginator import Paginator
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, not_found, render

PER_PAGE = 3
_COUNTS = (3, 7, 0, 1, 4, 2)
_READERS = ("Anouk", "Bede", "Caspian", "Dilys", "Emeric", "Fenella", "Gideon", "Hesper", "Ivo")
_OPENINGS = (
    "I read it in two evenings and was sorry to reach the end.",
    "The start is slow, and the print is smaller than I like.",
    "A present for my aunt, who has now lent it to half the street.",
    "Not what the cover led me to expect, but none the worse for it.",
)
_ENDINGS = ("The last chapter alone is worth the price.", "", "I shall look out for the next one.")


@dataclass(frozen=True)
class Review:
    """One reader's review of a book."""

    reader: str
    stars: int
    opening: str
    ending: str
    """What "Read more" adds. The page holds it only in a script's data."""


def reviewed() -> tuple[ShopBook, ...]:
    return books()[: len(_COUNTS)]


def reviews_of(book: ShopBook) -> list[Review]:
    numbers = range(book.id * 5, book.id * 5 + _COUNTS[book.id - 1])
    return [Review(_READERS[n % 9], 1 + n * 3 % 5, _OPENINGS[n % 4], _ENDINGS[n % 3]) for n in numbers]


def _book(request: SiteRequest) -> SiteResponse:
    book = next((book for book in reviewed() if str(book.id) == request.parts[0]), None)
    pages, page = Paginator(reviews_of(book) if book else [], PER_PAGE), request.number("page", 1)
    if book is None or page not in pages:
        return not_found(request)
    values = {"page": page, "last": pages.last, "old": book.id == 4}
    return render("reviews.html", request, book=book, reviews=pages[page], **values)


SECTION = SiteSection(
    title="Reviews",
    path="/reviews",
    summary="Open each book's page and take a row for each review, with its stars and its whole text.",
    routes={
        "/reviews": lambda request: render("reviewed.html", request, books=reviewed()),
        r"/reviews/(\d+)": _book,
    },
)
