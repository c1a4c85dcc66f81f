"""The shop by department: a menu of uneven depth that shows only its open branch, and a sale."""

from dataclasses import dataclass
from decimal import Decimal

from pagepluck.core.demo.book_data import ShopBook, books
from pagepluck.core.demo.paginator import Paginator
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, not_found, render

PER_PAGE = 8


@dataclass(frozen=True)
class Department:
    """A category of the shop, with its subcategories as `parts`."""

    name: str
    parts: tuple["Department", ...] = ()
    genre: str | None = None
    """Of the books that are in it and in none of its parts."""
    lists_all: bool = False
    """Whether its page also lists the books of its parts."""

    @property
    def path(self) -> str:
        return f"/departments/{self.name.lower().replace(' ', '-')}"

    @property
    def shelf(self) -> list[ShopBook]:
        genres = {self.genre, *(part.genre for part in self.parts if self.lists_all)}
        return [book for book in books() if book.genre in genres]


def _genre(name: str) -> Department:
    return Department(name, genre=name)


DEPARTMENTS = (
    _genre("Poetry"),
    Department(
        "Fiction",
        (_genre("Mystery"), Department("Other worlds", (_genre("Fantasy"), _genre("Science fiction")))),
    ),
    Department("Outdoors", (_genre("Travel"),), genre="Nature", lists_all=True),
    Department("At home", (_genre("Cookery"), _genre("History")), lists_all=True),
)


def sale_price(book: ShopBook) -> Decimal | None:
    return int(book.price * 3 / 4) + Decimal("0.99") if book.price and book.id % 3 == 0 else None


def _trail(path: str, among: tuple[Department, ...]) -> list[Department]:
    for department in among:
        if (below := _trail(path, department.parts)) or department.path == path:
            return [department, *below]
    return []


def _department(request: SiteRequest) -> SiteResponse:
    trail = _trail(request.path, DEPARTMENTS) if request.parts[0] else [DEPARTMENTS[0]]
    pages, page = Paginator(trail[-1].shelf if trail else [], PER_PAGE), request.number("page", 1)
    if not trail or page not in pages:
        return not_found(request)
    values = {"menu": DEPARTMENTS, "trail": trail, "sale": sale_price}
    return render("departments.html", request, books=pages[page], page=page, last=pages.last, **values)


SECTION = SiteSection(
    title="Departments",
    path="/departments",
    summary="Pick the books of one department, then right-click the menu and repeat for all of them.",
    routes={r"/departments(/[a-z-]+)?": _department},
)
