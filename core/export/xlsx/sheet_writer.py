"""Writing one sheet of a new workbook with XlsxWriter."""

import re
from collections.abc import Iterable
from contextlib import closing
from io import BytesIO
from itertools import chain, islice
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from pagepluck.core.errors import OutputError
from pagepluck.core.export.xlsx.cell_encoder import HEADER, PICTURE, SheetRow
from pagepluck.core.export.xlsx.new_workbook import WorkbookDraft
from pagepluck.core.export.xlsx.sheet_layout import ROWS_MEASURED, SheetContent, SheetLayout
from pagepluck.core.i18n import tr

_TABLE_HEADING = re.compile(r"(?!.*_x[0-9A-Fa-f]{4}).{1,255}")


def write_sheet(book: WorkbookDraft, content: SheetContent) -> Worksheet:
    """Add a sheet with a frozen header that has filters. Collected rows are made an Excel Table."""
    sheet, layout = book.workbook.add_worksheet(content.name), SheetLayout(content.pipeline, book.encoder)
    remaining = iter(content.rows)
    first = list(islice(remaining, ROWS_MEASURED))
    encoded = ((row_id, layout.encode(cells)) for row_id, cells, _ in chain(first, remaining))
    rows = (cells for _, cells in book.baseline.record(content.role, layout.describe(content), encoded))
    header: SheetRow = [(name, HEADER, None) for name in layout.headings]
    # The sheet's scratch file is closed now, or a workbook of many sheets would run out of handles.
    with closing(sheet.fh):
        last = _write_rows(book, sheet, chain([header], rows))
        for place, width in enumerate(layout.measure_widths([cells for _, cells, _ in first])):
            sheet.set_column(place, place, width)
        if content.table and _can_head_a_table(layout.headings):
            _add_table(sheet, content.table, layout.headings, max(last, 1))
        else:
            sheet.autofilter(0, 0, last, len(header) - 1)
        sheet.freeze_panes(1, 0)
        sheet._opt_close()
    return sheet


def _write_rows(book: WorkbookDraft, sheet: Worksheet, rows: Iterable[SheetRow]) -> int:
    """Return the last row's number. XlsxWriter drops a cell in silence, so every code is checked."""
    formats, write_string, write_number, number = book.formats, sheet.write_string, sheet.write_number, 0
    for number, row in enumerate(rows):
        for place, cell in enumerate(row):
            if cell is None:
                continue
            value, style, link = cell
            if link:
                code = _write_link(book, sheet, (number, place), str(value), style, link)
            else:
                code = (write_string if type(value) is str else write_number)(
                    number, place, value, formats[style]
                )
            if code:
                text = tr("Row {:,}, column {:,} does not fit in a workbook. Save as .jsonl or .csv.")
                raise OutputError(text.format(number + 1, place + 1))
    return number


def _write_link(
    book: WorkbookDraft, sheet: Worksheet, cell: tuple[int, int], text: str, style: str, link: str
) -> int:
    if style == PICTURE:
        from pagepluck.core.export.xlsx.thumbnails import add_thumbnail

        add_thumbnail(book, sheet, cell, Path(link))
        return 0
    address = link if "://" in link or link.startswith("mailto:") else f"external:{link}"
    return int(sheet.write_url(*cell, address, book.formats[style], text))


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
