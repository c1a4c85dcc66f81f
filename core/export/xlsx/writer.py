"""The .xlsx writer. It decides which sheets a workbook has, and holds one row in memory at a time."""

from collections.abc import Iterable
from pathlib import Path

from pagepluck.core.errors import OutputError
from pagepluck.core.export.pipeline import RowPipeline, split_rows
from pagepluck.core.export.table import Table
from pagepluck.core.export.xlsx.book import WorkbookDraft, create_workbook
from pagepluck.core.export.xlsx.sheet_writer import SheetWriter
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Output
from pagepluck.core.values import Cells

SHEET_ROWS = 1_048_575
"""Under the header."""
MOST_SHEETS = 1000
_FAILURE_COLUMNS = (Column(tr("Address"), type="link"), Column(tr("Reason")))


def write_workbook(path: Path, rows: Iterable[Cells], pipeline: RowPipeline) -> None:
    with create_workbook(path) as book:
        _add_sheets(book, tr("Rows"), rows, pipeline)
        if pipeline.table.add_sheets:
            pipeline.table.add_sheets(book)
        failures = Table(_FAILURE_COLUMNS, lambda: iter(pipeline.table.failures))
        for name, table in (*pipeline.table.appendices, (tr("Failed pages"), failures)):
            appendix = RowPipeline(table, Output())
            _add_sheets(book, name, appendix.rows(), appendix)
    pipeline.remarks.update(book.remarks)
    if pipeline.options.thumbnails and not any(column.download for column in pipeline.columns):
        pipeline.remarks[tr("Picture columns with no thumbnails, as they lack download = true")] = sum(
            column.take == "image" for column in pipeline.columns
        )


def _add_sheets(book: WorkbookDraft, name: str, rows: Iterable[Cells], pipeline: RowPipeline) -> None:
    size = min(pipeline.options.split_rows or SHEET_ROWS, SHEET_ROWS)
    for number, part in enumerate(split_rows(rows, size), 1):
        if number > MOST_SHEETS:
            raise OutputError(
                tr(
                    "At {:,} rows a sheet, the workbook would have over {:,} sheets. Allow more rows on each."
                ).format(size, MOST_SHEETS)
            )
        SheetWriter(book, name if number == 1 else f"{name} {number}", pipeline).fill(part)
        if number > 1:
            book.remarks[tr("Further sheets that the rows go on to")] += 1
