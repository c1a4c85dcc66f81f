"""The .csv, .json and .jsonl writers."""

from __future__ import annotations

import csv
import io
import json
import locale
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import TextIO

from pagepluck.core.export.prepared import Prepared
from pagepluck.core.values.cells import Cell, Cells, plain
from pagepluck.core.words import tr

# A sign alone, or a plain negative number, is harmless and common.
_FORMULA = re.compile(r"(?!-?[\d.,]*%?\Z)(?:\s*[-=+@＝＋－＠]|[\t\r])")
# Some readers of .jsonl take these for the end of a line.
_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


def write_csv(path: Path, rows: Iterable[Cells], prepared: Prepared) -> None:
    separator = prepared.options.separator or _excel_separator()
    # Without the byte order mark, Excel reads the file in the computer's old code page.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        guarded = _write_cells(
            file, chain([prepared.names], rows), separator, "," if separator == ";" else "."
        )
    prepared.remarks[tr("Cells given a leading ' so that Excel takes none for a formula")] += guarded


def pasteable(rows: Iterable[Sequence[Cell]]) -> str:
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
            return plain(cell).replace(".", point) if isinstance(cell, Decimal) else plain(cell)
        if _FORMULA.match(cell):
            guarded += 1
            return f"'{cell}"
        return cell

    csv.writer(file, delimiter=separator).writerows(map(field, row) for row in rows)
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


def write_jsonl(path: Path, rows: Iterable[Cells], prepared: Prepared) -> None:
    _write(path, (f"{record}\n" for record in _records(rows, prepared.names)))


def write_json(path: Path, rows: Iterable[Cells], prepared: Prepared) -> None:
    def pieces() -> Iterator[str]:
        for number, record in enumerate(_records(rows, prepared.names)):
            yield f"{',' if number else '['}\n  {record}"
        yield "\n]\n"

    _write(path, pieces())


def _write(path: Path, pieces: Iterable[str]) -> None:
    # Python's escape for half a surrogate pair is also JSON's.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines(pieces)


def _records(rows: Iterable[Cells], names: list[str]) -> Iterator[str]:
    keys = [f"{_json(name)}: " for name in names]
    for row in rows:
        record = ", ".join([key + _json(cell) for key, cell in zip(keys, row, strict=True)])
        yield f"{{{_LINE_ENDS.sub(lambda end: json.dumps(end[0])[1:-1], record)}}}"


def _json(cell: Cell) -> str:
    """A number keeps every digit, which it would not as a float."""
    if isinstance(cell, str):
        return json.encoder.encode_basestring(cell)
    if cell is None:
        return "null"
    return plain(cell) if isinstance(cell, Decimal) else f'"{cell.isoformat()}"'
