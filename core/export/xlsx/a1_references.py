"""A1 references to cells and ranges. Columns count from 0, and rows from 1."""

import re
from functools import cache
from typing import NamedTuple, Self

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

LAST_ROW = 1_048_576
LAST_COLUMN = 16_383
_RANGE = re.compile(r"\$?([A-Z]+)\$?(\d+)(?::\$?([A-Z]+)\$?(\d+))?")


@cache
def column_number(letters: str) -> int:
    return int(xl_cell_to_rowcol(f"{letters}1")[1])


@cache
def column_letters(number: int) -> str:
    return str(xl_col_to_name(number))


class CellRange(NamedTuple):
    """A rectangle of cells, such as A1:C9, with both corners included."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def parse(cls, text: str) -> Self:
        if not (found := _RANGE.fullmatch(text)):
            raise ValueError(text)
        left, top, right, bottom = found.groups()
        return cls(column_number(left), int(top), column_number(right or left), int(bottom or top))

    def __str__(self) -> str:
        return f"{column_letters(self.left)}{self.top}:{column_letters(self.right)}{self.bottom}"

    def overlaps(self, other: "CellRange") -> bool:
        sideways = self.left <= other.right and other.left <= self.right
        return sideways and self.top <= other.bottom and other.top <= self.bottom
