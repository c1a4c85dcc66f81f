"""What a check tells the user."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.changes.history import Change
from pagepluck.core.crawl.progress import counted
from pagepluck.core.export.table import Failure, Saved

LISTED = 20


class Outcome(NamedTuple):
    saved: Saved | None = None
    """None if the check neither replaced the output nor entered the history."""
    breakage: tuple[str, ...] = ()
    """A sentence for each sign that the recipe no longer fits the site."""
    problem: str | None = None
    """Any other reason why nothing was saved."""
    failures: Sequence[Failure] = ()
    first: bool = False
    new: int = 0
    gone: int = 0
    changed: int = 0
    unchecked: int = 0
    """Rows that were not found, and may be on a page that failed or came back empty."""
    crossed: int = 0
    crossings: tuple[Change, ...] = ()
    changes: tuple[Change, ...] = ()
    """The first few, like `crossings`."""
    notes: tuple[str, ...] = ()

    @property
    def complete(self) -> bool:
        return self.saved is not None and not self.failures and not self.unchecked

    @property
    def has_changes(self) -> bool:
        return bool(self.new or self.gone or self.changed)

    @property
    def details(self) -> list[str]:
        """Everything to say after the headline, apart from the failed pages. Crossed limits come first."""
        changes = map(str, (*self.crossings, *(change for change in self.changes if not change.crossing)))
        more = [f"Only the first {LISTED} changes are listed here."] if len(self.changes) == LISTED else []
        return [*self.breakage, *changes, *more, *self.notes]

    @property
    def headline(self) -> str:
        if self.breakage:
            return (
                "The site seems to have changed its layout. Nothing was saved, and the last good rows stay."
            )
        if self.saved is None:
            return f"Nothing was saved. {self.problem}"
        rows = counted(self.saved.rows, "row")
        counts = {"new": self.new, "gone": self.gone, "changed": self.changed}
        news = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count) or "no changes"
        text = f"First check: {rows}." if self.first else f"Checked {rows}: {news}."
        if self.failures:
            text += f" {counted(len(self.failures), 'page')} failed."
        elif self.unchecked:
            text += " A page that had rows came back empty."
        return text + (f" {counted(self.unchecked, 'row')} could not be checked." if self.unchecked else "")
