"""A search form that posts, with results that are paged by a button."""

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.paginator import Paginator
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, render

_PER_PAGE = 8


def _search(request: SiteRequest) -> SiteResponse:
    words, page = request.form.get("q", "").strip(), max(request.number("page", 1), 1)
    found = [b for b in books() if words and words.lower() in f"{b.title} {b.author} {b.genre}".lower()]
    pages, genres = Paginator(found, _PER_PAGE), sorted({book.genre for book in books()})
    values = {"words": words, "total": len(found), "more": page < pages.last, "genres": genres}
    return render("search.html", request, books=pages[page], page=page, **values)


SECTION = SiteSection(
    title="Search",
    path="/search",
    summary="A search form to run for a list of keywords: choose Recipe, then Fill in the search form.",
    routes={"/search": _search},
)
