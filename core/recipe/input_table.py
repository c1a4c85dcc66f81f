"""The user's own table of addresses or searches, whose columns stay beside the results."""

from typing import Annotated

from msgspec import Meta

from pagepluck.core.i18n import tr
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.frozen_struct import FrozenStruct


class InputTable(FrozenStruct, frozen=True):
    """A recipe's `[input_table]`. A run gives each of its rows, in order, with that row's results."""

    columns: tuple[Column, ...]
    """Only their names and types count. The address, or the inputs of the search, come last."""
    rows: tuple[tuple[str, ...], ...] = ()
    inputs: Annotated[int, Meta(ge=0)] = 0
    """How many inputs a search has. 0 for a table of addresses."""

    def __post_init__(self) -> None:
        width = len(self.columns)
        if width < max(self.inputs, 1) or any(len(row) != width for row in self.rows):
            raise ValueError(tr("Each row of the input table needs one cell for each of its columns"))

    def key_of(self, row: tuple[str, ...]) -> tuple[str, ...]:
        """Return the cells that say what is fetched for a row: its address, or its search's inputs."""
        return row[-max(self.inputs, 1) :]
