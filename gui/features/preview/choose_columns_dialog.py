"""Deleting many columns at once."""

from PySide6.QtWidgets import QDialogButtonBox

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import with_replacement
from pagepluck.gui.widgets.column_checklist import ColumnChecklist
from pagepluck.gui.widgets.forms import Button, FormDialog, push_button, side_by_side
from pagepluck.gui.window_frame import Shell


class ChooseColumnsDialog(FormDialog):
    """Keeps the ticked columns of every level, and deletes the others as one step of undo."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Choose the columns to keep"), 520)
        self._state = shell.state
        self._names = [column.name for column in shell.state.recipe.all_columns]
        self.columns = ColumnChecklist(self._names, self._names, most_lines=12)
        self.lay_out(
            self.tr("Columns with no tick are deleted. Undo brings them back."),
            self.columns,
            side_by_side(
                push_button(self.tr("Tick all"), lambda: self.columns.tick_all(ticked=True)),
                push_button(self.tr("Tick none"), lambda: self.columns.tick_all(ticked=False)),
            ),
        )
        self.columns.itemChanged.connect(self._require_a_column)

    def _require_a_column(self) -> None:
        for buttons in self.findChildren(QDialogButtonBox):
            buttons.button(Button.Ok).setEnabled(bool(self.columns.ticked()))

    def accept(self) -> None:
        recipe, kept = self._state.recipe, self.columns.ticked()
        for name in self._names:
            if name not in kept:
                recipe = with_replacement(recipe, name, None)
        self._state.edit(self.tr("Delete columns"), recipe)
        super().accept()
