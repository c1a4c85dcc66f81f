"""Setting up a watch."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from pagepluck.core.changes.entries import Entry
from pagepluck.core.changes.proposals import propose_key, propose_number
from pagepluck.core.changes.system_lines import system_line
from pagepluck.core.changes.terms import key_choices, number_choices
from pagepluck.core.errors import PluckError
from pagepluck.core.model.watch import Watch
from pagepluck.gui.shell import Shell
from pagepluck.gui.watching.intervals import intervals
from pagepluck.gui.words import plain_label


class WatchDialog(QDialog):
    chosen = Signal(object, object)
    """The recipe's `Watch`, and how often to check."""

    def __init__(self, shell: Shell, entry: Entry) -> None:
        super().__init__(shell.window)
        self.setWindowTitle(self.tr("Watch for changes"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entry, self._recipe = entry, shell.state.recipe
        preview, watch = shell.state.preview, self._recipe.watch
        self._rows = (
            [row.raw for row in preview.rows[:200]] if preview.columns == self._recipe.all_columns else []
        )
        self._keys = [
            (),
            *dict.fromkeys(filter(None, (watch.key, *((name,) for name in key_choices(self._recipe))))),
        ]
        self.key = _choice(
            {place: ", ".join(key) or self._automatic() for place, key in enumerate(self._keys)},
            self._keys.index(watch.key),
        )
        numbers = {name: name for name in number_choices(self._recipe)}
        self.number = _choice(numbers, watch.number or propose_number(self._recipe.all_columns, self._rows))
        self.below, self.above = self._limit_box(watch.below), self._limit_box(watch.above)
        notices = {
            "changes": self.tr("Of any change"),
            "limits": self.tr("Only when the number passes a limit"),
        }
        self.notify = _choice(notices, watch.notify)
        self.every = _choice(intervals(), entry.every)
        self.line = QLineEdit()
        self.line.setReadOnly(True)
        self.copy = QPushButton(self.tr("Copy"))
        self.problem = plain_label(role="error", wrap=True)
        self._lay_out()
        self.every.currentIndexChanged.connect(self._show_line)
        self.copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(self.line.text()))
        self._show_line()

    def accept(self) -> None:
        try:
            below, above = self._limit(self.below), self._limit(self.above)
            if self.notify.currentData() == "limits" and below is None and above is None:
                raise PluckError(self.tr("Type a limit, or choose to be told of any change."))
        except PluckError as error:
            self.problem.setText(str(error))
            return
        key, number = self._keys[self.key.currentData()], self.number.currentData()
        super().accept()
        self.chosen.emit(
            Watch(key, number, below, above, self.notify.currentData()), self.every.currentData()
        )

    def _automatic(self) -> str:
        key = propose_key(self._recipe, self._rows) if self._rows else ()
        return self.tr("Automatic (on this page: {})").format(", ".join(key)) if key else self.tr("Automatic")

    def _limit_box(self, limit: float | None) -> QLineEdit:
        locale = self.locale()
        locale.setNumberOptions(QLocale.NumberOption.OmitGroupSeparator)
        box = QLineEdit("" if limit is None else locale.toString(float(limit), "g", 15))
        box.setPlaceholderText(self.tr("No limit"))
        return box

    def _limit(self, box: QLineEdit) -> float | None:
        if not (text := box.text().strip(" £$€¥%")):
            return None
        number, is_number = self.locale().toDouble(text)
        if not is_number:
            example = self.locale().toString(12.5)
            raise PluckError(self.tr('"{}" is not a number. Type a limit such as {}.').format(text, example))
        return float(number)

    def _show_line(self) -> None:
        entry, every = self._entry, self.every.currentData() or "1d"
        try:
            self.line.setText(system_line(Path(entry.recipe), Path(entry.output), every, datetime.now()))
        except PluckError as error:
            self.line.setText(str(error))
            self.copy.setEnabled(False)
        self.line.setCursorPosition(0)

    def _lay_out(self) -> None:
        files = self.tr(
            "Each check updates {}, and lists what is new, gone or changed. The recipe is saved as {}."
        )
        form = QFormLayout(self)
        form.setVerticalSpacing(10)
        form.addRow(
            plain_label(files.format(Path(self._entry.output).name, Path(self._entry.recipe).name), wrap=True)
        )
        form.addRow(self.tr("Tell rows apart by"), self.key)
        if self.number.count():
            form.addRow(self.tr("Chart over time"), self.number)
            form.addRow(
                self.tr("Limits: below"), _row(self.below, plain_label(self.tr("or above")), self.above)
            )
            form.addRow(self.tr("Notify me"), self.notify)
        form.addRow(self.tr("Check"), self.every)
        form.addRow(self.tr("With the window closed"), _row(self.line, self.copy))
        form.addRow("", plain_label(self._line_advice(), role="muted", wrap=True))
        form.addRow(self.problem)
        form.addRow(self._buttons())
        self.setMinimumWidth(600)

    def _line_advice(self) -> str:
        if QGuiApplication.platformName() == "windows":
            return self.tr("Paste this line into a Command Prompt, and Task Scheduler does the checks.")
        return self.tr("Add this line with “crontab -e”, and cron does the checks.")

    def _buttons(self) -> QDialogButtonBox:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        start = buttons.addButton(self.tr("Save and check now"), QDialogButtonBox.ButtonRole.AcceptRole)
        start.setProperty("role", "primary")
        start.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons


def _choice(texts: Mapping[Any, str], current: object) -> QComboBox:
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for value, text in texts.items():
        box.addItem(text, value)
    box.setCurrentIndex(list(texts).index(current) if current in texts else 0)
    return box


def _row(*parts: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for part in parts:
        row.addWidget(part)
    return row
