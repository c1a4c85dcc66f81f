"""Making the name of a column or a file unique by numbering it."""

from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path


def numbered_names(name: str, separator: str = " ") -> Iterator[str]:
    """Yield `Price`, `Price 2`, `Price 3` and so on without end."""
    yield name
    yield from (f"{name}{separator}{number}" for number in count(2))


def free_name(name: str, taken: Iterable[str]) -> str:
    """Return the name, numbered if it is taken. Capitals make no difference, as in Excel and SQL."""
    used = set(map(str.casefold, taken))
    return next(each for each in numbered_names(name) if each.casefold() not in used)


def free_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Return the names, numbered so that they differ from `taken` and from each other."""
    others, free = list(taken), list[str]()
    for name in names:
        free.append(free_name(name, others + free))
    return free


def numbered_paths(path: Path, separator: str = "-") -> Iterator[Path]:
    """Yield `books.csv`, `books-2.csv` and so on."""
    return map(path.with_stem, numbered_names(path.stem, separator))


def free_path(path: Path, separator: str = "-") -> Path:
    """Return the first numbered path at which there is no file."""
    return next(each for each in numbered_paths(path, separator) if not each.exists())
