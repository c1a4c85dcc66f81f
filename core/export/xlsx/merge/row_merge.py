"""Merging one row: the site's new values go in, and the user's cells, corrections and formats stay."""

import re
from pathlib import Path

from pagepluck.core.export.disk_lists import Spool
from pagepluck.core.export.xlsx.a1_references import column_letters
from pagepluck.core.export.xlsx.cell_encoder import PICTURE, PLAIN, SheetCell, SheetRow, without_places
from pagepluck.core.export.xlsx.last_written_cells import BaselineRow
from pagepluck.core.export.xlsx.merge.cell_tokens import token_of
from pagepluck.core.export.xlsx.merge.column_plan import GONE_COLUMN, PlannedColumn
from pagepluck.core.export.xlsx.merge.edited_sheet_reader import NO_CELL, NO_ROW, EditedSheet
from pagepluck.core.export.xlsx.merge.formula_shifting import render
from pagepluck.core.export.xlsx.merge.hyperlink_moving import SheetLinks
from pagepluck.core.export.xlsx.merge.row_plan import PlannedRow, RowPlan
from pagepluck.core.export.xlsx.merge.sheet_reader import style_of
from pagepluck.core.export.xlsx.merge.styles import WorkbookStyles
from pagepluck.core.export.xlsx.merge.user_additions import UserArea
from pagepluck.core.export.xlsx.row_xml import PICTURE_ROW, XmlCell, format_row, make_cell
from pagepluck.core.export.xlsx.serial_dates import from_serial
from pagepluck.core.i18n import tr

NewRow = tuple[int, SheetRow, list[int]]
"""A row's id, its cells, and the places of those that were not read."""
_CONFLICTS_NAMED = 5


