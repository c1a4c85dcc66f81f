"""Writing one sheet of a new workbook with XlsxWriter."""

from collections.abc import Iterable
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

from pagepluck.core.errors import OutputError
from pagepluck.core.export.pipeline import RowPipeline
from pagepluck.core.export.xlsx.book import WorkbookDraft
from pagepluck.core.export.xlsx.cell_encoder import HEADER, PICTURE, SheetRow
from pagepluck.core.export.xlsx.sheet_layout import SheetLayout
from pagepluck.core.i18n import tr
from pagepluck.core.values import Cells

_ROWS_MEASURED = 200


class SheetWriter:
    """Adds a sheet to a workbook, with a frozen header that has filters."""

    def __init__(self, book: WorkbookDraft, name: str, pipeline: RowPipeline) -> None:
        self._book = book
        self._sheet = book.workbook.add_worksheet(name)
        self._layout = SheetLayout(pipeline, book.encoder)

    def fill(self, rows: Iterable[Cells]) -> None:
        sheet, layout, rows = self._sheet, self._layout, iter(rows)
        first = list(islice(rows, _ROWS_MEASURED))
        header: SheetRow = [(name, HEADER, None) for name in layout.headings]
        # The sheet's scratch file is closed now, or a workbook of many sheets would run out of handles.
        with closing(sheet.fh):
            last = self._write_rows(chain([header], map(layout.encode, chain(first, rows))))
            for place, width in enumerate(layout.measure_widths(first)):
                sheet.set_column(place, place, width)
            sheet.autofilter(0, 0, last, len(header) - 1)
            sheet.freeze_panes(1, 0)
            sheet._opt_close()

    def _write_rows(self, rows: Iterable[SheetRow]) -> int:
        """Return the last row's number. XlsxWriter drops a cell in silence, so every code is checked."""
        formats, number = self._book.formats, 0
        write_string, write_number = self._sheet.write_string, self._sheet.write_number
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                if cell is None:
                    continue
                value, style, link = cell
                if link:
                    code = self._write_link(number, place, str(value), style, link)
                else:
                    write = write_string if type(value) is str else write_number
                    code = write(number, place, value, formats[style])
                if code:
                    text = tr("Row {:,}, column {:,} does not fit in a workbook. Save as .jsonl or .csv.")
                    raise OutputError(text.format(number + 1, place + 1))
        return number

    def _write_link(self, number: int, place: int, text: str, style: str, link: str) -> int:
        if style == PICTURE:
            from pagepluck.core.export.xlsx.thumbnails import add_thumbnail

            add_thumbnail(self._book, self._sheet, (number, place), Path(link))
            return 0
        address = link if "://" in link or link.startswith("mailto:") else f"external:{link}"
        return int(self._sheet.write_url(number, place, address, self._book.formats[style], text))
