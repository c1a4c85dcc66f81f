"""Failures that a user can act on. Each message names the cause, then the way out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class PluckError(Exception):
    """The base of every failure that is shown to the user as it is, with no traceback."""


class RecipeError(PluckError):
    """A recipe cannot be read or does not make sense."""


class SelectorError(RecipeError):
    """An XPath, CSS selector or regex is broken, or takes too long."""


class PageError(PluckError):
    """A page cannot be fetched or read."""


class LearnError(PluckError):
    """No rule satisfies the clicks."""


class OutputError(PluckError):
    """The rows cannot be saved where they were meant to go."""


class EditedOutput(OutputError):
    """A table that grows would take the place of a file that someone has worked on."""

    def __init__(self, file: Path, cause: str, way_out: str) -> None:
        super().__init__(f"{cause} {way_out}")
        self.file, self.cause = file, cause


@contextmanager
def translate_os_errors(kind: type[PluckError], text: str, place: Path | str) -> Iterator[None]:
    """An `OSError` is raised as `kind`. `text` has a gap for the place, then one for the system's words."""
    try:
        yield
    except OSError as error:
        raise kind(text.format(place, error.strerror)) from error
