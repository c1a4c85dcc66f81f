"""A name for a column, from what the page calls its values."""

from collections.abc import Collection
from typing import Any

from pagepluck.core.documents.page import Page


def name_column(page: Page, node: Any, take: str, taken: Collection[str]) -> str:
    name = take.lstrip("@").capitalize()
    return next(n for n in (name, *(f"{name} {i}" for i in range(2, len(taken) + 3))) if n not in taken)
