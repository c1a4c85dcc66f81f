"""One sheet of rows, with its header and the widths of its columns."""

import unicodedata
from collections.abc import Iterable
from contextlib import closing
from itertools import chain, islice

from pagepluck.core.document import fix_surrogates
from pagepluck.core.errors import OutputError
from pagepluck.core.export.pipeline import RowPipeline
from pagepluck.core.export.xlsx.book import WorkbookDraft
from pagepluck.core.export.xlsx.cell_writer import CELL_UNITS, CellWriter, WriteCell
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import Cells, display_text

_WIDEST = 60
_ROWS_MEASURED = 200


class SheetWriter:
    def __init__(self, book: WorkbookDraft, name: str, prepared: RowPipeline) -> None:
        self._book = book
        self._prepared = prepared
        self._sheet = book.workbook.add_worksheet(name)
        self._cells = CellWriter(book, self._sheet, prepared.table.folder)
        self._header: list[str] = []
        self._writers: list[tuple[int, WriteCell]] = []
        for column, name, longest in zip(prepared.columns, prepared.headings, prepared.survey(), strict=True):
            self._add_column(column.but(name=name), longest)

    def fill(self, rows: Iterable[Cells]) -> None:
        # The sheet's scratch file is closed now, or a workbook of many sheets would run out of handles.
        with closing(self._sheet.fh):
            last = self._write_rows(iter(rows))
            self._sheet.autofilter(0, 0, last, len(self._header) - 1)
            self._sheet.freeze_panes(1, 0)
            self._sheet._opt_close()

    def _add_column(self, column: Column, longest: int) -> None:
        self._writers.append((len(self._header), self._cells.for_column(column)))
        self._header.append(column.name)
        # A piece may end one unit short, before a character of two.
        for _ in range((longest - 2) // (CELL_UNITS - 1)):
            self._add_header(tr("{} (continued)").format(column.name))
        if column.download and self._prepared.options.thumbnails:
            self._cells.picture_places[self._writers[-1][0]] = len(self._header)
            self._add_header(tr("{} (picture)").format(column.name))

    def _add_header(self, name: str) -> None:
        self._header.append(free_name(name, [*self._header, *self._prepared.headings]))

    def _write_rows(self, rows: Iterable[Cells]) -> int:
        first = list(islice(rows, _ROWS_MEASURED))
        for place, name in enumerate(self._header):
            if self._sheet.write_string(0, place, fix_surrogates(name), self._book.header):
                raise self._refusal(0, place)
        number = 0
        for number, row in enumerate(chain(first, rows), 1):
            for (place, write), cell in zip(self._writers, row, strict=True):
                if cell is not None and write(number, place, cell):
                    raise self._refusal(number, place)
        self._set_widths(first)
        return number

    def _refusal(self, row: int, place: int) -> OutputError:
        return OutputError(
            tr("Row {:,}, column {:,} does not fit in a workbook. Save as .jsonl or .csv.").format(
                row + 1, place + 1
            )
        )

    def _set_widths(self, rows: list[Cells]) -> None:
        # The filter's arrow covers the end of the header.
        widths = [_width(name) + 3 for name in self._header]
        prepared, by_column = self._prepared, zip(*rows, strict=True)
        columns = zip(self._writers, prepared.columns, prepared.survey(), by_column, strict=True)
        for (place, _), column, longest, cells in columns:
            # A number that is wider than its column shows as ####.
            slack = longest // 3 if column.type in ("number", "date") else 0
            widths[place] = max(
                widths[place], longest + slack, *(_width(display_text(cell)) for cell in cells)
            )
        for place, width in enumerate(widths):
            self._sheet.set_column(place, place, min(width + 2, _WIDEST))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text[:_WIDEST])
