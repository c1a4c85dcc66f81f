"""Setting up a watch."""

from pathlib import Path

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QFormLayout, QLineEdit

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import Job, key_choices, number_choices, propose_key, propose_number
from pagepluck.core.recipe import Watch
from pagepluck.gui.features.watch.intervals import intervals
from pagepluck.gui.features.watch.system_line_dialog import SystemLineDialog
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.forms import Button, Dialog, combo_box, dialog_buttons, push_button, side_by_side
from pagepluck.gui.widgets.text import plain_label


class WatchDialog(Dialog):
    chosen = Signal(object, object)
    """The recipe's `Watch`, and how often to check."""

    def __init__(self, shell: Shell, entry: Job) -> None:
        super().__init__(shell.window, tr("Watch for changes"), 600)
        self._entry, self._recipe = entry, shell.state.recipe
        preview, watch = shell.state.preview, self._recipe.watch
        is_whole = preview.columns == self._recipe.all_columns
        self._rows = [row.raw for row in preview.rows[:200]] if is_whole else []
        self._keys = list(dict.fromkeys([(), watch.key, *((name,) for name in key_choices(self._recipe))]))
        self.key = self._key_box(watch.key)
        self.number = self._number_box(watch.number)
        self.below, self.above = self._limit_box(watch.below), self._limit_box(watch.above)
        notices = {
            "changes": self.tr("Of any change"),
            "limits": self.tr("Only when the number passes a limit"),
        }
        self.notify = combo_box(notices, watch.notify)
        self.every = combo_box(intervals(), entry.every)
        self.problem = plain_label(role="error", wrap=True)
        self._lay_out()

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

    def _key_box(self, chosen: tuple[str, ...]) -> QComboBox:
        titles = [", ".join(key) or self._automatic() for key in self._keys]
        return combo_box(dict(enumerate(titles)), self._keys.index(chosen))

    def _number_box(self, chosen: str | None) -> QComboBox:
        names = number_choices(self._recipe)
        chosen = chosen if chosen in names else propose_number(self._recipe.all_columns, self._rows)
        return combo_box({name: name for name in names}, chosen) if names else QComboBox()

    def _automatic(self) -> str:
        key = propose_key(self._recipe, self._rows) if self._rows else ()
        return self.tr("Automatic (here: {})").format(", ".join(key)) if key else self.tr("Automatic")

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

    def _offer_line(self) -> None:
        SystemLineDialog(self, self._entry, self.every.currentData() or "1d").open()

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
                self.tr("Limits: below"),
                side_by_side(self.below, plain_label(self.tr("or above")), self.above),
            )
            form.addRow(self.tr("Notify me"), self.notify)
        form.addRow(self.tr("Check"), self.every)
        form.addRow(self.problem)
        form.addRow(self._buttons())

    def _buttons(self) -> QDialogButtonBox:
        buttons = dialog_buttons(self, Button.Cancel)
        closed = push_button(self.tr("Check while PagePluck is closed…"), self._offer_line)
        buttons.addButton(closed, QDialogButtonBox.ButtonRole.ResetRole)
        start = buttons.addButton(self.tr("Save and check now"), QDialogButtonBox.ButtonRole.AcceptRole)
        start.setProperty("role", "primary")
        start.setDefault(True)
        return buttons
