"""What a refresh tells the user."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pagepluck.core.export import FailedPage, SaveResult
from pagepluck.core.i18n import format_pages, format_rows, tr
from pagepluck.core.jobs import LISTED, RowChanges
from pagepluck.core.recipe import Paging, Recipe
from pagepluck.core.secrets import WantedSecret, secret_wanted_by

_NO_CHANGES = RowChanges()


class OutgrownList(NamedTuple):
    """A list that used to fit on one page, and now goes on."""

    depth: int
    paging: Paging | None
    """The rule that leads on, if one was found."""

    def followed_in(self, recipe: Recipe) -> Recipe:
        """Return the recipe with that rule as the list's next page."""
        return recipe.with_level(self.depth, next=self.paging)


class RefreshResult(NamedTuple):
    """A refresh's outcome: what was saved and what changed, or why nothing was."""

    saved: SaveResult | None = None
    """None if the refresh neither replaced the output nor entered the history."""
    breakage: tuple[str, ...] = ()
    """A sentence for each sign that the recipe no longer fits the site."""
    can_accept: bool = False
    """Despite the breakage there are rows, which the user may declare right."""
    problem: str | None = None
    """Any other reason why nothing was saved."""
    failures: Sequence[FailedPage] = ()
    short: bool = False
    """Fewer rows came than the site says it has."""
    changes: RowChanges = _NO_CHANGES
    notes: tuple[str, ...] = ()
    other_key: tuple[str, ...] | None = None
    """Nothing was saved, because rows that are new by the job's key are stored ones by this key."""
    lost_categories: tuple[str, ...] = ()
    outgrown: OutgrownList | None = None
    wanted_secret: WantedSecret | None = None
    """What the user must give for a refresh to work."""

    @classmethod
    def of_error(cls, error: Exception | None, recipe: Recipe) -> "RefreshResult":
        """Return the result of a refresh that raised, in words for someone at the window."""
        wanted = secret_wanted_by(error, recipe.fetch)
        return cls(problem=str(wanted or error), wanted_secret=wanted)

    @property
    def rows(self) -> int:
        return self.saved.rows if self.saved else 0

    @property
    def verdict(self) -> Literal["complete", "incomplete", "broken", "not saved"]:
        if self.saved is None:
            return "broken" if self.breakage else "not saved"
        return "complete" if self.complete else "incomplete"

    @property
    def complete(self) -> bool:
        return self.saved is not None and not (self.failures or self.changes.unchecked or self.short)

    @property
    def details(self) -> list[str]:
        """Everything to say after the headline, apart from the failed pages. Plain changes come last."""
        examples, crossings = self.changes.examples, map(str, self.changes.crossings)
        others = (str(change) for change in examples if not change.crossing)
        text = tr("Only the first {} changes are listed here.")
        more = [text.format(LISTED)] if len(examples) == LISTED else []
        return [*self.breakage, *crossings, *self.notes, *others, *more]

    @property
    def headline(self) -> str:
        if self.breakage:
            return tr(
                "The site seems to have changed its layout. Nothing was saved, and the last good rows stay."
            )
        if self.saved is None:
            return tr("Nothing was saved. {}").format(self.problem)
        rows = format_rows(self.saved.rows)
        text = tr("First run: {}.") if self.changes.first else tr("Checked {}: {}.")
        return " ".join((text.format(rows, self.changes.counts_text), *self._gaps()))

    def _gaps(self) -> Iterator[str]:
        if self.failures:
            yield tr("{} failed.").format(format_pages(len(self.failures)))
        elif self.lost_categories:
            yield tr("Chosen categories that were not found: {}.").format(", ".join(self.lost_categories))
        elif self.outgrown:
            yield tr("The list now goes on over more pages, which were not read.")
        elif self.short:
            yield tr("Fewer rows came than the site states.")
        elif self.changes.unchecked:
            yield tr("A page that had rows came back empty.")
        if self.changes.unchecked:
            yield tr("{} could not be checked.").format(format_rows(self.changes.unchecked))
