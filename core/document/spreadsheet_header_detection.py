"""Finding the headings and the rows among a spreadsheet's cells, as people lay them out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Self

_SAMPLE_ROWS = 200
_ROWS_ABOVE_HEADINGS = 30
_FIGURE = re.compile(r"\W{0,2}\d[\d.,/: -]*%?")
_YEAR = re.compile(r"(?:19|20)\d\d(?:[-/].*)?")


class NumberCell(str):
    """The text of a cell that a workbook holds as a number."""


class DateCell(str):
    """The text of a cell that a workbook holds as a date."""


class LinkCell(str):
    """The address behind a cell's `words`."""

    words = ""

    @classmethod
    def of(cls, address: str, words: str) -> Self:
        cell = cls(address)
        cell.words = words or address
        return cell


def is_figure(cell: str) -> bool:
    """Whether a cell looks like a number or a date."""
    return _FIGURE.fullmatch(cell.strip()) is not None


def heading_key(heading: str) -> str:
    """Return a heading without the case, spaces and punctuation in which two files may differ."""
    return re.sub(r"[\s_:.'\"-]+", " ", heading).strip().casefold()


def drop_blanks(table: Iterable[Sequence[str]]) -> list[list[str]]:
    """Return the rows at one width, without blank rows and columns or a chat's code fences."""
    rows = [row for row in table if any(map(str.strip, row)) and not row[0].startswith("```")]
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell.strip()})
    return [[row[index] if index < len(row) else "" for index in used] for row in rows]


def first_table_row(rows: Sequence[Sequence[str]]) -> int:
    """Return the index of the row at which a table begins below any titles. No row may be blank."""
    filled = [[index for index, cell in enumerate(row) if cell.strip()] for row in rows[:_SAMPLE_ROWS]]
    wide = [indexes for indexes in filled if len(indexes) > 1]
    counts = Counter(index for indexes in wide for index in indexes)
    usual = {index for index, count in counts.items() if count * 2 > len(wide)}
    for number, indexes in enumerate(filled[:_ROWS_ABOVE_HEADINGS]):
        # A table's first column often has no heading.
        lacking = usual.difference(indexes, [min(usual)] if len(usual) > 2 else [])
        is_caption = (
            len(indexes) == 2
            and rows[number][indexes[0]].rstrip().endswith(":")
            and any(map(is_figure, rows[number]))
        )
        if len(indexes) > 1 and not lacking and not is_caption:
            return number
    return 0


def is_data_row(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a table's first row holds values: it has figures wherever the rows `below` have them."""
    columns = [[cell for cell in cells if cell.strip()] for cells in zip(*below[:_SAMPLE_ROWS], strict=True)]
    tops = [top for top, cells in zip(row, columns, strict=False) if cells and all(map(is_figure, cells))]
    if any("://" in cell for cell in row):
        return True
    return all(map(is_figure, tops)) and any(not _YEAR.fullmatch(top.strip()) for top in tops)
