"""A search form that posts, with results that are paged by a button."""

from pagepluck.core.demo.books import books
from pagepluck.core.demo.web import Corner, Reply, Visit, render

_PER_PAGE = 8


def _search(visit: Visit) -> Reply:
    words, page = visit.form.get("q", "").strip(), max(visit.number("page", 1), 1)
    found = [b for b in books() if words and words.lower() in f"{b.title} {b.author} {b.genre}".lower()]
    shown = found[(page - 1) * _PER_PAGE : page * _PER_PAGE]
    genres = sorted({book.genre for book in books()})
    more = page * _PER_PAGE < len(found)
    return render(
        "search.html", visit, words=words, books=shown, total=len(found), page=page, more=more, genres=genres
    )


CORNER = Corner(
    title="Search",
    path="/search",
    summary="A search form to run for a list of keywords: choose Recipe, then Fill in the search form.",
    routes={"/search": _search},
)
