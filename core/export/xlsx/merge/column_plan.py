"""Deciding where each of PagePluck's columns is in a refreshed sheet, and what heads it."""

import re
from typing import NamedTuple

from pagepluck.core.export.xlsx.a1_references import LAST_COLUMN
from pagepluck.core.export.xlsx.last_written_cells import SheetInfo
from pagepluck.core.export.xlsx.merge.edited_sheet_reader import EditedSheet
from pagepluck.core.export.xlsx.merge.user_additions import UserArea
from pagepluck.core.export.xlsx.merge.zip_package import CannotMerge, WorkbookPackage
from pagepluck.core.export.xlsx.row_xml import escape_xml
from pagepluck.core.i18n import tr
from pagepluck.core.unique_names import free_name

GONE_COLUMN = "gone"
"""The id of the column that marks the rows which have left the site."""


class PlannedColumn(NamedTuple):
    """The position and heading of one of PagePluck's columns in the refreshed sheet."""

    id: str
    heading: str
    shown_heading: str
    column: int
    baseline: int | None
    """Its place in the baseline. None if it is added to the sheet."""


def plan_columns(
    package: WorkbookPackage, sheet: EditedSheet, area: UserArea, new: SheetInfo, *, marks_gone: bool
) -> list[PlannedColumn]:
    """Return the new rows' columns, then earlier ones that are left empty. Added ones go at the right."""
    old = sheet.info
    places = {old.columns[place]: place for place in sheet.columns}
    if not places.keys() & set(new.columns):
        raise CannotMerge(tr("the sheet “{}” has other columns than the recipe").format(old.name))
    wanted = dict(zip(new.columns, new.headings, strict=True))
    wanted |= {each: old.headings[place] for each, place in places.items() if each not in wanted}
    if marks_gone:
        wanted.setdefault(GONE_COLUMN, tr("Status"))
    planned: list[PlannedColumn] = []
    right, taken = area.data.right, list(sheet.headings.values())
    for column_id, heading in wanted.items():
        if (place := places.get(column_id)) is None:
            right += 1
            column, shown = right, free_name(heading, taken)
        else:
            column = sheet.columns[place]
            shown = sheet.headings.get(column) or free_name(heading, taken)
            if shown == old.headings[place] != heading and not _is_referred_to(package, shown):
                shown = free_name(heading, (name for name in taken if name != shown))
        taken.append(shown)
        planned.append(PlannedColumn(column_id, heading, shown, column, place))
    if right > LAST_COLUMN or any(area.data.right < column <= right for column in area.side_columns):
        raise CannotMerge(
            tr("the sheet “{}” has no room beside its rows for another column").format(old.name)
        )
    return planned


def _is_referred_to(package: WorkbookPackage, heading: str) -> bool:
    """Whether a formula or a pivot table knows a column by its heading."""
    name = re.escape(escape_xml(heading).encode())
    pattern = re.compile(rb'\[%s\]|<cacheField name="%s"' % (name, name), re.IGNORECASE)
    return any(any(package.search(part, pattern)) for part in package.parts if part.endswith(".xml"))
