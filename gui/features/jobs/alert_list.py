"""The list of a job's alert addresses, and the dialog that adds one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QVBoxLayout,
    QWidget,
)

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import Job
from pagepluck.core.watch import describe_address, email_address, read_alert_addresses, send_test
from pagepluck.gui.widgets.forms import Button, Dialog, combo_box, dialog_buttons, push_button, side_by_side
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell


class AlertList(QWidget):
    """Shows where a job's alerts go, by service and never with a password."""

    added = Signal()

    def __init__(self, shell: Shell, dialog: QDialog, job: Job, name: Callable[[], str]) -> None:
        super().__init__()
        self._shell, self._name = shell, name
        self._addresses: dict[str, str] = {}
        """Each with its description."""
        self._is_changed = False
        self._task = shell.tasks.slot(until=dialog.finished)
        self.list = QListWidget()
        self.list.setAccessibleName(self.tr("Send alerts to"))
        self.list.setFixedHeight(self.fontMetrics().lineSpacing() * 3 + 12)
        self.add = push_button(self.tr("Add…"), self._ask)
        self.remove = push_button(self.tr("Remove"), self._remove)
        self.test = push_button(self.tr("Send a test"), self._test)
        self.answer = plain_label(wrap=True)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.list)
        layout.addLayout(side_by_side(self.add, self.remove, self.test))
        layout.addWidget(self.answer)
        self._fill({})
        self._task.start(partial(_read_described, job.output), self._take_stored, self._say)

    @property
    def changed_addresses(self) -> list[str] | None:
        """The addresses to store, or None if the user has left them alone."""
        return list(self._addresses) if self._is_changed else None

    def _take_stored(self, stored: dict[str, str]) -> None:
        self._fill(stored | self._addresses)

    def _fill(self, addresses: dict[str, str]) -> None:
        self._addresses = addresses
        self.list.clear()
        self.list.addItems(list(addresses.values()))
        self.list.setCurrentRow(len(addresses) - 1)
        for widget in (self.list, self.remove, self.test):
            widget.setVisible(bool(addresses))
        self._say("")

    def _ask(self) -> None:
        dialog = AlertDialog(self._shell, self, self._name())
        dialog.chosen.connect(self._add)
        dialog.open()

    def _add(self, address: str, description: str) -> None:
        self._is_changed = True
        self._fill(self._addresses | {address: description})
        self.added.emit()

    def _chosen(self) -> str:
        return list(self._addresses)[self.list.currentRow()]

    def _remove(self) -> None:
        self._is_changed = True
        chosen = self._chosen()
        self._fill({address: text for address, text in self._addresses.items() if address != chosen})

    def _test(self) -> None:
        self._say(self.tr("Sending…"))
        work = partial(send_test, self._name(), self._chosen())
        self._task.start(work, lambda _: self._say(self.tr("The test was sent.")), self._say)

    def _say(self, answer: str | PluckError) -> None:
        self.answer.setText(str(answer))
        self.answer.setVisible(bool(str(answer)))
        if not self.isWindow():
            self.window().resize(self.window().width(), self.window().heightForWidth(self.window().width()))


class AlertDialog(Dialog):
    """Asks for an e-mail account, or for the address of a webhook or a chat."""

    chosen = Signal(str, str)
    """The address and its description."""

    def __init__(self, shell: Shell, parent: QWidget, name: str) -> None:
        super().__init__(parent, tr("Add an alert"), 560)
        self._name, self._task = name, shell.tasks.slot(until=self.finished)
        kinds = {"mail": self.tr("E-mail"), "address": self.tr("Chat or webhook")}
        self.kind = combo_box(kinds, "mail")
        self.to = QLineEdit(placeholderText="ann@example.com, bo@example.com")
        self.account = QLineEdit(placeholderText="me@example.com")
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.password.setPlaceholderText(self.tr("Gmail and others need an app password"))
        self.server = QLineEdit(
            placeholderText=self.tr("Only for a company's own mail: smtp.example.com:587")
        )
        self.user = QLineEdit(placeholderText=self.tr("Only if it is not the address"))
        self.address = QLineEdit(placeholderText="https://", maxLength=10_000)
        advice = self.tr(
            "Paste a webhook's address from Slack, Teams, Discord or your own system, or any Apprise address."
        )
        self._advice = plain_label(advice, role="muted", wrap=True)
        self.answer = plain_label(wrap=True)
        self._lay_out()
        self.kind.currentIndexChanged.connect(self._show_fields)
        self._show_fields()
        self.to.setFocus()

    def _lay_out(self) -> None:
        buttons = dialog_buttons(self, accept=self._choose)
        buttons.addButton(
            push_button(self.tr("Send a test"), self._test), QDialogButtonBox.ButtonRole.ResetRole
        )
        buttons.button(Button.Ok).setDefault(True)
        self._form = form = QFormLayout(self, verticalSpacing=8)
        form.addRow(self.tr("&By"), self.kind)
        form.addRow(self.tr("Send &to"), self.to)
        form.addRow(self.tr("&From the account"), self.account)
        form.addRow(self.tr("&Password"), self.password)
        form.addRow(self.tr("Mail &server"), self.server)
        form.addRow(self.tr("&User name"), self.user)
        form.addRow(self.tr("&Address"), self.address)
        form.addRow("", self._advice)
        form.addRow(self.answer)
        form.addRow(buttons)

    def _show_fields(self) -> None:
        is_mail = self.kind.currentData() == "mail"
        for box in (self.to, self.account, self.password, self.server, self.user):
            self._form.setRowVisible(box, is_mail)
        for widget in (self.address, self._advice):
            self._form.setRowVisible(widget, not is_mail)
        self._say("")

    def _address_maker(self) -> Callable[[], str]:
        if self.kind.currentData() != "mail":
            return self.address.text().strip
        boxes = self.to, self.account, self.password, self.server, self.user
        return partial(email_address, *(box.text() for box in boxes))

    def _test(self) -> None:
        make, name = self._address_maker(), self._name
        self._say(self.tr("Sending…"))
        self._task.start(
            lambda: send_test(name, make()), lambda _: self._say(self.tr("The test was sent.")), self._say
        )

    def _choose(self) -> None:
        make = self._address_maker()
        self._task.start(lambda: (make(), describe_address(make())), self._finish, self._say)

    def _finish(self, described: tuple[str, str]) -> None:
        self.chosen.emit(*described)
        self.accept()

    def _say(self, answer: str | PluckError) -> None:
        self.answer.setText(str(answer))
        self._form.setRowVisible(self.answer, bool(str(answer)))
        self._form.activate()
        self.resize(self.width(), self.heightForWidth(self.width()))


def _read_described(output: str) -> dict[str, str]:
    return {address: describe_address(address) for address in read_alert_addresses(output)}
