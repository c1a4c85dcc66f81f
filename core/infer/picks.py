"""Defines `Pick`: a user's click on a value, as an example for a column."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Pick:
    name: str
    """The column. Several picks with one name are examples of one column."""
    node: Any
    """An element, or a text or attribute node as `Page.xpath` gives them."""
    take: str = "text"
    part: str | None = None
    """The highlighted part of what `take` gives, when not all of it is wanted."""
    wanted: bool = True
    """False means "not this one"."""
    join: str | None = None
    """Take every value like this one in its row, with this between them."""
    visible: bool = False
    """Take the value only where the page shows it."""
