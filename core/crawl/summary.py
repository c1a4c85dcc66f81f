"""What a run tells the user at its end."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pagepluck.core.crawl.progress import counted, duration
from pagepluck.core.documents.encodings import GARBLED_ADVICE
from pagepluck.core.export.table import Failure, Saved, Table


class Summary(NamedTuple):
    pages: int
    rows: int
    seconds: float
    empty_columns: tuple[str, ...]
    garbled_columns: tuple[str, ...]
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
    table: Table

    @property
    def failures(self) -> Sequence[Failure]:
        return self.table.failures

    @property
    def can_resume(self) -> bool:
        return bool(self.failures or self.stopped or self.problem)

    @property
    def complete(self) -> bool:
        return self.rows > 0 and not self.can_resume

    @property
    def headline(self) -> str:
        found = f"{counted(self.rows, 'row')} from {counted(self.pages, 'page')} in {duration(self.seconds)}"
        if self.stopped:
            return f"Stopped with {found}."
        if not self.rows:
            failed = f": {counted(len(self.failures), 'page')} failed" if self.failures else ""
            return f"No rows were found{failed}. Nothing was saved."
        if self.failures:
            return f"Incomplete: {found}; {counted(len(self.failures), 'page')} failed."
        return f"{'Not saved' if self.problem else 'Done'}: {found}."

    @property
    def remarks(self) -> list[str]:
        """Everything to say after the headline, apart from the failed pages."""
        lines = [self.problem] if self.problem else []
        if len(self.empty_columns) == len(self.table.columns) and not self.can_resume:
            lines.append(
                "The recipe matches nothing on the pages. The site may have changed: "
                "open the recipe in the window and click the values again."
            )
        if self.rows and self.empty_columns:
            lines.append(f"Empty in every row: {', '.join(self.empty_columns)}. Click those values again.")
        if self.garbled_columns:
            lines.append(f"Some values look garbled in: {', '.join(self.garbled_columns)}. {GARBLED_ADVICE}")
        return [*lines, *self.notes]
