"""Deciding which rows a refreshed sheet has, and in what order."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from pagepluck.core.export.xlsx.cell_encoder import SheetRow
from pagepluck.core.export.xlsx.last_written_cells import SheetInfo
from pagepluck.core.export.xlsx.merge.cell_tokens import token_of
from pagepluck.core.export.xlsx.merge.edited_sheet_reader import NO_ROW, EditedSheet
from pagepluck.core.export.xlsx.merge.user_additions import UserArea
from pagepluck.core.export.xlsx.row_xml import Token


class PlannedRow(NamedTuple):
    """A row's places among the sheet's rows, the baseline's and the new ones. Any may be `NO_ROW`."""

    sheet: int = NO_ROW
    baseline: int = NO_ROW
    new: int = NO_ROW


class RowPlan:
    """Decides which rows the refreshed sheet has, and their order.

    The site's order holds until the user sorts the rows. From then on, new rows go at the end.
    """

    def __init__(self, sheet: EditedSheet, area: UserArea, ids: Sequence[int], *, missing_rows: bool) -> None:
        self.gone: set[int] = set()
        """The sheet's rows that have left the site, and stay for what the user put in them."""
        places = {row_id: place for place, row_id in enumerate(ids)}
        kept = []
        for number, match in enumerate(sheet.matches[: area.row_count]):
            new = NO_ROW if match == NO_ROW else places.pop(sheet.ids[match], NO_ROW)
            if new == NO_ROW and not (missing_rows and match != NO_ROW):
                if not area.holds_work(number):
                    continue
                self.gone |= {number} if match != NO_ROW else set()
            kept.append(PlannedRow(number, match, new))
        matches = [row.baseline for row in kept]
        self.is_sorted = sheet.info.is_sorted or any(
            earlier > later for earlier, later in pairwise(m for m in matches if m != NO_ROW)
        )
        has_own_between = any(earlier == NO_ROW != later for earlier, later in pairwise(matches))
        rows = kept + [PlannedRow(new=place) for place in places.values()]
        if not (self.is_sorted or has_own_between or missing_rows):
            rows.sort(key=lambda row: len(ids) if row.new == NO_ROW else row.new)
        self.rows = _keep_pinned_rows_in_place(rows, sheet, area) or [PlannedRow()]


def translate_ids(
    sheet: EditedSheet, area: UserArea, new: SheetInfo, rows: Iterable[tuple[int, SheetRow]]
) -> None:
    """Give the baseline's rows the new rows' ids, after lower rows got or lost their own sheet.

    Of the rows of one parent, the first that holds work stands for it.
    """
    old = sheet.info
    keys = (key for key in (new.id_columns, old.id_columns) if key)
    key = next((key for key in keys if set(key) <= set(old.columns) & set(new.columns)), [])
    ids: dict[tuple[Token, ...], int] = {}
    for row_id, cells in rows if key else ():
        ids.setdefault(tuple(token_of(cells[new.columns.index(each)]) for each in key), row_id)
    matched = [number for number, match in enumerate(sheet.matches) if match != NO_ROW]
    for number in sorted(matched, key=area.holds_work, reverse=True):
        row_id, cells = sheet.baseline[place := sheet.matches[number]]
        sheet.ids[place] = ids.pop(tuple(token_of(cells[old.columns.index(each)]) for each in key), row_id)


def _keep_pinned_rows_in_place(
    rows: list[PlannedRow], sheet: EditedSheet, area: UserArea
) -> list[PlannedRow]:
    if not area.pinned:
        return rows
    pinned = {
        sheet.numbers[row.sheet] - area.data.top: row
        for row in rows
        if row.sheet != NO_ROW and sheet.numbers[row.sheet] in area.pinned
    }
    fixed = set(pinned.values())
    others = (row for row in rows if row not in fixed)
    count = max(len(rows), max(pinned, default=0) + 1)
    return [pinned.get(place) or next(others, PlannedRow()) for place in range(count)]
