"""The column menu's entries for its type and its clean-up."""

from functools import partial

from PySide6.QtWidgets import QMenu

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Cleanup, Column
from pagepluck.gui.features.values.child_sheet_dialog import ChildSheetDialog
from pagepluck.gui.features.values.cleanup_dialog import CleanupDialog
from pagepluck.gui.features.values.cleanup_steps import step_titles
from pagepluck.gui.features.values.split_dialog import SplitDialog
from pagepluck.gui.features.values.stop_date_dialog import SinceDialog
from pagepluck.gui.window_frame import Shell


def add_column_entries(shell: Shell, menu: QMenu) -> None:
    if (column := shell.state.column) is None:
        return
    types = menu.addMenu(tr("Type"))
    for group in _choices(column):
        types.addSeparator()
        for title, typed in group.items():
            action = types.addAction(
                title, partial(shell.state.edit_column, tr("Change type"), column.name, typed)
            )
            action.setCheckable(True)
            action.setChecked(typed == column.but(guessed=None))
    cleaning = menu.addMenu(tr("Clean up"))
    for step, title in step_titles().items():
        cleaning.addAction(f"{title}…", partial(_clean, shell, column, step))
    if column.cleanup:
        cleaning.addSeparator()
        cleaning.addAction(tr("Change or remove steps…"), partial(_clean, shell, column, None))
    if not column.download:
        menu.addAction(tr("Split into columns…"), lambda: SplitDialog(shell, column).open())
    lowest = next((level for level in shell.state.recipe.levels[:0:-1] if level.rows), None)
    if lowest and column in lowest.all_columns:
        menu.addAction(tr("Put these rows on their own sheet…"), lambda: ChildSheetDialog(shell).open())
    if column.type == "date":
        menu.addAction(tr("Stop at a date…"), lambda: SinceDialog(shell, column).open())


def add_paging_entries(shell: Shell, menu: QMenu, part: str) -> None:
    dates = [column for column in shell.state.level.columns if column.type == "date"]
    if part == "next" and dates:
        column = max(dates, key=lambda column: column.since is not None)
        menu.addAction(tr("Stop at a date…"), lambda: SinceDialog(shell, column).open())


def _clean(shell: Shell, column: Column, step: Cleanup | None) -> None:
    CleanupDialog(shell, column, step).open()


def _choices(column: Column) -> list[dict[str, Column]]:
    titles = {"text": tr("Text"), "number": tr("Number"), "date": tr("Date and time"), "link": tr("Link")}
    chosen = column.but(guessed=None)
    unpinned = chosen.but(decimal=None, date_order=None, since=None)
    types = {
        title: chosen if kind == column.type else unpinned.but(type=kind) for kind, title in titles.items()
    }
    automatic = tr("Decide from the values")
    if column.type == "number":
        signs = {automatic: None, tr("Decimal point: 1,234.5"): ".", tr("Decimal comma: 1.234,5"): ","}
        return [types, {title: chosen.but(decimal=sign) for title, sign in signs.items()}]
    if column.type == "date":
        orders = {automatic: None, tr("Day first"): "DMY", tr("Month first"): "MDY", tr("Year first"): "YMD"}
        return [types, {title: chosen.but(date_order=order) for title, order in orders.items()}]
    return [types]
