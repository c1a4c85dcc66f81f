"""A recipe's `[output]` table: which rows are saved, and how."""

from typing import Annotated, Literal

from msgspec import Meta

from pagepluck.core.recipe.frozen_struct import FrozenStruct

Extra = Literal["address", "page", "time"]
FilterTest = Literal["contains", "lacks", "is", "is not", "filled", "empty", "at least", "at most"]


class Filter(FrozenStruct, frozen=True):
    """A test that a row must pass to be saved."""

    column: str
    test: FilterTest
    value: str | int | float = ""


class Output(FrozenStruct, frozen=True):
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
    """In a database, a row updates the stored row that agrees with it in these columns.

    With `add_new`, they tell a new row from one that is collected already.
    """
    add_new: bool = False
    """A file keeps the rows of earlier runs, and gains only those that it lacks."""
    stop_at_known: bool = True
    """With `add_new`: paging ends where it reaches rows that are collected already."""
