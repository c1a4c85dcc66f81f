"""What a cell holds once it is converted, and how that is written as text."""

from __future__ import annotations

from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

Cell = str | Decimal | date | None
Cells = tuple[Cell, ...]


class Amount(Decimal):
    """A number that remembers its currency, percent sign or unit, which becomes the cell's format."""

    __slots__ = ("after", "before")
    before: str
    after: str

    def __reduce__(self) -> tuple[Any, ...]:
        return amount, (str(self), self.before, self.after)


def amount(number: str | Decimal, before: str, after: str) -> Amount:
    made = Amount(number)
    made.before, made.after = before, after
    return made


def plain_text(cell: Cell) -> str:
    """The exact value, as any program reads it: 1234.50, 2026-04-03."""
    if isinstance(cell, Decimal):
        return f"{cell:f}"
    if isinstance(cell, datetime):
        return cell.isoformat(" ")
    return "" if cell is None else str(cell)


def display_text(cell: Cell) -> str:
    """The value as a workbook shows it: £1,234.50, 12%."""
    if not isinstance(cell, Amount):
        return plain_text(cell)
    if cell.after == "%":
        return f"{cell.scaleb(2):f}%"
    return f"{'-' if cell < 0 else ''}{cell.before}{cell.copy_abs():,f}{cell.after}"


def without_zone(moment: datetime) -> datetime:
    """The time with no zone, moved to UTC if it had one, for the formats that cannot hold a zone."""
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
