"""Numbering a name until it is free."""

from collections.abc import Container, Iterable, Iterator
from itertools import count


def numbered(name: str, separator: str = " ") -> Iterator[str]:
    """`Price`, `Price 2`, `Price 3` and so on without end."""
    yield name
    yield from (f"{name}{separator}{number}" for number in count(2))


def new_name(name: str, taken: Container[str]) -> str:
    """The name, numbered if it is taken letter for letter."""
    return next(each for each in numbered(name) if each not in taken)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it is taken. Capitals make no difference, as in Excel and SQL."""
    used = set(map(str.casefold, taken))
    return next(each for each in numbered(name) if each.casefold() not in used)
