"""Splitting a column into several, with the pieces shown as the separator is typed."""

from functools import partial

from PySide6.QtWidgets import QHeaderView, QLineEdit, QSpinBox, QTableWidget, QTableWidgetItem

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.preview import MOST_PIECES, SplitPreview, preview_split
from pagepluck.core.recipe import Column, with_split_column
from pagepluck.core.values import display_text
from pagepluck.gui.widgets.forms import Dialog, check_box, dialog_buttons, side_by_side
from pagepluck.gui.widgets.text import plain_label, shorten
from pagepluck.gui.window_frame import Shell


class SplitDialog(Dialog):
    """Chooses where a column is split, and names the pieces."""

    def __init__(self, shell: Shell, column: Column) -> None:
        super().__init__(shell.window, tr("Split “{}” into columns").format(column.name))
        self._shell, self._column = shell, column
        self._task = shell.tasks.slot(until=self.finished)
        self._pieces: tuple[Column, ...] = ()
        self._typed_names: dict[int, str] = {}
        self.resize(660, 440)
        self.at, self.count = QLineEdit(), QSpinBox(minimum=2, maximum=MOST_PIECES)
        self.at.setAccessibleName(self.tr("Split at"))
        self.at.setToolTip(self.tr("Type \\n for a line break"))
        self.count.setAccessibleName(self.tr("Columns"))
        self.keeps_whole = check_box(self.tr("Keep the whole column too"), False)
        self.values = QTableWidget()
        self.values.setWordWrap(False)
        self.values.verticalHeader().hide()
        self.values.horizontalHeader().hide()
        self.values.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.values.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.problem = plain_label(role="error", wrap=True)
        self.problem.hide()
        self.stack(
            side_by_side(
                plain_label(self.tr("Split at")), self.at, plain_label(self.tr("Columns")), self.count
            ),
            plain_label(
                self.tr("Name the columns in the first row. The last one takes all that is left."),
                role="muted",
            ),
            self.values,
            self.keeps_whole,
            self.problem,
            dialog_buttons(self, accept=lambda: shell.tasks.after([self._task], self._apply, self.finished)),
        )
        self.at.textEdited.connect(lambda: self._try(None))
        self.count.valueChanged.connect(self._try)
        self._try(None)

    def _try(self, count: int | None) -> None:
        state = self._shell.state
        depth, at = state.depth_of(self._column), self.at.text().replace("\\n", "\n")
        work = partial(
            preview_split, state.known_pages(depth), state.recipe.levels[depth], self._column, at, count
        )
        self._task.compute(work, self._show, self._show_error)

    def _show(self, split: SplitPreview) -> None:
        self._pieces = split.columns
        self.problem.hide()
        names = {" ": self.tr("a space"), "\n": self.tr("a line break")}
        self.at.setPlaceholderText(names.get(split.at, split.at))
        self.count.blockSignals(True)
        self.count.setValue(len(split.columns))
        self.count.blockSignals(False)
        self.values.setColumnCount(len(split.columns))
        self.values.setRowCount(len(split.rows) + 1)
        for index, piece in enumerate(split.columns):
            box = QLineEdit(self._typed_names.get(index, piece.name))
            box.setAccessibleName(piece.name)
            box.textEdited.connect(partial(self._typed_names.__setitem__, index))
            self.values.setCellWidget(0, index, box)
            for row, cells in enumerate(split.rows, 1):
                self.values.setItem(row, index, QTableWidgetItem(shorten(display_text(cells[index]), 200)))

    def _show_error(self, error: PluckError) -> None:
        self._pieces = ()
        self.problem.setText(str(error))
        self.problem.show()

    def _apply(self) -> None:
        if self._pieces:
            state, typed = self._shell.state, self._typed_names
            pieces = [
                each.but(name=typed.get(at, "").strip() or each.name) for at, each in enumerate(self._pieces)
            ]
            split = with_split_column(state.recipe, self._column, pieces, keep=self.keeps_whole.isChecked())
            state.edit(self.tr("Split into columns"), split)
            self.accept()
