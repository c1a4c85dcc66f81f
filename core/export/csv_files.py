"""The .csv writer, and cells for the clipboard."""

from __future__ import annotations

import csv
import io
import locale
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import TextIO

from pagepluck.core.export.pipeline import RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.values import Cell, Cells, plain_text

# A sign alone, or a plain negative number, is harmless and common.
_FORMULA = re.compile(r"(?!-?[\d.,]*%?\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])")


def write_csv(path: Path, rows: Iterable[Cells], prepared: RowPipeline) -> None:
    separator = prepared.options.separator or _excel_separator()
    point = "," if separator == ";" else "."
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.write("\ufeff")  # Without this mark, Excel reads the file in the computer's old code page.
        guarded = _write_cells(file, chain([prepared.names], rows), separator, point)
    prepared.remarks[tr("Cells given a leading ' so that Excel takes none for a formula")] += guarded


def clipboard_text(rows: Iterable[Sequence[Cell]]) -> str:
    """Text that a spreadsheet pastes as cells."""
    text = io.StringIO()
    _write_cells(text, rows, "\t", "," if _excel_separator() == ";" else ".")
    return text.getvalue().removesuffix("\r\n")


def _write_cells(file: TextIO, rows: Iterable[Sequence[Cell]], separator: str, point: str) -> int:
    """Gives the number of texts that had to be kept from being formulas."""
    guarded = 0

    def field(cell: Cell) -> str:
        nonlocal guarded
        if not isinstance(cell, str):
            return plain_text(cell).replace(".", point) if isinstance(cell, Decimal) else plain_text(cell)
        if _FORMULA.match(cell):
            guarded += 1
            return f"'{cell}"
        return cell

    # Most cells begin with a letter or a digit, and are spared the call.
    fields = ([c if isinstance(c, str) and c[:1].isalnum() else field(c) for c in row] for row in rows)
    csv.writer(file, delimiter=separator).writerows(fields)
    return guarded


def _excel_separator() -> str:
    """Excel splits at semicolons on a computer that writes 1,5."""
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "")
        return ";" if locale.localeconv()["decimal_point"] == "," else ","
    except locale.Error:
        return ","
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
