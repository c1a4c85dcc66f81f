"""Writing one sheet of a new workbook. XlsxWriter makes all of it but the rows' XML."""

import re
from contextlib import closing
from io import BytesIO
from itertools import chain, islice
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from pagepluck.core.errors import OutputError
from pagepluck.core.export.batching import batched
from pagepluck.core.export.xlsx.cell_encoder import HEADER, PICTURE, SheetRow
from pagepluck.core.export.xlsx.new_workbook import WorkbookDraft
from pagepluck.core.export.xlsx.row_xml import PICTURE_ROW, format_row, make_cell
from pagepluck.core.export.xlsx.sheet_layout import ROWS_MEASURED, SheetContent, SheetLayout
from pagepluck.core.i18n import tr

_TABLE_HEADING = re.compile(r"(?!.*_x[0-9A-Fa-f]{4}).{1,255}")
_ROWS_AT_ONCE = 100


class _StreamedSheet(Worksheet):  # type: ignore[misc]
    """A sheet whose rows are written to `fh` as XML, as XlsxWriter takes far longer over each cell.

    A cell that is given to XlsxWriter is only checked against the limits, and counted in the sheet's size.
    """

    def _write_single_row(self, current_row_num: int = 0) -> None:
        self.table.clear()


def write_sheet(book: WorkbookDraft, content: SheetContent) -> Worksheet:
    """Add a sheet with a frozen header that has filters. Collected rows are made an Excel Table."""
    sheet = book.workbook.add_worksheet(content.name, _StreamedSheet)
    layout, remaining = SheetLayout(content, book.encoder), iter(content.rows)
    first = list(islice(remaining, ROWS_MEASURED))
    encoded = ((row_id, layout.encode(cells)) for row_id, cells, _ in chain(first, remaining))
    rows = (cells for _, cells in book.baseline.record(content.role, layout.describe(content), encoded))
    header: SheetRow = [(name, HEADER, None) for name in layout.headings]
    # The sheet's scratch file is closed now, or a workbook of many sheets would run out of handles.
    with closing(sheet.fh):
        for place, name in enumerate(layout.headings):
            _check_fits(sheet.write_string(0, place, name), 0, place)
        for batch in batched(enumerate(chain([header], rows)), _ROWS_AT_ONCE):
            sheet.fh.write("".join([_format_row(book, sheet, *numbered) for numbered in batch]))
            last = batch[-1][0]
            _check_fits(sheet.write_string(last, 0, ""), last, 0)
        for place, width in enumerate(layout.measure_widths([cells for _, cells, _ in first])):
            sheet.set_column(place, place, width)
        if content.table and _can_head_a_table(layout.headings):
            _add_table(sheet, content.table, layout.headings, max(last, 1))
        else:
            sheet.autofilter(0, 0, last, len(header) - 1)
        sheet.freeze_panes(1, 0)
        sheet._opt_close()
    return sheet


def _format_row(book: WorkbookDraft, sheet: Worksheet, number: int, row: SheetRow) -> str:
    """Return the XML of a row, counted from 0, having added its links and thumbnails to the sheet."""
    cells, attributes, styles = {}, "", book.styles
    for place, cell in enumerate(row):
        if cell is None:
            continue
        value, style, link = cell
        if link and style == PICTURE:
            from pagepluck.core.export.xlsx.thumbnails import add_thumbnail

            attributes = (
                PICTURE_ROW if add_thumbnail(book, sheet, (number, place), Path(link)) else attributes
            )
            continue
        cells[place] = make_cell(value, styles[style])
        if link:
            address = link if "://" in link or link.startswith("mailto:") else f"external:{link}"
            _check_fits(sheet.write_url(number, place, address, None, value), number, place)
    return format_row(number + 1, attributes, cells)


def _check_fits(code: int, row: int, column: int) -> None:
    """Raise if XlsxWriter has returned an error code, which is all that it does about a limit."""
    if code:
        text = tr("Row {:,}, column {:,} does not fit in a workbook. Save as .jsonl or .csv.")
        raise OutputError(text.format(row + 1, column + 1))


def _can_head_a_table(headings: list[str]) -> bool:
    is_plain = all(name.isprintable() and _TABLE_HEADING.fullmatch(name) for name in headings)
    return is_plain and len(set(map(str.casefold, headings))) == len(headings)


def _add_table(sheet: Worksheet, name: str, headings: list[str], last: int) -> None:
    """XlsxWriter refuses a table on a sheet that is streamed, so it is made on another and handed over."""
    spare = Workbook(BytesIO(), {"in_memory": True}).add_worksheet()
    columns = [{"header": heading} for heading in headings]
    spare.add_table(
        0, 0, last, len(headings) - 1, {"name": name, "style": "Table Style Light 1", "columns": columns}
    )
    sheet.tables += spare.tables
