"""Keeping a part of each value of a column, by highlighting it or by a ready pattern."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.infer import ColumnParts, column_parts, learn_part
from pagepluck.core.recipe import Column
from pagepluck.gui.features.regexes.match_table import MatchTable
from pagepluck.gui.features.regexes.pattern_box import PatternBox
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons, push_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell

_LINES = 3


class PartDialog(Dialog):
    """Learns a regex that keeps the highlighted part of a column's values."""

    def __init__(self, shell: Shell, column: Column) -> None:
        super().__init__(shell.window, tr("Keep only a part of {}").format(column.name))
        self._shell, self._column = shell, column
        self._learn_task = shell.tasks.slot(until=self.finished)
        self._test_task = shell.tasks.slot(until=self.finished)
        self._depth = shell.state.depth_of(column)
        self._parts: ColumnParts | None = None
        self._whole_values: list[str] = []
        self._examples: dict[str, str] = {}
        self.resize(720, 520)
        self.value = QPlainTextEdit(readOnly=True)
        self.value.setAccessibleName(self.tr("Value"))
        self.value.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextBrowserInteraction | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.value.setFixedHeight(self.fontMetrics().lineSpacing() * (_LINES + 1))
        self.keep = push_button(self.tr("&Keep this part"), self._learn)
        self.keep.setEnabled(False)
        self.reset = push_button(self.tr("&Start again"), self._start_again)
        self.pattern, self.results = PatternBox(column.regex or ""), MatchTable()
        self.buttons = dialog_buttons(
            self,
            accept=lambda: shell.tasks.after([self._learn_task, self._test_task], self._apply, self.finished),
        )
        self._lay_out()
        self.value.copyAvailable.connect(self.keep.setEnabled)
        self.pattern.changed.connect(self._test)
        self.results.table.currentCellChanged.connect(self._show_value)
        self._test()

    def _lay_out(self) -> None:
        advice = self.tr(
            "Highlight the part that you want. If a row comes out wrong, click it and do the same."
        )
        beside, row = QVBoxLayout(), QHBoxLayout()
        beside.addWidget(self.keep)
        beside.addWidget(self.reset)
        row.addWidget(self.value, 1)
        row.addLayout(beside)
        parts = plain_label(advice, wrap=True), row, self.results, self.pattern, self.buttons
        self.stack(*parts, stretch={self.results: 1})

    def _show_value(self, row: int) -> None:
        self.value.setPlainText(self._whole_values[row] if 0 <= row < len(self._whole_values) else "")

    def _learn(self) -> None:
        whole = self._whole_values[self.results.table.currentRow()]
        examples = self._examples | {whole: self.value.textCursor().selection().toPlainText()}

        def learned(pattern: str) -> None:
            self._examples = examples
            self.pattern.set_pattern(pattern)
            self._test()

        work = partial(learn_part, list(examples.items()), self._whole_values)
        self._learn_task.compute(work, learned, lambda error: self.results.show_problem(str(error)))

    def _start_again(self) -> None:
        self._examples = {}
        self.pattern.set_pattern("")

    def _test(self) -> None:
        state, depth = self._shell.state, self._depth
        rows = state.recipe.levels[depth].rows
        work = partial(column_parts, state.known_pages(depth), rows, self._column, self.pattern.pattern)
        self._test_task.compute(work, self._show, self._show_error)

    def _show(self, parts: ColumnParts) -> None:
        self._parts, self._whole_values = parts, [whole for whole, _ in parts.values]
        found = sum(part is not None for _, part in parts.values)
        summary = self.tr("Found in {:,} of {:,} values").format(found, len(parts.values))
        self.results.show_rows([self.tr("Whole value"), self.tr("Kept")], parts.values, summary)
        self.buttons.button(Button.Ok).setEnabled(True)
        if self.results.table.currentRow() < 0:
            self.results.table.setCurrentCell(0, 0)

    def _show_error(self, error: PluckError) -> None:
        self._parts = None
        self.results.show_problem(str(error))
        self.buttons.button(Button.Ok).setEnabled(False)

    def _apply(self) -> None:
        if self._parts:
            self._shell.state.edit_column(self.tr("Keep only a part"), self._column.name, self._parts.column)
            self.accept()
