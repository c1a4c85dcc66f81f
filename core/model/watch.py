"""A recipe's `[watch]` table: how one run is compared with the last."""

from typing import Literal, Self

from pagepluck.core.model.value import Value


class Watch(Value, frozen=True):
    key: tuple[str, ...] = ()
    """The columns that tell one row from another. Absent: proposed from the first check's rows."""
    number: str | None = None
    """The column that is charted, and held against the limits. Absent: proposed."""
    below: float | None = None
    above: float | None = None
    notify: Literal["changes", "limits"] = "changes"
    """What the window gives a notification for, besides a check that goes wrong."""

    def renamed(self, old: str, new: str | None) -> Self:
        """After a column is renamed, or with None deleted."""
        key = () if new is None and old in self.key else tuple(new or n if n == old else n for n in self.key)
        return self.but(key=key, number=new if self.number == old else self.number)
