"""The .xlsx writer. It decides which sheets a workbook has, and holds one row in memory at a time."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from pagepluck.core.errors import OutputError
from pagepluck.core.export.batching import split_rows
from pagepluck.core.export.row_pipeline import OutputRow, RowPipeline
from pagepluck.core.export.table_types import Table
from pagepluck.core.export.xlsx.last_written_cells import ROWS_ROLE, STAMP_PROPERTY, Baseline
from pagepluck.core.export.xlsx.new_workbook import WorkbookDraft, create_workbook
from pagepluck.core.export.xlsx.sheet_layout import SheetContent
from pagepluck.core.export.xlsx.sheet_writer import write_sheet
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Output, Take
from pagepluck.core.unique_names import free_name

SHEET_ROWS = 1_048_575
"""Under the header."""
MOST_SHEETS = 1000
_FAILURE_COLUMNS = (Column(tr("Address"), type="link"), Column(tr("Reason")))


def write_workbook(
    path: Path, rows: Iterable[OutputRow], pipeline: RowPipeline, baseline: Baseline | None = None
) -> None:
    with (
        TemporaryDirectory(prefix="pagepluck-", ignore_cleanup_errors=True) as scratch,
        create_workbook(path, path.parent, Path(scratch), baseline or Baseline(None)) as book,
    ):
        for content in row_sheets(rows, pipeline):
            write_sheet(book, content)
        add_reports(book, pipeline)
        book.workbook.set_custom_property(STAMP_PROPERTY, str(book.baseline.stamp))
    pipeline.remarks.update(book.remarks)


def row_sheets(rows: Iterable[OutputRow], pipeline: RowPipeline) -> Iterator[SheetContent]:
    """Yield the sheets of collected rows. Each must be read to its end before the next."""
    yield from _split(SheetContent(ROWS_ROLE, tr("Rows"), pipeline, rows, "Rows"))
    if pipeline.child:
        name, child = pipeline.child
        name = free_name(name, [tr("Rows"), "History"])  # Excel reserves that name.
        yield from _split(SheetContent(f"{ROWS_ROLE} below", name, child, child.output_rows(), "Child_rows"))


def add_reports(book: WorkbookDraft, pipeline: RowPipeline) -> None:
    """Add the sheets that tell of the run: its changes, its findings and its failed pages."""
    if pipeline.table.add_sheets:
        pipeline.table.add_sheets(book)
    failures = Table(_FAILURE_COLUMNS, lambda: iter(pipeline.table.failures))
    for name, table in (*pipeline.table.appendices, (tr("Failed pages"), failures)):
        if (report := RowPipeline(table, Output())).count_all():
            for content in _split(
                SheetContent(name, book.free_sheet_name(name), report, report.output_rows())
            ):
                write_sheet(book, content)
    if further := sum(info.is_continued for info in book.baseline.sheets.values()):
        book.remarks[tr("Further sheets that the rows go on to")] = further
    if pipeline.options.thumbnails and not any(column.download for column in pipeline.columns):
        book.remarks[tr("Picture columns with no thumbnails, as they lack download = true")] = sum(
            column.take == Take.IMAGE for column in pipeline.columns
        )


def _split(content: SheetContent) -> Iterator[SheetContent]:
    size = min(content.pipeline.options.split_rows or SHEET_ROWS, SHEET_ROWS)
    if content.pipeline.count_all() <= size:
        yield content
        return
    for number, part in enumerate(split_rows(content.rows, size), 1):
        if number > MOST_SHEETS:
            text = tr(
                "At {:,} rows a sheet, the workbook would have over {:,} sheets. Allow more rows on each."
            )
            raise OutputError(text.format(size, MOST_SHEETS))
        suffix = f" {number}" if number > 1 else ""
        name, table = content.name[: 31 - len(suffix)] + suffix, content.table
        yield SheetContent(
            content.role + suffix,
            name,
            content.pipeline,
            part,
            table and table + suffix.replace(" ", "_"),
            number,
        )
