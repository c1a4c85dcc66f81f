"""What changed in a refresh: single changes, and their counts."""

from decimal import Decimal
from typing import NamedTuple

from pagepluck.core.i18n import tr
from pagepluck.core.jobs.change_wording import cut, cut_to_difference, is_date
from pagepluck.core.values import Amount, Cell, amount, display_text, plain_text

LISTED = 20
JsonCell = str | list[str] | None
"""A cell as JSON: a number is its digits and the signs around it, and a date is text."""


class Change(NamedTuple):
    """A row that is new or gone, or one changed cell of a row."""

    kind: str
    """One of "new", "gone" and "changed"."""
    label: str
    key: str
    column: str | None
    old: JsonCell
    new: JsonCell
    crossing: str | None = None
    whole_row: str | None = None
    under: tuple[str, str] | None = None
    """For a row of a lower level: its own words, and the name of the row above it."""
    which: str | None = None
    """Where other rows have the same label: the key with its columns' names, such as "id: 17"."""

    def __str__(self) -> str:
        texts = cut_to_difference(display_text(decode_cell(self.old)), display_text(decode_cell(self.new)))
        old, new = map(_quote, (self.old, self.new), texts)
        text = {
            "new": tr("{0} is new"),
            "gone": tr("{0} is gone"),
            "changed": tr("{0}: {1} went from {2} to {3}"),
        }[self.kind]
        if self.kind == "new" and self.new:
            text = tr("{0} is new ({1}: {3})")
        name = tr("“{}” under “{}”").format(*self.under) if self.under else cut(self.label or self.key)
        if self.which and not self.under:
            name = tr("{} ({})").format(name, self.which)
        said = text.format(name, self.column, old, new)
        return tr("{}, {}").format(said, self.limit_crossed) if self.crossing else said

    @property
    def limit_crossed(self) -> str | None:
        """`crossing` in the user's language."""
        side, _, limit = (self.crossing or "").partition(" ")
        return {"below": tr("below {}"), "above": tr("above {}")}[side].format(limit) if side else None


class RowChanges(NamedTuple):
    """How a refresh's rows differ from the job's history."""

    first: bool = False
    """There was nothing to compare with."""
    new: int = 0
    gone: int = 0
    changed: int = 0
    unchecked: int = 0
    """Rows that were not found, and may be on a page that was not read."""
    crossed: int = 0
    crossings: tuple[Change, ...] = ()
    examples: tuple[Change, ...] = ()
    """The first few changes. `crossings` has the first few that crossed a limit."""

    @property
    def total(self) -> int:
        return self.new + self.gone + self.changed

    @property
    def listed(self) -> list[Change]:
        """The first few changes, each once. Those that crossed a limit come first."""
        return [*self.crossings, *(change for change in self.examples if not change.crossing)]

    @property
    def counts_text(self) -> str:
        counts = {tr("{:,} new"): self.new, tr("{:,} gone"): self.gone, tr("{:,} changed"): self.changed}
        return ", ".join(text.format(count) for text, count in counts.items() if count) or tr("no changes")


def _quote(value: JsonCell, text: str) -> str:
    if not text:
        return tr("nothing")
    return tr("“{}”").format(text) if isinstance(value, str) and not is_date(value) else text


def encode_cell(cell: Cell) -> JsonCell:
    if isinstance(cell, Decimal):
        return [plain_text(cell), cell.before, cell.after] if isinstance(cell, Amount) else [plain_text(cell)]
    return plain_text(cell) or None


def decode_cell(value: JsonCell) -> Cell:
    if isinstance(value, list):
        return amount(*value) if len(value) > 1 else Decimal(value[0])
    return value
