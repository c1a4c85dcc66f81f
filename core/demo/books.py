"""The shop's books. Every title, author and number is invented."""

import csv
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

PER_PAGE = 20


@dataclass(frozen=True)
class Book:
    id: int
    title: str
    author: str
    genre: str
    price: Decimal | None
    rating: Decimal | None
    stock: int
    published: date
    pages: int | None
    isbn: str
    description: str

    @property
    def path(self) -> str:
        return f"/books/{self.id}"

    @property
    def cover(self) -> str:
        return f"/covers/{self.id}.svg"

    def as_json(self) -> dict[str, Any]:
        """The book as the site's JSON gives it."""
        return {
            "id": self.id,
            "title": self.title,
            "author": self.author,
            "genre": self.genre,
            "price": self.price and float(self.price),
            "rating": self.rating and float(self.rating),
            "stock": self.stock,
            "url": self.path,
            "cover": self.cover,
        }


@cache
def books() -> tuple[Book, ...]:
    """In the shop's order. A book's id is its place, from 1."""
    table = files("pagepluck.resources").joinpath("site", "books.csv").read_text(encoding="utf-8")
    return tuple(map(_book, csv.DictReader(table.splitlines())))


def last_page() -> int:
    return -(-len(books()) // PER_PAGE)


def books_on(page: int) -> tuple[Book, ...]:
    """One page's books; none past either end."""
    return books()[(page - 1) * PER_PAGE : page * PER_PAGE] if page > 0 else ()


def _book(row: dict[str, str]) -> Book:
    return Book(
        id=int(row["id"]),
        title=row["title"],
        author=row["author"],
        genre=row["genre"],
        price=Decimal(row["price"]) if row["price"] else None,
        rating=Decimal(row["rating"]) if row["rating"] else None,
        stock=int(row["stock"]),
        published=date.fromisoformat(row["published"]),
        pages=int(row["pages"]) if row["pages"] else None,
        isbn=row["isbn"],
        description=row["description"],
    )
