"""What a run tells the user at its end."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pagepluck.core.crawl.column_findings import Finding
from pagepluck.core.crawl.engine.pause_policy import Halt
from pagepluck.core.crawl.progress import format_duration
from pagepluck.core.crawl.store.list_shortfalls import ListCounts
from pagepluck.core.document import GARBLED_ADVICE
from pagepluck.core.export import FailedPage, SaveResult, Table
from pagepluck.core.i18n import format_pages, format_rows, tr


class Summary(NamedTuple):
    """A run's outcome."""

    pages: int
    rows: int
    seconds: float
    empty_columns: tuple[str, ...]
    garbled_columns: tuple[str, ...]
    notes: tuple[str, ...]
    """Sentences on anything else that the user should know."""
    saved: SaveResult | None
    """None if nothing was saved: there were no rows or no output, or `problem` says why."""
    stopped: bool
    """It ended before every page was tried, and can be resumed."""
    problem: str | None
    """What stopped the run, or kept its rows from being saved."""
    path: Path
    """The run store."""
    table: Table
    list_counts: ListCounts = ListCounts()
    halt: Halt | None = None
    """The challenge or login at which it stopped."""
    findings: tuple[Finding, ...] = ()
    """What the user should check. They do not make the run incomplete."""
    missing_secret: tuple[str, str] | None = None
    """The site and the name of a secret for want of which a page failed."""

    @property
    def failures(self) -> Sequence[FailedPage]:
        return self.table.failures

    @property
    def can_resume(self) -> bool:
        may_fill = any(not (short.is_outgrown or short.lost_category) for short in self.list_counts.short)
        return bool(self.failures or self.stopped or self.problem or may_fill)

    @property
    def complete(self) -> bool:
        return bool(self.rows or self.saved) and not (self.can_resume or self.list_counts.short)

    @property
    def _collected(self) -> str:
        if self.saved is None or self.saved.added is None:
            return format_rows(self.rows)
        return tr("1 new row") if self.rows == 1 else tr("{:,} new rows").format(self.rows)

    @property
    def headline(self) -> str:
        found = tr("{} from {} in {}").format(
            self._collected, format_pages(self.pages), format_duration(self.seconds)
        )
        failed = format_pages(len(self.failures))
        if self.halt:
            return tr("Paused with {}.").format(found)
        if self.stopped:
            return tr("Stopped with {}.").format(found)
        if not (self.rows or self.saved):
            return (
                tr("No rows were found: {} failed.").format(failed)
                if self.failures
                else tr("No rows were found, so nothing was saved.")
            )
        if self.failures:
            return tr("Incomplete: {}; {} failed.").format(found, failed)
        if self.list_counts.short and not self.problem:
            if self.list_counts.lost_categories:
                return tr("Incomplete: {}; a chosen category was not found.").format(found)
            if missing := sum(short.missing for short in self.list_counts.short):
                return tr("Incomplete: {}; {:,} fewer than the site states.").format(found, missing)
            return tr("Incomplete: {}; the site has more.").format(found)
        return (tr("Not saved: {}.") if self.problem else tr("Done: {}.")).format(found)

    @property
    def remarks(self) -> list[str]:
        """Return everything to say after the headline, apart from the failed pages."""
        lines = [self.problem] if self.problem else []
        if len(self.empty_columns) == len(self.table.columns) and not (
            self.can_resume or self.list_counts.empty or self.list_counts.lost_categories
        ):
            lines.append(
                tr(
                    "The recipe matches nothing on the pages. The site may have changed: open the recipe "
                    "in the window and click the values again."
                )
            )
        if self.rows and self.empty_columns:
            lines.append(
                tr(
                    "Empty in every row: {}. If the page shows such a value, right-click the column in the "
                    "preview and choose “Click a missed value”. If not, delete the column."
                ).format(", ".join(self.empty_columns))
            )
        if self.garbled_columns:
            lines.append(
                tr("Some values look garbled in: {}. {}").format(
                    ", ".join(self.garbled_columns), GARBLED_ADVICE
                )
            )
        return [*lines, *self.list_counts.remarks, *self.notes]
