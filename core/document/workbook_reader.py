"""Reading the rows of a workbook as text."""

import re
import warnings
import zipfile
from decimal import Decimal
from typing import Any, BinaryIO

import openpyxl

from pagepluck.core.document.spreadsheet_header_detection import DateCell, LinkCell, NumberCell
from pagepluck.core.document.urls import WEB

LARGEST_UNPACKED = 200 * 2**20


class WorkbookTooLarge(Exception):
    """A workbook's sheets unpack to more than `LARGEST_UNPACKED`."""


def read_sheets(file: BinaryIO, links: bool) -> dict[str, list[list[str]]]:
    """Return the rows of each visible sheet, by its name.

    With `links`, the address behind a cell's words takes their place. A damaged file may raise anything.
    """
    with zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist() if ".xml" in part.filename) > LARGEST_UNPACKED:
            raise WorkbookTooLarge
    with warnings.catch_warnings(action="ignore"):
        # Only the slow way of reading sees links and merged cells.
        values = openpyxl.load_workbook(file, data_only=True)
        sheets = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        found = {sheet.title: _sheet_rows(sheet, links) for sheet in sheets}
        if links:
            formulas = openpyxl.load_workbook(file, read_only=True)
            for name, rows in found.items():
                _add_link_formulas(rows, formulas[name])
        return found


def _sheet_rows(sheet: Any, links: bool) -> list[list[str]]:
    # `iter_rows` would make a cell for every place up to the last one that has a format.
    rows: list[list[str]] = []
    for (row, column), cell in sheet._cells.items():
        if cell.value is not None or cell.hyperlink:
            _put(rows, row, column, _cell_text(cell, links))
    for merged in sheet.merged_cells.ranges:
        first = sheet.cell(merged.min_row, merged.min_col)
        for row in range(merged.min_row + 1, min(merged.max_row, len(rows)) + 1):
            _put(rows, row, merged.min_col, _cell_text(first, links))
    return rows


def _add_link_formulas(rows: list[list[str]], formulas: Any) -> None:
    formulas.reset_dimensions()
    for cell in (cell for row in formulas.iter_rows() for cell in row if cell.data_type == "f"):
        if link := re.match(r'=HYPERLINK\(\s*"([^"]+)"\s*[,;)]', str(cell.value), re.IGNORECASE):
            shown = (
                "".join(rows[cell.row - 1][cell.column - 1 : cell.column]) if cell.row <= len(rows) else ""
            )
            _put(rows, cell.row, cell.column, LinkCell.of(link[1], shown))


def _put(rows: list[list[str]], row: int, column: int, text: str) -> None:
    rows.extend([] for _ in range(row - len(rows)))
    cells = rows[row - 1]
    cells.extend([""] * (column - len(cells)))
    cells[column - 1] = text


def _cell_text(cell: Any, links: bool) -> str:
    text = "" if cell.value is None else str(cell.value)
    if cell.data_type == "d":
        text = DateCell(text.removesuffix(" 00:00:00")) if hasattr(cell.value, "year") else text
    elif cell.data_type == "b":
        text = text.upper()
    elif cell.data_type == "n" and text:
        text = _number_text(cell.value, cell.number_format)
    target = links and cell.hyperlink and cell.hyperlink.target
    return LinkCell.of(target, text) if target and not text.strip().startswith(WEB) else text


def _number_text(value: float, number_format: str) -> str:
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if number_format.endswith("%"):
        return NumberCell(f"{number.scaleb(2):f}%")
    # A postcode or an id may have its leading zeros only in the cell's format.
    if re.fullmatch("00+", number_format):
        return f"{number:f}".zfill(len(number_format))
    return NumberCell(f"{number:f}")
