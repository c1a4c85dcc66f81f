"""Turning values into what a sheet's cells hold, within Excel's limits."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from pagepluck.core.document import fix_surrogates, utf16_length
from pagepluck.core.export.decimal_places import NO_UNIT, Unit
from pagepluck.core.export.table_types import files_in
from pagepluck.core.export.xlsx.serial_dates import FIRST_SERIAL, to_serial
from pagepluck.core.export.xlsx.valid_hyperlinks import file_target, web_target
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column
from pagepluck.core.values import Amount, Cell, display_text, plain_text

SheetCell = tuple[str | float, str, str | None]
"""A cell's value, its style and its link's target. A style is one of the names below, or a number format."""
SheetRow = list[SheetCell | None]
PLAIN, HEADER, WRAPPED, LINK, WRAPPED_LINK = "", "header", "wrapped", "link", "wrapped link"
PICTURE = "picture"
"""The cell is empty, and shows a thumbnail of the file that its link names."""

MOST_LINKS = 65_530
"""Excel's limit for a sheet. Links stay in memory until the end, so it is kept for the workbook."""
_MOST_FORMATS = 200
_LINK_UNITS = 2079
_DIGITS = 15
_GENERAL_DIGITS = 12
"""With no format, Excel shows a number of this many digits as 1.2E+11."""
_FRACTION = re.compile(r"0\.0+")
_MOST_WRAPPED = 500
"""Excel shows line breaks only in a cell that wraps. A longer text would make its row fill the screen."""


class CellEncoder:
    """Encodes the cells of a workbook in `folder`. What passes a limit becomes text, and is counted."""

    def __init__(self, folder: Path) -> None:
        self.remarks: Counter[str] = Counter()
        self._folder = folder
        self._links = 0
        self._formats: set[str] = set()

    def for_column(
        self, column: Column, downloads: Path | None, least_places: Mapping[Unit, int]
    ) -> Callable[[Any], SheetCell]:
        """Return the encoder of a column's values.

        Names of files are relative to `downloads`. Numbers show the `least_places` of their unit, or more.
        """
        if column.download:
            return partial(self._encode_file, column, downloads)
        if column.type in ("number", "date"):
            return (
                partial(self._encode_number, least_places) if column.type == "number" else self._encode_date
            )
        if column.type == "link" or column.takes_url:
            return self._encode_link
        return encode_text

    def _encode_number(self, least_places: Mapping[Unit, int], cell: Decimal | str) -> SheetCell:
        if isinstance(cell, str):
            return encode_text(cell)
        digits = f"{cell:f}"
        places = len(digits.partition(".")[2])
        if isinstance(cell, Amount):
            unit = cell.before, cell.after
            pattern = _number_pattern(*unit, max(places, least_places.get(unit, 0)))
        elif not (places := max(places, least_places.get(NO_UNIT, 0))) and len(digits) < _GENERAL_DIGITS:
            return int(digits), PLAIN, None
        else:
            pattern = _number_pattern("", "", places)
        if len(digits) > _DIGITS and len(digits.replace(".", "").strip("-0")) > _DIGITS:
            return self._keep_as_text(cell)
        return (float(digits), pattern, None) if self._has_room(pattern) else self._keep_as_text(cell)

    def _encode_date(self, cell: date | str) -> SheetCell:
        if isinstance(cell, str):
            return encode_text(cell)
        days, pattern = to_serial(cell), "yyyy-mm-dd"
        if isinstance(cell, datetime):
            pattern += ' hh:mm:ss "UTC"' if cell.tzinfo else " hh:mm:ss"
        is_held = days >= FIRST_SERIAL and self._has_room(pattern)
        return (days, pattern, None) if is_held else self._keep_as_text(cell)

    def _has_room(self, pattern: str) -> bool:
        if len(self._formats) < _MOST_FORMATS:
            self._formats.add(pattern)
        return pattern in self._formats

    def _keep_as_text(self, cell: Cell) -> SheetCell:
        self.remarks[tr("Numbers and dates that Excel would change, kept as text")] += 1
        return encode_text(display_text(cell))

    def _encode_link(self, cell: str) -> SheetCell:
        target = web_target(cell)
        return self._add_link(cell, target) if target else encode_text(cell)

    def _add_link(self, text: str, target: str) -> SheetCell:
        if self._links < MOST_LINKS and (
            len(target) <= _LINK_UNITS // 2 or utf16_length(target) <= _LINK_UNITS
        ):
            self._links += 1
            return text, WRAPPED_LINK if "\n" in text else LINK, target
        self.remarks[tr("Links past Excel's limits of number or length, kept as text")] += 1
        return encode_text(text)

    def _encode_file(self, column: Column, downloads: Path | None, cell: Cell) -> SheetCell:
        """Link to a downloaded file, to the folder of several, or to the address of one not fetched."""
        text = plain_text(cell)
        if not downloads or not (path := find_download(column, downloads, text)):
            return self._encode_link(text)
        if downloads.resolve() == self._folder:
            path = path.relative_to(self._folder)
        return self._add_link(text, file_target(path.parent if files_in(column, text)[1:] else path))


def encode_text(text: str) -> SheetCell:
    is_wrapped = "\n" in text and len(text) <= _MOST_WRAPPED
    return text if text.isascii() else fix_surrogates(text), WRAPPED if is_wrapped else PLAIN, None


def without_places(style: str) -> str:
    """Return a number's style with no decimal places, so that those of one unit are equal."""
    return _FRACTION.sub("0", style) or "0"


def find_download(column: Column, folder: Path, cell: str) -> Path | None:
    """Return the first of a cell's files that is inside the folder."""
    for name in files_in(column, cell):
        try:
            if (path := (folder / name).resolve()).is_relative_to(folder.resolve()) and path.is_file():
                return path
        except (OSError, ValueError):
            continue
    return None


@lru_cache(maxsize=1024)
def _number_pattern(before: str, after: str, places: int) -> str:
    places = min(places - 2 if after == "%" else places, 30)
    fraction = f".{'0' * places}" if places > 0 else ""
    if after == "%" or not (before or after):
        return f"0{fraction}{after}"
    before, after = (f'"{sign}"' if sign else "" for sign in (before, after))
    return f"{before}#,##0{fraction}{after}"
