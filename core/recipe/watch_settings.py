"""A recipe's `[watch]` table: how one run is compared with the last."""

from typing import Literal

from pagepluck.core.recipe.frozen_struct import FrozenStruct


class Watch(FrozenStruct, frozen=True):
    """A recipe's `[watch]` table: how one run is compared with the last."""

    key: tuple[str, ...] = ()
    """The columns that tell one row from another. Absent: proposed from the first check's rows."""
    number: str | None = None
    """The column that is charted, and held against the limits. Absent: proposed."""
    below: float | None = None
    above: float | None = None
    notify: Literal["changes", "limits"] = "changes"
    """What the window gives a notification for, besides a check that goes wrong."""
    changes: bool | None = None
    """Whether a refresh lists what is new, gone or changed. Absent: as the job's last refresh did."""
