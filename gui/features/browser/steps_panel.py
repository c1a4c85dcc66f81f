"""The list of steps, and the dialog that changes one."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QPushButton, QWidget

from pagepluck.core.document import check_xpath
from pagepluck.core.errors import SelectorError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Action, Step
from pagepluck.gui.widgets.forms import Dialog, check_box, dialog_buttons, icon_button
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.text import plain_label, shorten


class StepsPanel(QWidget):
    """Lists the steps, with buttons that change, move and remove one."""

    edited = Signal(object)
    record_asked = Signal()

    def __init__(self) -> None:
        super().__init__(accessibleName=tr("Steps"))
        self._steps: tuple[Step, ...] = ()
        self.list = QListWidget()
        self.list.setAccessibleName(self.tr("Steps"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._note = plain_label(role="muted", wrap=True)
        self._note.setContentsMargins(8, 6, 8, 6)
        self._record = QPushButton(self.tr("Record"))
        self._record.clicked.connect(self.record_asked)
        self.buttons = {
            "edit": icon_button("pencil-outline", self.tr("Change this step"), self._edit),
            "up": icon_button("arrow-up", self.tr("Move up"), partial(self._move, -1)),
            "down": icon_button("arrow-down", self.tr("Move down"), partial(self._move, 1)),
            "remove": icon_button("delete-outline", self.tr("Remove this step"), self._remove),
        }
        self.list.itemDoubleClicked.connect(self._edit)
        self.list.currentRowChanged.connect(self._enable)
        bar = in_a_row(QWidget(), *self.buttons.values(), self._record)
        in_a_column(self, self._note, self.list, bar, stretch=self.list)

    def show_steps(self, steps: tuple[Step, ...], *, recording: bool) -> None:
        row, self._steps = self.list.currentRow(), steps
        self.list.clear()
        self.list.addItems([f"{place}.  {describe(step)}" for place, step in enumerate(steps, 1)])
        self.list.setCurrentRow(min(row, len(steps) - 1))
        self._record.setVisible(not recording)
        self._note.setText(
            self.tr("What you do in the page is noted here.")
            if recording
            else self.tr("A run does these in the page before it reads the rows.")
        )
        self._enable()

    def _enable(self) -> None:
        row = self.list.currentRow()
        can = {"up": row > 0, "down": 0 <= row < len(self._steps) - 1}
        for name, button in self.buttons.items():
            button.setEnabled(can.get(name, row >= 0))

    def _move(self, by: int) -> None:
        row, steps = self.list.currentRow(), list(self._steps)
        steps.insert(row + by, steps.pop(row))
        self.list.setCurrentRow(row + by)
        self.edited.emit(tuple(steps))

    def _remove(self) -> None:
        self._replace(self.list.currentRow())

    def _edit(self) -> None:
        row = self.list.currentRow()
        dialog = StepDialog(self._steps[row], self)
        dialog.accepted.connect(lambda: self._replace(row, dialog.step()))
        dialog.open()

    def _replace(self, row: int, *steps: Step) -> None:
        self.edited.emit((*self._steps[:row], *steps, *self._steps[row + 1 :]))


class StepDialog(Dialog):
    """Edits a step's text and XPath, and whether it may be skipped."""

    def __init__(self, step: Step, parent: QWidget) -> None:
        super().__init__(parent, tr("Change the step"), 460)
        self._step = step
        self.text = QLineEdit(step.text or "")
        self.xpath = QLineEdit(step.xpath or "")
        self.optional = check_box(self.tr("Skip it when it is not on the page"), step.optional)
        self._problem = plain_label(role="error", wrap=True)
        buttons = dialog_buttons(self)
        form = QFormLayout(self)
        form.addRow(plain_label(describe(step)))
        form.addRow(self.tr("Option") if step.do == "choose" else self.tr("Text"), self.text)
        form.addRow(self.tr("Where (XPath)"), self.xpath)
        for part in (self.optional, self._problem, buttons):
            form.addRow(part)
        form.setRowVisible(self.text, step.text is not None)
        form.setRowVisible(self.xpath, step.xpath is not None)

    def step(self) -> Step:
        old = self._step
        return old.but(
            text=None if old.text is None else self.text.text(),
            xpath=old.xpath and self.xpath.text(),
            optional=self.optional.isChecked(),
        )

    def accept(self) -> None:
        try:
            if self._step.xpath:
                check_xpath(self.xpath.text())
        except SelectorError as error:
            self._problem.setText(str(error))
        else:
            super().accept()


def describe(step: Step) -> str:
    words: dict[Action, str] = {
        "click": tr("Click “{what}”"),
        "click-all": tr("Click every “{what}”, on each page"),
        "tab": tr("Open the tab “{what}” too"),
        "type": tr("Type your password in “{what}”") if step.secret else tr("Type “{text}” in “{what}”"),
        "enter": tr("Press Enter in “{what}”"),
        "choose": tr("Choose “{text}” in “{what}”"),
        "wait": tr("Wait for “{what}”"),
        "scroll": tr("Scroll to the end"),
    }
    text = words[step.do].format(
        what=shorten(step.label or step.xpath or "", 40), text=shorten(step.text or "", 30)
    )
    return tr("{}, if it is there").format(text) if step.optional else text
