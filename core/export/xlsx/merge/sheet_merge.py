"""Refreshing one sheet of rows in place."""

import shutil
from array import array
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, NamedTuple

from lxml import etree
from msgspec.structs import replace

from pagepluck.core.export.disk_lists import Spool
from pagepluck.core.export.xlsx.a1_references import LAST_ROW, CellRange
from pagepluck.core.export.xlsx.cell_encoder import HEADER
from pagepluck.core.export.xlsx.last_written_cells import Baseline, BaselineRow, SheetInfo
from pagepluck.core.export.xlsx.merge.column_plan import PlannedColumn, plan_columns
from pagepluck.core.export.xlsx.merge.edited_sheet_reader import NO_CELL, EditedSheet
from pagepluck.core.export.xlsx.merge.hyperlink_moving import SheetLinks
from pagepluck.core.export.xlsx.merge.range_resizing import has_fixed_range, resize_sheet_ranges, resize_table
from pagepluck.core.export.xlsx.merge.row_merge import NewRow, RowMerger
from pagepluck.core.export.xlsx.merge.row_plan import RowPlan, translate_ids
from pagepluck.core.export.xlsx.merge.sheet_reader import SharedStrings, SheetReader, style_of
from pagepluck.core.export.xlsx.merge.styles import WorkbookStyles
from pagepluck.core.export.xlsx.merge.user_additions import UserArea
from pagepluck.core.export.xlsx.merge.zip_package import (
    MAIN,
    CannotMerge,
    Element,
    WorkbookPackage,
    insert_in_order,
    serialize,
)
from pagepluck.core.export.xlsx.new_workbook import WorkbookDraft
from pagepluck.core.export.xlsx.row_xml import XmlRow, format_row, make_cell
from pagepluck.core.export.xlsx.sheet_layout import ROWS_MEASURED, SheetContent, SheetLayout
from pagepluck.core.i18n import tr
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import Cells


class MergeContext(NamedTuple):
    """What the merges of a workbook's sheets share."""

    package: WorkbookPackage
    strings: SharedStrings
    styles: WorkbookStyles
    old: Baseline
    book: WorkbookDraft
    """A scratch workbook. It has the new baseline, and takes the sheets that are replaced whole."""
    notes: list[str]


