"""The .json and .jsonl writers."""

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path

from pagepluck.core.export.row_pipeline import OutputRow, RowPipeline
from pagepluck.core.values import Cell, plain_text

# Some readers of .jsonl take these for the end of a line.
_LINE_ENDS = re.compile("[\x85\u2028\u2029]")


def write_jsonl(path: Path, rows: Iterable[OutputRow], pipeline: RowPipeline) -> None:
    _write(path, (f"{record}\n" for record in _records(rows, pipeline.names)))


def write_json(path: Path, rows: Iterable[OutputRow], pipeline: RowPipeline) -> None:
    def pieces() -> Iterator[str]:
        for number, record in enumerate(_records(rows, pipeline.names)):
            yield f"{',' if number else '['}\n  {record}"
        yield "\n]\n"

    _write(path, pieces())


def _write(path: Path, pieces: Iterable[str]) -> None:
    # Python's escape for half a surrogate pair is also JSON's.
    with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        file.writelines(pieces)


def _records(rows: Iterable[OutputRow], names: list[str]) -> Iterator[str]:
    keys = [f"{_json(name)}: " for name in names]
    for _, row, _ in rows:
        record = ", ".join([key + _json(cell) for key, cell in zip(keys, row, strict=True)])
        yield f"{{{_LINE_ENDS.sub(lambda end: json.dumps(end[0])[1:-1], record)}}}"


def _json(cell: Cell) -> str:
    """Encode a cell as JSON. A number keeps every digit, which it would not as a float."""
    if isinstance(cell, str):
        return json.encoder.encode_basestring(cell)
    if cell is None:
        return "null"
    return plain_text(cell) if isinstance(cell, Decimal) else f'"{cell.isoformat()}"'
