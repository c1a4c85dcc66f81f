"""A sheet's cells. XlsxWriter drops in silence what passes a limit of Excel's, so each is met here."""

import re
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from pagepluck.core.document import fix_surrogates, utf16_length
from pagepluck.core.export.table import files_in
from pagepluck.core.export.xlsx.book import WorkbookDraft
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column
from pagepluck.core.values import Amount, Cell, display_text, plain_text, without_zone

CELL_UNITS = 32_767
MOST_LINKS = 65_530
"""Excel's limit for a sheet. Links stay in memory until the end, so it is kept for the workbook."""
_LINK_UNITS = 2079
_DIGITS = 15
_GENERAL_DIGITS = 12
"""With no format, Excel shows a number of this many digits as 1.2E+11."""
_FIRST_DAY = date(1900, 3, 1)
_DAY_ZERO = datetime(1899, 12, 30)
_MOST_WRAPPED = 500
"""Excel shows line breaks only in a cell that wraps. A longer text would make its row fill the screen."""
_LINKABLE = re.compile(r"(?:https?|ftp)://[^\x00-\x1f\ud800-\udfff\ufffe\uffff]+|mailto:[!-~]+")

WriteCell = Callable[[int, int, Any], int]
"""Gives XlsxWriter's code, which is 0 for a cell written whole."""


class CellWriter:
    """`folder` is what the names of downloaded files are relative to."""

    def __init__(self, book: WorkbookDraft, sheet: Worksheet, folder: Path | None) -> None:
        self._book, self._sheet, self._folder = book, sheet, folder
        # The public methods, less the wrapper that looks for an "A1" at every call.
        self._write_string: WriteCell = sheet._write_string
        self._write_number: Callable[[int, int, float, Format | None], int] = sheet._write_number
        self._number_formats: dict[tuple[str, str, int], Format | None] = {}
        self.picture_places: dict[int, int] = {}
        """For a column of downloads, the one that shows their thumbnails."""

    def for_column(self, column: Column) -> WriteCell:
        if column.download:
            return partial(self._file, column)
        if column.type in ("number", "date"):
            return self._number if column.type == "number" else self._date
        if column.type == "link" or column.take in ("link", "image"):
            return self._link
        return self._text

    def _text(self, row: int, place: int, text: str) -> int:
        text = fix_surrogates(text)
        if "\n" in text and len(text) <= _MOST_WRAPPED:
            return int(self._sheet.write_string(row, place, text, self._book.lines))
        if len(text) <= CELL_UNITS // 2:
            return self._write_string(row, place, text)
        pieces = _split_text(text)
        self._book.remarks[tr("Texts too long for a cell, which go on in the next column")] += len(pieces) > 1
        return any(self._sheet.write_string(row, at, piece) for at, piece in enumerate(pieces, place))

    def _number(self, row: int, place: int, cell: Decimal | str) -> int:
        if isinstance(cell, str):
            return self._text(row, place, cell)
        digits = f"{cell:f}"
        places = len(digits.partition(".")[2])
        if not places and len(digits) < _GENERAL_DIGITS and not isinstance(cell, Amount):
            return self._write_number(row, place, int(digits), None)
        shape = (cell.before, cell.after, places) if isinstance(cell, Amount) else ("", "", places)
        if shape not in self._number_formats:
            self._number_formats[shape] = self._book.format(_number_pattern(*shape))
        style = self._number_formats[shape]
        if style is None or (len(digits) > _DIGITS and len(digits.replace(".", "").strip("-0")) > _DIGITS):
            return self._as_text(row, place, cell)
        return self._write_number(row, place, float(digits), style)

    def _date(self, row: int, place: int, cell: date | str) -> int:
        if isinstance(cell, str):
            return self._text(row, place, cell)
        if cell.toordinal() < _FIRST_DAY.toordinal():
            return self._as_text(row, place, cell)
        if isinstance(cell, datetime):
            days = (without_zone(cell) - _DAY_ZERO).total_seconds() / 86_400
            pattern = 'yyyy-mm-dd hh:mm:ss "UTC"' if cell.tzinfo else "yyyy-mm-dd hh:mm:ss"
        else:
            days, pattern = cell.toordinal() - _DAY_ZERO.toordinal(), "yyyy-mm-dd"
        if (style := self._book.format(pattern)) is None:
            return self._as_text(row, place, cell)
        return self._write_number(row, place, days, style)

    def _as_text(self, row: int, place: int, cell: Cell) -> int:
        self._book.remarks[tr("Numbers and dates that Excel would change, kept as text")] += 1
        return self._text(row, place, display_text(cell))

    def _link(self, row: int, place: int, cell: str) -> int:
        return (
            self._linked(row, place, cell, cell)
            if _LINKABLE.fullmatch(cell)
            else self._text(row, place, cell)
        )

    def _linked(self, row: int, place: int, text: str, address: str) -> int:
        if self._book.links < MOST_LINKS and _escaped_length(address) <= _LINK_UNITS:
            self._book.links += 1
            style = self._book.link_lines if "\n" in text else None
            return int(self._sheet.write_url(row, place, address, style, text))
        self._book.remarks[tr("Links past Excel's limits of number or length, kept as text")] += 1
        return self._text(row, place, text)

    def _file(self, column: Column, row: int, place: int, cell: Cell) -> int:
        """A downloaded file's name, or its address if it was not fetched. Several link to their folder."""
        text, folder = plain_text(cell), self._folder
        names = files_in(column, text)
        found = ((name, _file_in(folder, name)) for name in names if folder)
        name, path = next((pair for pair in found if pair[1]), (text, None))
        if not folder or not path or len(text) > CELL_UNITS // 2:
            return self._link(row, place, text)
        if place in self.picture_places:
            from pagepluck.core.export.xlsx.thumbnails import add_thumbnail

            add_thumbnail(self._book, self._sheet, (row, self.picture_places[place]), path)
        target = Path(name) if folder.resolve() == self._book.folder else path
        return self._linked(
            row, place, text, f"external:{(target.parent if names[1:] else target).as_posix()}"
        )


def _file_in(folder: Path, name: str) -> Path | None:
    try:
        path = (folder / name).resolve()
        return path if path.is_relative_to(folder.resolve()) and path.is_file() else None
    except (OSError, ValueError):
        return None


def _escaped_length(address: str) -> int:
    return utf16_length(address) + 2 * len(re.findall(r'[" <>\[\]^`{}]|%(?!\w\w)', address))


def _split_text(text: str) -> list[str]:
    """Each fits a cell, which counts in UTF-16 units. No character is cut in two."""
    pieces, start = [], 0
    while start < len(text):
        units = text[start : start + CELL_UNITS].encode("utf-16-le", "replace")[: CELL_UNITS * 2]
        end = start + len(units.decode("utf-16-le", "ignore"))
        pieces.append(text[start:end])
        start = end
    return pieces


def _number_pattern(before: str, after: str, places: int) -> str:
    places = min(places - 2 if after == "%" else places, 30)
    fraction = f".{'0' * places}" if places > 0 else ""
    if after == "%" or not (before or after):
        return f"0{fraction}{after}"
    before, after = (f'"{sign}"' if sign else "" for sign in (before, after))
    return f"{before}#,##0{fraction}{after}"
