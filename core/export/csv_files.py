"""The .csv writer, and cells for the clipboard."""

from __future__ import annotations

import io
import locale
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import TextIO

from pagepluck.core.export.batching import batched
from pagepluck.core.export.row_pipeline import OutputRow, RowPipeline
from pagepluck.core.i18n import tr
from pagepluck.core.values import Cell, plain_text

# A sign alone, or a plain negative number, is harmless and common.
_FORMULA = re.compile(r"(?!-?[\d.,]*%?\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])")
_FORMULA_START = re.compile(r"[-=+@＝＋－＠\s]")
_OTHER_SEPARATOR = {",": ";", ";": ","}
# The places inside a text where a formula would begin, for an Excel that splits at the other separator.
_INNER_FORMULA = {
    separator: re.compile(rf'(?<=[{other}\r\n])(?="*(?:[=＝]|[-+@＋－＠][^{other}\r\n]*(?:\w\(|\|)))')
    for separator, other in _OTHER_SEPARATOR.items()
}


def write_csv(path: Path, rows: Iterable[OutputRow], pipeline: RowPipeline) -> None:
    separator = pipeline.options.separator or _excel_separator()
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.write("\ufeff")  # Without this mark, Excel reads the file in the computer's old code page.
        writer = _CsvWriter(file, separator, separator)
        writer.write_rows(chain([pipeline.names], map(itemgetter(1), rows)))
    pipeline.remarks[tr("Cells given a leading ' so that Excel takes none for a formula")] += writer.guarded


def clipboard_text(rows: Iterable[Sequence[Cell]]) -> str:
    """Return text that a spreadsheet pastes as cells."""
    text = io.StringIO()
    _CsvWriter(text, "\t", _excel_separator()).write_rows(rows)
    return text.getvalue().removesuffix("\r\n")


class _CsvWriter:
    """Writes the lines that `csv.writer` would, with no text that Excel could take for a formula.

    It works on a column of many rows at a time, as most columns need neither quotes nor a guard.
    """

    def __init__(self, file: TextIO, separator: str, excel_separator: str) -> None:
        self.guarded = 0
        """How many texts had to be kept from being formulas."""
        self._file, self._separator = file, separator
        self._point = "," if excel_separator == ";" else "."
        self._are_quotes_in_step = True

    def write_rows(self, rows: Iterable[Sequence[Cell]]) -> None:
        for batch in batched(rows, 200):
            columns = [self._spell(cells) for cells in zip(*batch, strict=True)]
            fields = zip(*map(self._quote_where_needed, columns), strict=True)
            lines = [self._separator.join(row) or '""' for row in fields]
            if self._may_be_split("".join(lines)):
                lines = list(map(self._guard_inside, lines, batch, zip(*columns, strict=True)))
            self._file.write("\r\n".join([*lines, ""]))

    def _spell(self, cells: Sequence[Cell]) -> list[str]:
        texts = [cell if isinstance(cell, str) else plain_text(cell) for cell in cells]
        for place, cell in enumerate(cells) if self._point != "." else ():
            if isinstance(cell, Decimal):
                texts[place] = texts[place].replace(".", self._point)
        if _FORMULA_START.search("".join(map(itemgetter(slice(1)), texts))):
            for place, cell in enumerate(cells):
                if isinstance(cell, str) and _FORMULA.match(cell):
                    texts[place] = f"'{cell}"
                    self.guarded += 1
        return texts

    def _quote_where_needed(self, texts: list[str]) -> list[str]:
        if not self._needs_quotes("".join(texts)):
            return texts
        return [_quote(text) if self._needs_quotes(text) else text for text in texts]

    def _needs_quotes(self, text: str) -> bool:
        return self._separator in text or '"' in text or "\n" in text or "\r" in text

    def _may_be_split(self, text: str) -> bool:
        """Whether an Excel that expects the other separator could begin a cell inside this text."""
        other = _OTHER_SEPARATOR.get(self._separator)
        return other is not None and (other in text or "\n" in text or "\r" in text)

    def _guard_inside(self, line: str, row: Sequence[Cell], texts: Sequence[str]) -> str:
        """Return the line, written again if such an Excel would find a formula inside one of its cells."""
        if not self._may_be_split(line):
            return line
        inner, fields = _INNER_FORMULA[self._separator], list(texts)
        risky = [place for place, cell in enumerate(row) if isinstance(cell, str) and inner.search(cell)]
        # To that Excel, quotes protect only a line's first cell, and only until it has met a stray quote.
        for place in (place for place in risky if place or not self._are_quotes_in_step):
            fields[place] = inner.sub("'", fields[place])
            self.guarded += 1
        quoted, other = '"'.join([*texts, ""]), _OTHER_SEPARATOR[self._separator]
        if any(f'{sign}"' in quoted for sign in (other, "\r", "\n")):
            self._are_quotes_in_step = False
        return self._separator.join(map(_quote, fields)) if risky else line


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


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