class RowMerger:
    """Makes each row's XML from the user's sheet, the baseline and the new values."""

    def __init__(
        self,
        sheet: EditedSheet,
        area: UserArea,
        plan: RowPlan,
        columns: list[PlannedColumn],
        new_rows: Spool[NewRow],
        styles: WorkbookStyles,
        links: SheetLinks,
    ) -> None:
        self._sheet, self._area, self._plan, self._columns = sheet, area, plan, columns
        self._new_rows, self._styles, self._links = new_rows, styles, links
        self.last_row = area.data.top + len(plan.rows) - 1
        self.conflicts = 0
        """How many corrected cells the site has changed too."""
        self.named_conflicts: list[str] = []
        self.pictures: list[tuple[int, int, Path]] = []
        self.picture_places = [place for place, each in enumerate(columns) if each.id.endswith(PICTURE)]
        self._ours = {each.column for each in columns}
        self._is_same_layout = [each.baseline for each in columns] == list(range(len(sheet.info.columns)))
        self._gone_place = next((n for n, each in enumerate(columns) if each.id == GONE_COLUMN), None)
        self._blanks = {
            column: make_cell("", style)
            for (column, kind), style in area.styles.items()
            if style and kind is None and column not in self._ours
        }
        self._own_formats = {
            (column, without_places(kind)): style
            for (column, kind), style in area.styles.items()
            if kind is not None and not styles.shows(style, kind)
        }
        """The formats that the user has given to a column's numbers, which outlast a change of places."""
        self._last_filled = dict.fromkeys(area.fills, 0)
        for number in reversed(range(area.row_count)):
            row, _, cells = sheet.rows[number]
            for column in area.fills:
                if not self._last_filled[column] and cells.get(column, NO_CELL)[2] is not None:
                    self._last_filled[column] = row
            if all(self._last_filled.values()):
                break

    def merge(self, planned: PlannedRow, number: int) -> tuple[str, BaselineRow | None]:
        """Return a row's XML, and what the new baseline has for it. It has nothing for the user's own."""
        old, attributes, cells = (0, "", {}) if planned.sheet == NO_ROW else self._sheet.rows[planned.sheet]
        is_intact = planned.sheet != NO_ROW and self._sheet.intact[planned.sheet]
        if not is_intact or not cells.keys() <= self._ours or self._area.fills:
            self._move_cells(cells, old, number)
        if planned.baseline == planned.new == NO_ROW:
            self._links.move_row(old, number, {})
            return self.format(number, attributes, cells), None
        row_id, before, now = self._values(planned)
        replaced: dict[int, str | None] = {}
        if not old:
            cells = self._blanks | cells
        if now != before:
            for each, was, value in zip(self._columns, before, now, strict=True):
                if value != was and (
                    is_intact or not self._is_corrected(cells, each.column, was, value, number)
                ):
                    cells[each.column] = self._make_cell(cells.get(each.column), each.column, was, value)
                    replaced[each.column] = value[2] if value and value[1] != PICTURE else None
        self._links.move_row(old, number, replaced)
        for place in self.picture_places:
            if picture := now[place]:
                self.pictures.append((number, self._columns[place].column, Path(picture[2] or "")))
                attributes = attributes if "customHeight" in attributes and old else _with_height(attributes)
        return self.format(number, attributes, cells), (row_id, now)

    def merge_fixed(self, place: int, number: int) -> str:
        """Return the XML of one of the footer's rows."""
        old, attributes, cells = self._sheet.rows[place]
        self._move_cells(cells, old, number, is_data=False)
        self._links.move_row(old, number, {})
        return self.format(number, attributes, cells)

    def format(self, number: int, attributes: str, cells: dict[int, XmlCell]) -> str:
        """Return a row's XML, with the cells that lie beside the block at that number."""
        if side := self._area.side.get(number):
            cells |= self.update_formulas(side, number)
        return format_row(number, attributes, cells)

    def update_formulas(self, cells: dict[int, XmlCell], number: int) -> dict[int, XmlCell]:
        """Return cells that stay where they are, with their ranges fitted to the rows."""
        move = self._area.formulas.move
        return {
            column: move(cell, number, number, self.last_row) if cell[1][:2] == "<f" else cell
            for column, cell in cells.items()
        }

    def _values(self, planned: PlannedRow) -> tuple[int, SheetRow, SheetRow]:
        """Return a row's id, and PagePluck's cells in it before and now, in the planned columns."""
        row_id, before = 0, list[SheetCell | None]([None] * len(self._columns))
        if planned.baseline != NO_ROW:
            row_id, before = self._sheet.baseline[planned.baseline]
            if not self._is_same_layout:
                before = [None if each.baseline is None else before[each.baseline] for each in self._columns]
        if planned.new == NO_ROW:
            now = list(before)
            if planned.sheet in self._plan.gone and self._gone_place is not None:
                now[self._gone_place] = tr("gone"), PLAIN, None
            return row_id, before, now
        row_id, now, unread = self._new_rows[planned.new]
        now += [None] * (len(before) - len(now))
        for place in unread:
            now[place] = before[place] or now[place]
        return row_id, before, now

    def _move_cells(self, cells: dict[int, XmlCell], old: int, number: int, *, is_data: bool = True) -> None:
        area = self._area
        for column in area.side_columns:
            cells.pop(column, None)
        for column, cell in cells.items():
            if cell[1][:2] != "<f":
                continue
            if is_data and area.is_filled_down(column, old, cell):
                cells[column] = cell[0], render(area.fills[column], number, self.last_row), cell[2]
            else:
                area.check_movable(cell)
                cells[column] = area.formulas.move(cell, old, number, self.last_row)
        for column, fill in area.fills.items() if is_data else ():
            # A gap that the user left among the formulas stays.
            if (not old or old > self._last_filled[column]) and cells.get(column, NO_CELL)[2] is None:
                cells[column] = area.fill_attributes[column], render(fill, number, self.last_row), 1
        for column, first in area.first_cells.items() if is_data else ():
            if number == area.data.top:
                cells |= self.update_formulas({column: first}, number)
            elif old == area.data.top:
                cells[column] = (
                    area.fill_attributes[column],
                    render(area.fills[column], number, self.last_row),
                    1,
                )

    def _is_corrected(
        self,
        cells: dict[int, XmlCell],
        column: int,
        was: SheetCell | None,
        now: SheetCell | None,
        number: int,
    ) -> bool:
        """Whether the user has changed a cell. It is counted if the site now says something else again."""
        token = cells.get(column, NO_CELL)[2]
        if token in (token_of(was), token_of(now)):
            return False
        if token_of(was) != token_of(now):
            self.conflicts += 1
            if self.conflicts <= _CONFLICTS_NAMED:
                place = f"{column_letters(column)}{number}"
                self.named_conflicts.append(tr("{} is now {}").format(place, _describe(now)))
        return True

    def _make_cell(
        self, cell: XmlCell | None, column: int, was: SheetCell | None, now: SheetCell | None
    ) -> XmlCell:
        usual = self._area.styles
        style = style_of(cell[0]) if cell else usual.get((column, None), 0)
        if now is None:
            return make_cell("", style)
        if not isinstance(now[0], str) and (own := self._own_number_format(cell, column, was, now)):
            return make_cell(now[0], own)
        if not (cell and was and was[1] == now[1]):
            is_usual = not cell or style in (0, usual.get((column, was and was[1])))
            found = usual.get((column, now[1])) if is_usual else None
            style = (
                self._styles.apply(now[1], style, is_number=not isinstance(now[0], str))
                if found is None
                else found
            )
        return make_cell(now[0], style)

    def _own_number_format(
        self, cell: XmlCell | None, column: int, was: SheetCell | None, now: SheetCell
    ) -> int | None:
        """Return the user's format for a number, if PagePluck's differs from before only in its places."""
        if not cell:
            is_known = (column, now[1]) in self._area.styles
            return None if is_known else self._own_formats.get((column, without_places(now[1])))
        if not was or isinstance(was[0], str) or was[1] == now[1]:
            return None
        is_alike, style = without_places(was[1]) == without_places(now[1]), style_of(cell[0])
        return style if is_alike and not self._styles.shows(style, was[1]) else None


def _with_height(attributes: str) -> str:
    return re.sub(r' (?:ht|customHeight)="[^"]*"', "", attributes) + PICTURE_ROW


def _describe(cell: SheetCell | None) -> str:
    if cell is None:
        return tr("empty")
    value, style, _ = cell
    if isinstance(value, str):
        return f"“{value[:40]}”"
    if style.startswith("yyyy"):
        return str(from_serial(value)).removesuffix(" 00:00:00")
    return f"{value * 100:.12g}%" if style.endswith("%") else f"{value:.15g}"
