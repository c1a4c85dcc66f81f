"""A column's clean-up steps, with its values before and after them as they are typed."""

from functools import partial

from PySide6.QtWidgets import QHeaderView, QMenu, QPushButton, QTableWidget, QTableWidgetItem, QVBoxLayout

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.preview import CleanupPreview, preview_cleanup
from pagepluck.core.recipe import Cleanup, Column
from pagepluck.core.values import display_text
from pagepluck.gui.features.values.cleanup_steps import StepLine, step_titles
from pagepluck.gui.widgets.forms import Dialog, dialog_buttons, side_by_side
from pagepluck.gui.widgets.text import plain_label, shorten
from pagepluck.gui.widgets.theme import icon
from pagepluck.gui.window_frame import Shell


class CleanupDialog(Dialog):
    """Edits a column's clean-up steps, and shows its values before and after."""

    def __init__(self, shell: Shell, column: Column, new_step: Cleanup | None = None) -> None:
        super().__init__(shell.window, tr("Clean up “{}”").format(column.name))
        self._shell, self._column, self._cleaned = shell, column, column
        self._task = shell.tasks.slot(until=self.finished)
        self.resize(660, 440)
        self.lines: list[StepLine] = []
        self.values = QTableWidget(0, 2)
        self.problem = plain_label(role="error", wrap=True)
        self._steps = QVBoxLayout()
        self._lay_out()
        for step in (*column.cleanup, *filter(None, [new_step])):
            self._add(step)

    def _lay_out(self) -> None:
        add = QPushButton(icon("plus"), self.tr("Add a step"), autoDefault=False)
        add.setMenu(QMenu(add))
        for step, title in step_titles().items():
            add.menu().addAction(title, partial(self._add, step))
        self.values.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.values.setWordWrap(False)
        self.values.setHorizontalHeaderLabels([self.tr("Before"), self.tr("After")])
        self.values.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        buttons = dialog_buttons(
            self, accept=lambda: self._shell.tasks.after([self._task], self._apply, self.finished)
        )
        self.stack(self._steps, side_by_side(add), self.values, self.problem, buttons)

    def _add(self, step: Cleanup) -> None:
        line = StepLine(step)
        line.changed.connect(self._try)
        line.remove.clicked.connect(lambda: self._remove(line))
        self.lines.append(line)
        self._steps.addWidget(line)
        line.setFocus()
        self._try()

    def _remove(self, line: StepLine) -> None:
        self.lines.remove(line)
        line.deleteLater()
        self._try()

    def _try(self) -> None:
        state = self._shell.state
        steps = tuple(line.step() for line in self.lines if not line.is_blank)
        depth = state.depth_of(self._column)
        work = partial(
            preview_cleanup, state.known_pages(depth), state.recipe.levels[depth], self._column, steps
        )
        self._task.compute(work, self._show, self._show_error)

    def _show(self, cleaned: CleanupPreview) -> None:
        self._cleaned = cleaned.column
        self.problem.clear()
        self.problem.hide()
        self.values.setRowCount(len(cleaned.values))
        for row, pair in enumerate(cleaned.values):
            for index, cell in enumerate(pair):
                self.values.setItem(
                    row, index, QTableWidgetItem(shorten(display_text(cell).replace("\n", " ⏎ "), 200))
                )

    def _show_error(self, error: PluckError) -> None:
        self.problem.setText(str(error))
        self.problem.show()

    def _apply(self) -> None:
        if not self.problem.text():
            self._shell.state.edit_column(self.tr("Clean up"), self._column.name, self._cleaned)
            self.accept()
