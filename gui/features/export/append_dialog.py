"""Turning "Add new rows" on and off."""

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import with_row_key
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.column_checklist import ColumnChecklist
from pagepluck.gui.widgets.forms import FormDialog, check_box, side_by_side
from pagepluck.gui.widgets.text import plain_label


class AppendDialog(FormDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Add new rows"), 480)
        self._state = shell.state
        output = shell.state.recipe.output
        self._recipe, proposed = with_row_key(shell.state.recipe)
        self.adding = check_box(self.tr("Add new rows to the file, and keep those of earlier runs"), True)
        names = [column.name for column in self._recipe.all_columns if not column.download]
        self.key = ColumnChecklist(names, output.key or proposed)
        self.stops = check_box(
            self.tr("Stop paging at rows that are collected already"), output.stop_at_known
        )
        for widget in (self.key, self.stops):
            self.adding.toggled.connect(widget.setEnabled)
        self.lay_out(
            self.tr(
                "Run into the same file each time, and its table grows with no repeats. If you have edited "
                "the file meanwhile, you are asked first."
            ),
            side_by_side(self.adding),
            plain_label(self.tr("A row is collected already if it is the same in:")),
            self.key,
            side_by_side(self.stops),
        )

    def accept(self) -> None:
        recipe, key = self._state.recipe, self.key.ticked()
        if not self.adding.isChecked():
            output = recipe.output.but(add_new=False)
        else:
            output = recipe.output.but(add_new=True, key=key, stop_at_known=self.stops.isChecked())
            recipe = recipe if set(key) <= {column.name for column in recipe.all_columns} else self._recipe
        self._state.edit(self.windowTitle(), recipe.but(output=output))
        super().accept()
