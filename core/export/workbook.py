"""The .xlsx writer: which sheets a workbook has. It holds one row in memory at a time."""

from collections.abc import Iterable
from pathlib import Path

from pagepluck.core.errors import OutputError
from pagepluck.core.export.book import Book, new_book
from pagepluck.core.export.prepared import Prepared, split
from pagepluck.core.export.sheets import Sheet
from pagepluck.core.export.table import Table
from pagepluck.core.model.columns import Column
from pagepluck.core.model.output import Output
from pagepluck.core.values.cells import Cells
from pagepluck.core.words import tr

SHEET_ROWS = 1_048_575
"""Under the header."""
MOST_SHEETS = 1000
_FAILURE_COLUMNS = (Column(tr("Address"), type="link"), Column(tr("Reason")))


def write_workbook(path: Path, rows: Iterable[Cells], prepared: Prepared) -> None:
    with new_book(path) as book:
        _add_sheets(book, tr("Rows"), rows, prepared)
        if prepared.table.add_sheets:
            prepared.table.add_sheets(book)
        failures = Table(_FAILURE_COLUMNS, lambda: iter(prepared.table.failures))
        for name, table in (*prepared.table.appendices, (tr("Failed pages"), failures)):
            appendix = Prepared(table, Output())
            _add_sheets(book, name, appendix.rows(), appendix)
    prepared.remarks.update(book.remarks)
    if prepared.options.thumbnails and not any(column.download for column in prepared.columns):
        prepared.remarks[tr("Picture columns with no thumbnails, as they lack download = true")] = sum(
            column.take == "image" for column in prepared.columns
        )


def _add_sheets(book: Book, name: str, rows: Iterable[Cells], prepared: Prepared) -> None:
    size = min(prepared.options.split_rows or SHEET_ROWS, SHEET_ROWS)
    for number, part in enumerate(split(rows, size), 1):
        if number > MOST_SHEETS:
            raise OutputError(
                tr(
                    "At {:,} rows a sheet, the workbook would have over {:,} sheets. Allow more rows on each."
                ).format(size, MOST_SHEETS)
            )
        Sheet(book, name if number == 1 else f"{name} {number}", prepared).fill(part)
        if number > 1:
            book.remarks[tr("Further sheets that the rows go on to")] += 1
