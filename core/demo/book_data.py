"""The shop's books. Every title, author and number is invented."""

import csv
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from pagepluck.core.demo.paginator import Paginator

PER_PAGE = 20


@dataclass(frozen=True)
class ShopBook:
    """One book of the practice shop."""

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
        """Return the book as the site's JSON gives it."""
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
def books() -> tuple[ShopBook, ...]:
    """Return the books in the shop's order. A book's id is its position, from 1."""
    table = files("pagepluck.resources").joinpath("site", "books.csv").read_text(encoding="utf-8")
    rows = [{name: text or None for name, text in row.items()} for row in csv.DictReader(table.splitlines())]
    return msgspec.convert(rows, tuple[ShopBook, ...], strict=False)


def shelves() -> Paginator[ShopBook]:
    """Return the books cut into the shop's pages."""
    return Paginator(books(), PER_PAGE)
