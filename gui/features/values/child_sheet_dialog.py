"""Putting a lower level's rows on a sheet of their own."""

import re

from PySide6.QtWidgets import QLineEdit

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import SHEET_NAME
from pagepluck.gui.widgets.forms import FormDialog, check_box, side_by_side
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell


class ChildSheetDialog(FormDialog):
    """Turns the lower rows' sheet on or off, and names it."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Rows on their own sheet"), 480)
        self._state = shell.state
        self.is_apart = check_box(self.tr("Put these rows on a sheet of their own"), True)
        self.name = QLineEdit(shell.state.recipe.output.child_sheet or self.tr("Details"), maxLength=28)
        self.problem = plain_label(role="error", wrap=True)
        self.is_apart.toggled.connect(self.name.setEnabled)
        self.name.textEdited.connect(self.problem.clear)
        self.lay_out(
            self.tr(
                "The first sheet then has each item once. Its reviews or offers go on the second, "
                "each with the key of its item."
            ),
            side_by_side(self.is_apart),
            (self.tr("Name of the sheet"), self.name),
            self.problem,
        )
        self.name.selectAll()
        self.name.setFocus()

    def accept(self) -> None:
        name, recipe = self.name.text().strip() if self.is_apart.isChecked() else None, self._state.recipe
        if name is not None and not re.search(SHEET_NAME, name):
            self.problem.setText(self.tr("Type a name without {}.").format("[ ] : * ? / \\ < > | \" '"))
            return
        self._state.edit(self.windowTitle(), recipe.but(output=recipe.output.but(child_sheet=name)))
        super().accept()