class SheetMerge:
    """Merges new rows into one existing sheet, keeping the user's edits."""

    _sheet: EditedSheet
    _area: UserArea

    def __init__(self, context: MergeContext, part: str, name: str, content: SheetContent) -> None:
        self._context, self._part, self._name, self._content = context, part, name, content
        self._layout = SheetLayout(content, context.book.encoder)
        self._first_rows: list[Cells] = []

    def run(self) -> None:
        """Read the sheet as the user left it, and replace its part with the merged one."""
        context, scratch = self._context, self._context.book.scratch
        with (
            closing(Spool[BaselineRow](scratch)) as written,
            closing(Spool[XmlRow](scratch)) as rows,
            closing(Spool[NewRow](scratch)) as new_rows,
        ):
            reader = SheetReader(context.package, self._part, context.strings)
            self._sheet = EditedSheet(reader, context.old, self._content.role, written, rows)
            self._area = UserArea(context.package, self._part, self._name, self._sheet)
            info = self._layout.describe(self._content)
            plan = self._plan_rows(info, new_rows)
            columns = plan_columns(context.package, self._sheet, self._area, info, marks_gone=bool(plan.gone))
            self._write(self._describe_merged(info, plan, columns), plan, columns, new_rows)

    def _plan_rows(self, info: SheetInfo, new_rows: Spool[NewRow]) -> RowPlan:
        ids = array("q", self._spool_new_rows(new_rows))
        if info.id_columns != self._sheet.info.id_columns:
            translate_ids(self._sheet, self._area, info, (row[:2] for row in new_rows))
        return RowPlan(self._sheet, self._area, ids, missing_rows=self._content.pipeline.table.missing_rows)

    def _describe_merged(self, info: SheetInfo, plan: RowPlan, columns: list[PlannedColumn]) -> SheetInfo:
        table = self._area.table
        return replace(
            info,
            name=self._name,
            columns=[each.id for each in columns],
            headings=[each.heading for each in columns],
            shown_headings=[each.shown_heading for each in columns],
            table=info.table if table is None else table.get("displayName"),
            is_sorted=plan.is_sorted,
        )

    def _write(
        self, info: SheetInfo, plan: RowPlan, columns: list[PlannedColumn], new_rows: Spool[NewRow]
    ) -> None:
        context, sheet, old = self._context, self._sheet, self._area.data
        moving = old._replace(bottom=max(old.bottom, *sheet.numbers[-1:], 0))
        links = SheetLinks(context.package, self._part, sheet.shell, moving)
        merger = RowMerger(sheet, self._area, plan, columns, new_rows, context.styles, links)
        new = old._replace(right=max(old.right, *(each.column for each in columns)), bottom=merger.last_row)
        with (context.book.scratch / "sheet-data").open("w+", encoding="utf-8", newline="") as body:
            self._write_top(body, merger, columns, new)
            for _ in context.book.baseline.record(
                self._content.role, info, self._write_rows(body, merger, plan)
            ):
                pass
            last = self._write_footer(body, merger)
            links.finish()
            self._finish_shell(merger, columns, new, last)
            self._store(body)
        self._report(merger, plan)

    def _spool_new_rows(self, spool: Spool[NewRow]) -> Iterator[int]:
        layout = self._layout
        for row_id, cells, unread in self._content.rows:
            if len(self._first_rows) < ROWS_MEASURED:
                self._first_rows.append(cells)
            gaps = (
                [place for place, source in enumerate(layout.sources) if source in unread] if unread else []
            )
            spool.append((row_id, layout.encode(cells), gaps))
            yield row_id

    def _write_top(
        self, body: IO[str], merger: RowMerger, columns: list[PlannedColumn], new: CellRange
    ) -> None:
        """Write the header and what is above it. A column of the user's with no heading gets one."""
        sheet = self._sheet
        number, attributes, cells = sheet.header
        style = style_of(cells.get(next(iter(sheet.columns.values())), NO_CELL)[0])
        headings = {each.column: each.shown_heading for each in columns}
        for column in range(min(headings), new.right) if self._area.table is not None else ():
            if column not in headings and cells.get(column, NO_CELL)[2] is None:
                taken = [*sheet.headings.values(), *headings.values()]
                headings[column] = free_name(tr("Notes"), taken)
        for column, heading in headings.items():
            if sheet.headings.get(column) != heading:
                own = style_of(cells.get(column, NO_CELL)[0])
                cells[column] = make_cell(heading, own or style or self._context.styles.apply(HEADER))
                sheet.headings[column] = heading
        for row in (*sheet.above, (number, attributes, cells)):
            body.write(format_row(row[0], row[1], merger.update_formulas(row[2], row[0])))

    def _write_rows(self, body: IO[str], merger: RowMerger, plan: RowPlan) -> Iterator[BaselineRow]:
        for number, planned in enumerate(plan.rows, self._area.data.top):
            xml, written = merger.merge(planned, number)
            body.write(xml)
            if written:
                yield written

    def _write_footer(self, body: IO[str], merger: RowMerger) -> int:
        """Write the rows under the block, which move with its end. Return the last one's number."""
        area, growth = self._area, merger.last_row - self._area.data.bottom
        if area.footer_end + growth > LAST_ROW:
            raise CannotMerge(tr("the sheet “{}” has no room for all the rows").format(self._name))
        footer = {self._sheet.numbers[n] + growth: n for n in range(area.row_count, len(self._sheet.rows))}
        numbers = sorted(n for n in footer.keys() | area.side.keys() if merger.last_row < n <= LAST_ROW)
        for number in numbers:
            body.write(
                merger.merge_fixed(footer[number], number)
                if number in footer
                else merger.format(number, "", {})
            )
        return max(numbers, default=merger.last_row)

    def _finish_shell(
        self, merger: RowMerger, columns: list[PlannedColumn], new: CellRange, last: int
    ) -> None:
        context, area, shell = self._context, self._area, self._sheet.shell
        if area.table is not None:
            resize_table(area.table, self._sheet.headings, new)
        resize_sheet_ranges(shell, area.data, new)
        # Readers that stream a sheet trust its stated size.
        right = max(new.right, *self._sheet.used_columns, *(c for row in self._sheet.above for c in row[2]))
        for dimension in shell.findall(f"{MAIN}dimension"):
            dimension.set("ref", str(CellRange(0, 1, right, last)))
        widths = self._layout.measure_widths(self._first_rows)
        for place, each in enumerate(columns):
            if each.baseline is None:
                _set_width(shell, each.column, widths[place] if place < len(widths) else 10)
        if merger.picture_places:
            from pagepluck.core.export.xlsx.merge.thumbnail_replacement import replace_thumbnails

            places = {columns[place].column for place in merger.picture_places}
            replace_thumbnails(context.package, self._part, shell, context.book, places, merger.pictures)

    def _store(self, body: IO[str]) -> None:
        head, _, tail = serialize(self._sheet.shell).decode().partition("<sheetData/>")
        path: Path = self._context.book.scratch / f"{self._content.role}.xml"
        with path.open("w", encoding="utf-8", newline="") as file:
            file.write(f"{head}<sheetData>")
            body.seek(0)
            shutil.copyfileobj(body, file)
            file.write(f"</sheetData>{tail}")
        self._context.package.put(self._part, path)

    def _report(self, merger: RowMerger, plan: RowPlan) -> None:
        package, notes, old = self._context.package, self._context.notes, self._area.data
        self._context.book.remarks[tr("Rows that have left the site, kept for your notes and marked")] += len(
            plan.gone
        )
        if merger.conflicts:
            text = tr(
                "Cells that you corrected on “{}”, and the site has changed too: {:,}. Yours stay. "
                "On the site, {}."
            )
            notes.append(text.format(self._name, merger.conflicts, "; ".join(merger.named_conflicts)))
        parts = (*package.related(package.workbook_part), *(p for p in package.parts if "/charts/chart" in p))
        others = [p for p in parts if p != self._part and p.endswith(".xml") and "sharedStrings" not in p]
        ends = [
            end
            for end in sorted({*self._sheet.info.fixed_ends, old.bottom})
            if end < merger.last_row
            and any(has_fixed_range(package, part, self._name, end) for part in others)
        ]
        self._context.book.baseline.update(self._content.role, fixed_ends=ends)
        if ends:
            text = tr(
                "A formula or chart of yours reads “{}” only down to row {:,}, and the rows now end at {:,}. "
                "Give it the table's column, or a range with room to spare."
            )
            notes.append(text.format(self._name, ends[0], merger.last_row))


def _set_width(shell: Element, column: int, width: int) -> None:
    """Give a column its own entry among the sheet's widths, cutting any run of columns that it was in."""
    if (entries := shell.find(f"{MAIN}cols")) is None:
        entries = insert_in_order(shell, etree.Element(f"{MAIN}cols"), "sheetData")
    number = column + 1
    runs = [{"min": str(number), "max": str(number), "width": str(width), "customWidth": "1"}]
    for entry in entries:
        first, last = int(entry.get("min", 0)), int(entry.get("max", 0))
        for start, end in ((first, min(last, number - 1)), (max(first, number + 1), last)):
            runs += [{**entry.attrib, "min": str(start), "max": str(end)}] if start <= end else []
    entries[:] = [etree.Element(f"{MAIN}col", run) for run in sorted(runs, key=lambda run: int(run["min"]))]
