"""What the user has put in and around a sheet's rows: columns, formulas, comments and totals."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

from pagepluck.core.export.xlsx.a1_references import LAST_ROW, CellRange
from pagepluck.core.export.xlsx.merge.edited_sheet_reader import NO_CELL, NO_ROW, SAMPLED_ROWS, EditedSheet
from pagepluck.core.export.xlsx.merge.formula_shifting import (
    FormulaMover,
    FormulaTemplate,
    reads_row_above,
    spills,
)
from pagepluck.core.export.xlsx.merge.sheet_reader import style_of
from pagepluck.core.export.xlsx.merge.zip_package import MAIN, CannotMerge, Element, WorkbookPackage
from pagepluck.core.export.xlsx.row_xml import XmlCell, escape_xml
from pagepluck.core.i18n import tr


class UserArea:
    """Finds the block of rows. Columns that touch it move with its rows; what lies beside it stays put."""

    def __init__(self, package: WorkbookPackage, part: str, name: str, sheet: EditedSheet) -> None:
        self._package, self._part, self._name, self._sheet = package, part, name, sheet
        self._ours = set(sheet.columns.values())
        self.table = self._find_table()
        self.data = self._measure_block()
        self.row_count = bisect_right(sheet.numbers, self.data.bottom)
        """How many of the sheet's rows are in the block. The rest are its footer."""
        self.side_columns = {c for c in sheet.used_columns if not self.data.left <= c <= self.data.right}
        self.side: dict[int, dict[int, XmlCell]] = {}
        """The cells in those columns, by row number."""
        self.pinned = set(self._commented_rows())
        """The rows that keep their number, for a comment, a value beside them or a reference to them."""
        self._read_side()
        self.footer_end = self._find_footer_end()
        self.formulas = FormulaMover(name, self.data, self.footer_end)
        self.fills: dict[int, FormulaTemplate] = {}
        """The formula that is filled down each formula column."""
        self.fill_attributes: dict[int, str] = {}
        self.styles: dict[tuple[int, str | None], int] = {}
        """The usual cell format of each column: of those cells in one of PagePluck's styles, or of all."""
        self._sample()
        self.first_cells: dict[int, XmlCell] = {}
        """The cell that starts a running total or a numbering. It stays on top, whichever row comes first."""
        self._find_first_cells()
        self._pin_picked_rows()
        self._check_obstacles()

    def holds_work(self, number: int) -> bool:
        """Whether a row has a correction, a comment, or a value of the user's that no formula fills in."""
        sheet = self._sheet
        row, _, cells = sheet.rows[number]
        is_ours = sheet.matches[number] != NO_ROW
        if is_ours and (not sheet.intact[number] or row in self.pinned):
            return True
        return any(
            cell[2] is not None and not self.is_filled_down(column, row, cell)
            for column, cell in cells.items()
            if column not in self.side_columns and not (is_ours and column in self._ours)
            if not (row == self.data.top and column in self.first_cells)
        )

    def is_filled_down(self, column: int, row: int, cell: XmlCell) -> bool:
        return column in self.fills and self.formulas.conforms(self.fills[column], row, cell)

    def _tables(self) -> list[Element]:
        return [self._package.tree(part) for part in self._package.related(self._part, "table")]

    def _find_table(self) -> Element | None:
        ours = CellRange(min(self._ours), 1, max(self._ours), self._sheet.header[0] + 1)
        return next((t for t in self._tables() if CellRange.parse(t.get("ref", "")).overlaps(ours)), None)

    def _measure_block(self) -> CellRange:
        sheet, top = self._sheet, self._sheet.header[0] + 1
        left, right = min(self._ours), max(self._ours)
        matched = (row for row, match in zip(sheet.numbers, sheet.matches, strict=True) if match != NO_ROW)
        bottom = max(matched, default=top - 1)
        if self.table is not None and (span := CellRange.parse(self.table.get("ref", ""))).top == top - 1:
            left, right = min(left, span.left), max(right, span.right)
            bottom = max(bottom, span.bottom - int(self.table.get("totalsRowCount", 0)))
        while left - 1 in sheet.used_columns:
            left -= 1
        while right + 1 in sheet.used_columns:
            right += 1
        return CellRange(left, top, right, bottom)

    def _commented_rows(self) -> Iterator[int]:
        for part in self._package.related(self._part, "comments"):
            for comment in self._package.tree(part).iter(f"{MAIN}comment"):
                yield CellRange.parse(comment.get("ref", "")).top

    def _read_side(self) -> None:
        for row, _, cells in self._sheet.rows if self.side_columns else ():
            if side := {column: cells[column] for column in self.side_columns & cells.keys()}:
                self.side[row] = side
                if any(token is not None and inner[:2] != "<f" for _, inner, token in side.values()):
                    self.pinned.add(row)

    def _find_footer_end(self) -> int:
        rows = (self._sheet.rows[n] for n in reversed(range(self.row_count, len(self._sheet.rows))))
        for row, _, cells in rows:
            if any(cell[2] is not None for column, cell in cells.items() if column not in self.side_columns):
                return row
        return self.data.bottom

    def _sample(self) -> None:
        sheet, sampled = self._sheet, min(self.row_count, SAMPLED_ROWS)
        places = {column: place for place, column in sheet.columns.items()}
        values: dict[int, list[tuple[int, XmlCell]]] = defaultdict(list)
        styles: dict[tuple[int, str | None], Counter[int]] = defaultdict(Counter)
        for number in range(sampled):
            row, _, cells = sheet.rows[number]
            written = sheet.baseline[sheet.matches[number]][1] if sheet.intact[number] else None
            for column in range(self.data.left, self.data.right + 1):
                style = style_of(cells[column][0]) if column in cells else 0
                styles[column, None][style] += 1
                if column not in places and column in cells and cells[column][2] is not None:
                    values[column].append((row, cells[column]))
                elif column in places and written and (ours := written[places[column]]):
                    styles[column, ours[1]][style] += 1
        self.styles = {key: counts.most_common(1)[0][0] for key, counts in styles.items()}
        for column, found in values.items():
            if fill := self.formulas.find_fill(found, sampled):
                self.fills[column] = fill
                examples = (cell[0] for row, cell in found if self.is_filled_down(column, row, cell))
                self.fill_attributes[column] = next(examples, "")

    def _find_first_cells(self) -> None:
        for column, fill in self.fills.items():
            rows = (self._sheet.rows[n] for n in range(self.row_count) if reads_row_above(fill))
            cells = ((row, found.get(column, NO_CELL)) for row, _, found in rows)
            unlike = {row: cell for row, cell in cells if not self.is_filled_down(column, row, cell)}
            if (first := unlike.pop(self.data.top, None)) is None:
                continue
            if any(cell[2] is not None for cell in unlike.values()):
                # Another row that came first could bring a value of its own.
                self.pinned.add(self.data.top)
            else:
                self.first_cells[column] = first

    def _pin_picked_rows(self) -> None:
        """Keep the rows in place that a formula or a name picks out, as in `=Rows!B11`.

        A run of references from the first row down means "the first rows", whichever they are.
        """
        package, name = self._package, re.escape(escape_xml(self._name).replace("'", "''").encode())
        cell = re.compile(rb"%s(?:'|&apos;)?!\$?[A-Z]+\$?(\d+)(?=[^\d:])" % name)
        others = (part for part in package.related(package.workbook_part, "worksheet") if part != self._part)
        parts = (package.workbook_part, *others)
        rows = {int(found[1]) for part in parts for found in package.search(part, cell)}
        rows.update(self._rows_picked_here())
        first = next(row for row in count(self.data.top) if row not in rows)
        self.pinned |= {row for row in rows if first < row <= self.data.bottom}

    def _rows_picked_here(self) -> Iterator[int]:
        sheet = self._sheet
        numbers = (*range(min(self.row_count, SAMPLED_ROWS)), *range(self.row_count, len(sheet.rows)))
        for row, _, cells in (sheet.header, *(sheet.rows[number] for number in numbers)):
            for column, cell in cells.items():
                if cell[1][:2] == "<f":
                    yield from self.formulas.rows_picked(
                        cell, row, filled=self.is_filled_down(column, row, cell)
                    )

    def _check_obstacles(self) -> None:
        pivots = self._package.related(self._part, "pivotTable")
        others = [table for table in self._tables() if table is not self.table]
        others += (place for part in pivots for place in self._package.tree(part).iter(f"{MAIN}location"))
        below = self.data._replace(bottom=LAST_ROW)
        if any(CellRange.parse(other.get("ref", "")).overlaps(below) for other in others):
            raise CannotMerge(
                tr("another table touches the rows of “{}”, or lies under them").format(self._name)
            )
        merged = (CellRange.parse(each.get("ref", "")) for each in self._sheet.shell.iter(f"{MAIN}mergeCell"))
        if any(cells.overlaps(self.data) for cells in merged):
            raise CannotMerge(tr("cells are merged among the rows of “{}”").format(self._name))

    def check_movable(self, cell: XmlCell) -> None:
        if spills(cell):
            raise CannotMerge(tr("a formula among the rows of “{}” fills several cells").format(self._name))
