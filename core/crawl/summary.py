"""What a run tells the user at its end."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pagepluck.core.crawl.progress import counted, duration
from pagepluck.core.documents.encodings import GARBLED_ADVICE, looks_garbled
from pagepluck.core.export.table import Failure, Saved, Table


class Survey(NamedTuple):
    rows: int
    empty: tuple[str, ...]
    garbled: tuple[str, ...]


class Summary(NamedTuple):
    pages: int
    rows: int
    seconds: float
    failures: Sequence[Failure]
    empty_columns: tuple[str, ...]
    notes: tuple[str, ...]
    """Sentences on anything else that the user should know."""
    saved: Saved | None
    """None if nothing was saved: there were no rows or no output, or `problem` says why."""
    stopped: bool
    """It ended before every page was tried, and can be resumed."""
    problem: str | None
    """What stopped the run, or kept its rows from being saved."""
    path: Path
    """The run store."""

    @property
    def complete(self) -> bool:
        return self.rows > 0 and not (self.failures or self.stopped or self.problem)

    @property
    def headline(self) -> str:
        found = f"{counted(self.rows, 'row')} from {counted(self.pages, 'page')} in {duration(self.seconds)}"
        if self.stopped:
            return f"Stopped with {found}."
        if not self.rows:
            return "No rows were found, so nothing was saved."
        if self.failures:
            return f"Incomplete: {found}; {counted(len(self.failures), 'page')} failed."
        return f"{'Not saved' if self.problem else 'Done'}: {found}."

    @property
    def remarks(self) -> list[str]:
        """Everything to say after the headline, apart from the failed pages."""
        lines = [self.problem] if self.problem else []
        if not (self.rows or self.failures or self.stopped):
            lines.append(
                "The recipe matches nothing on the pages. The site may have changed: "
                "open the recipe in the window and click the values again."
            )
        if self.rows and self.empty_columns:
            lines.append(f"Empty in every row: {', '.join(self.empty_columns)}. Click those values again.")
        return [*lines, *self.notes, *(self.saved.notes if self.saved else ())]


def survey(table: Table) -> Survey:
    """A table in which every cell is empty has no rows worth the name."""
    empty, sound = set(range(len(table.columns))), set(range(len(table.columns)))
    rows = 0
    for row in table.rows():
        rows += 1
        if empty:
            empty = {place for place in empty if not row[place]}
        sound -= {n for n in sound if (text := row[n]) and not text.isascii() and looks_garbled(text)}
    names = list(enumerate(column.name for column in table.columns))
    return Survey(
        rows if len(empty) < len(names) else 0,
        tuple(name for place, name in names if place in empty),
        tuple(name for place, name in names if place not in sound),
    )


def garbled_note(names: Sequence[str]) -> list[str]:
    return [f"Some values look garbled in: {', '.join(names)}. {GARBLED_ADVICE}"] if names else []
