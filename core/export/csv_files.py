"""The .csv writer, and cells for the clipboard."""

from __future__ import annotations

import io
import locale
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import TextIO

from pagepluck.core.export.row_pipeline import OutputRow, RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.values import Cell, plain_text

# A sign alone, or a plain negative number, is harmless and common.
_FORMULA = re.compile(r"(?!-?[\d.,]*%?\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])")
_OTHER_SEPARATOR = {",": ";", ";": ","}
# The places inside a text where a formula would begin, for an Excel that splits at the other separator.
_INNER_FORMULA = {
    separator: re.compile(rf'(?<=[{other}\r\n])(?="*(?:[=＝]|[-+@＋－＠][^{other}\r\n]*(?:\w\(|\|)))')
    for separator, other in _OTHER_SEPARATOR.items()
}


def write_csv(path: Path, rows: Iterable[OutputRow], pipeline: RowPipeline) -> None:
    separator = pipeline.options.separator or _excel_separator()
    point = "," if separator == ";" else "."
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.write("\ufeff")  # Without this mark, Excel reads the file in the computer's old code page.
        guarded = _write_cells(
            file, chain([pipeline.names], (cells for _, cells, _ in rows)), separator, point
        )
    pipeline.remarks[tr("Cells given a leading ' so that Excel takes none for a formula")] += guarded


def clipboard_text(rows: Iterable[Sequence[Cell]]) -> str:
    """Return text that a spreadsheet pastes as cells."""
    text = io.StringIO()
    _write_cells(text, rows, "\t", "," if _excel_separator() == ";" else ".")
    return text.getvalue().removesuffix("\r\n")


def _write_cells(file: TextIO, rows: Iterable[Sequence[Cell]], separator: str, point: str) -> int:
    """Write the rows, and return how many texts had to be kept from being formulas."""
    guarded = 0

    def field(cell: Cell) -> str:
        nonlocal guarded
        if not isinstance(cell, str):
            return plain_text(cell).replace(".", point) if isinstance(cell, Decimal) else plain_text(cell)
        if _FORMULA.match(cell):
            guarded += 1
            return f"'{cell}"
        return cell

    other, in_step = _OTHER_SEPARATOR.get(separator), True
    for row in rows:
        # Most cells begin with a letter or a digit, and are spared the call.
        fields = [c if isinstance(c, str) and c[:1].isalnum() else field(c) for c in row]
        line, risky = '"'.join([*fields, ""]), []
        if other and (other in line or "\n" in line or "\r" in line):
            inner = _INNER_FORMULA[separator]
            risky = [place for place, cell in enumerate(row) if isinstance(cell, str) and inner.search(cell)]
            # To that Excel, quotes protect only a line's first cell, and only until it has met a stray quote.
            for place in (place for place in risky if place or not in_step):
                fields[place] = inner.sub("'", fields[place])
                guarded += 1
            in_step = in_step and not any(f'{sign}"' in line for sign in (other, "\r", "\n"))
        file.write(_format_line(fields, separator, quote_all=bool(risky) or fields == [""]))
    return guarded


def _format_line(fields: list[str], separator: str, *, quote_all: bool) -> str:
    """Return the line that `csv.writer` would. That goes a character at a time, and is slower."""
    quoted = [
        '"' + text.replace('"', '""') + '"'
        if quote_all or separator in text or '"' in text or "\n" in text or "\r" in text
        else text
        for text in fields
    ]
    return separator.join(quoted) + "\r\n"


def _excel_separator() -> str:
    """Return the separator that Excel expects here: a semicolon on a computer that writes 1,5."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
