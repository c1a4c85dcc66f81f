"""A recipe's `[output]` table: which rows are saved, and how."""

from typing import Annotated, Literal

from msgspec import Meta

from pagepluck.core.recipe.frozen_struct import FrozenStruct

Extra = Literal["address", "page", "time"]
FilterTest = Literal["contains", "lacks", "is", "is not", "filled", "empty", "at least", "at most"]
SHEET_NAME = r"^(?!')[^\x00-\x1f\[\]:*?/\\<>|\"]{1,28}(?<!')\Z"
"""What Excel accepts as a sheet's name, and Windows as part of a file's."""


class Filter(FrozenStruct, frozen=True):
    """A test that a row must pass to be saved."""

    column: str
    test: FilterTest
    value: str | int | float = ""


class Output(FrozenStruct, frozen=True):
    """A recipe's `[output]` table: which rows are saved, and how."""

    extra: tuple[Extra, ...] = ()
    """Further columns that say where and when each row was found."""
    unique: tuple[str, ...] = ()
    """Of the rows that agree in these columns, only the first is saved."""
    filters: tuple[Filter, ...] = ()
    split_rows: Annotated[int, Meta(ge=1)] | None = None
    split_into: Literal["sheets", "files"] = "sheets"
    thumbnails: bool = False
    """In a workbook, show downloaded pictures beside their names."""
    separator: Literal[",", ";"] | None = None
    """Between a CSV file's cells. Absent: the one that Excel expects on this computer."""
    table: Annotated[str, Meta(min_length=1)] = "pagepluck"
    key: tuple[str, ...] = ()
    """The columns by which a row is known from run to run. Absent: proposed, or in a database none."""
    add_new: bool = False
    """Rows that have left the site stay in the file."""
    stop_at_known: bool = True
    """With `add_new`: paging ends where it reaches rows that are collected already."""
    child_sheet: Annotated[str, Meta(pattern=SHEET_NAME)] | None = None
    """The name of a sheet of their own for the lowest level's rows."""
