"""The rows of a workbook, as text."""

import re
import warnings
from typing import Any, BinaryIO

import openpyxl

from pagepluck.core.document import WEB


def read_sheets(file: BinaryIO, links: bool) -> list[list[list[str]]]:
    """Return the rows of each visible sheet.

    With `links`, the address behind a cell's words takes their place.
    """
    with warnings.catch_warnings(action="ignore"):
        # Only the slow way of reading sees those addresses.
        values = openpyxl.load_workbook(file, data_only=True)
        formulas = openpyxl.load_workbook(file, read_only=True)
        return [
            _sheet_rows(sheet, formulas[sheet.title], links)
            for sheet in values.worksheets
            if sheet.sheet_state == "visible"
        ]


def _sheet_rows(values: Any, formulas: Any, links: bool) -> list[list[str]]:
    rows = [[_cell_text(cell, links) for cell in row] for row in values.iter_rows()]
    for merged in values.merged_cells.ranges:
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    formulas.reset_dimensions()
    for cell in (cell for row in formulas.iter_rows() for cell in row) if links else ():
        if link := re.match(r'=HYPERLINK\(\s*"([^"]+)"\s*[,;)]', str(cell.value), re.IGNORECASE):
            rows[cell.row - 1][cell.column - 1] = link[1]
    return rows


def _cell_text(cell: Any, links: bool) -> str:
    text = "" if cell.value is None else str(cell.value)
    if cell.data_type == "d":
        text = text.removesuffix(" 00:00:00")
    elif cell.data_type == "n" and text:
        # A postcode or an id whose leading zeros are only in the cell's format.
        zeros = re.fullmatch("0*", cell.number_format)
        text = text.removesuffix(".0").zfill(len(zeros[0]) if zeros else 0)
    target = links and cell.hyperlink and cell.hyperlink.target
    return target if target and not text.strip().startswith(WEB) else text
