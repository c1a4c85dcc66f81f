"""The baseline: what PagePluck last wrote in a workbook's sheets. Whatever differs from it is the user's."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from pagepluck.core.export.batching import batched
from pagepluck.core.export.xlsx.cell_encoder import SheetRow

ROWS_ROLE = "rows"
"""The role of the first sheet, and the start of that of every other with collected rows."""
STAMP_PROPERTY = "PagePluck rows"
"""The workbook's custom property that names its baseline, and so gives away an older version of the file."""
BaselineRow = tuple[int, SheetRow]
"""A row's id, and its cells."""
_INDEX = "sheets.json"
_decode_rows = msgspec.msgpack.Decoder(list[BaselineRow]).decode


class SheetInfo(msgspec.Struct, frozen=True):
    """A sheet's name, columns and key, as PagePluck last wrote them."""

    name: str
    columns: list[str]
    """An id for each column, which outlasts a change of its name."""
    headings: list[str]
    shown_headings: list[str]
    """As they stand in the sheet, where the user may have changed them."""
    key: list[int] = []
    table: str | None = None
    """The name of its Excel Table. Only a sheet of collected rows has one; the others are reports."""
    is_continued: bool = False
    """It has the rows that did not fit on the sheet before."""
    id_columns: list[str] = []
    """The columns that the rows' ids are made from. None of them, if the ids are the history's."""
    is_sorted: bool = False
    """The user has put the rows in an order of their own."""
    fixed_ends: list[int] = []
    """Earlier last rows, at which a range of the user's still ends."""
    drawings: int = 0
    """How many charts and pictures PagePluck put on it."""
    file: int = 0


class Baseline:
    """A folder with each sheet's rows, by the sheet's role. With no folder, the rows are not stored."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self.stamp = 0
        self.sheets: dict[str, SheetInfo] = {}
        if folder and (index := folder / _INDEX).exists():
            self.stamp, self.sheets = msgspec.json.decode(
                index.read_bytes(), type=tuple[int, dict[str, SheetInfo]]
            )

    def read_rows(self, role: str) -> Iterator[BaselineRow]:
        assert self._folder
        with (self._folder / f"{self.sheets[role].file}.rows").open("rb") as file:
            while size := int.from_bytes(file.read(4)):
                yield from _decode_rows(zlib.decompress(file.read(size)))

    def record(self, role: str, info: SheetInfo, rows: Iterable[BaselineRow]) -> Iterator[BaselineRow]:
        """Store a sheet's rows while passing them on."""
        self.sheets[role] = info = msgspec.structs.replace(info, file=len(self.sheets))
        if not self._folder:
            yield from rows
            return
        self._folder.mkdir(exist_ok=True)
        with (self._folder / f"{info.file}.rows").open("wb") as file:
            for batch in batched(rows, 200):
                packed = zlib.compress(msgspec.msgpack.encode(batch), 1)
                file.write(len(packed).to_bytes(4) + packed)
                self.stamp = zlib.crc32(packed, self.stamp) if info.table else self.stamp
                yield from batch

    def update(self, role: str, **changes: Any) -> None:
        self.sheets[role] = msgspec.structs.replace(self.sheets[role], **changes)

    def clear(self) -> None:
        self.stamp, self.sheets = 0, {}

    def save(self) -> None:
        assert self._folder
        (self._folder / _INDEX).write_bytes(msgspec.json.encode((self.stamp, self.sheets)))
