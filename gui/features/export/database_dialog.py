"""Choosing a database server and a table. The password goes to the keyring, never to the recipe."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from pagepluck.core.errors import PluckError
from pagepluck.core.export import (
    DATABASE_KINDS,
    DatabaseKind,
    check_and_store_password,
    format_database_address,
    parse_database_address,
)
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Output, Recipe
from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.settings import settings
from pagepluck.gui.widgets.column_checklist import ColumnChecklist
from pagepluck.gui.widgets.forms import Button, Dialog, combo_box, dialog_buttons, push_button, side_by_side
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell

_LAST = "saving/database"


def run_to_database(shell: Shell, runner: Runner) -> None:
    def run(address: str, output: Output) -> None:
        shell.state.edit(tr("Choose a table"), shell.state.recipe.but(output=output))
        runner.start(address)

    dialog = DatabaseDialog(shell, shell.window, shell.state.recipe, tr("Run"))
    dialog.chosen.connect(run)
    dialog.open()


class DatabaseDialog(Dialog):
    """Asks for a database server and a table, and tests the connection."""

    chosen = Signal(str, object)
    """An address that works, without its password, and the output settings with the table and key."""

    def __init__(self, shell: Shell, parent: QWidget, recipe: Recipe, verb: str) -> None:
        super().__init__(parent, tr("Save to a database"), 560)
        self._task = shell.tasks.slot(until=self.finished)
        self._output = recipe.output
        last = parse_database_address(str(settings().value(_LAST, "postgresql://localhost")))
        self.kind = combo_box({kind.title: kind.title for kind in DATABASE_KINDS}, last.kind.title)
        self.host = QLineEdit(last.host, placeholderText="localhost")
        self.port = QSpinBox(minimum=1, maximum=65_535)
        self.port.setAccessibleName(self.tr("Port"))
        self.port.setValue(last.port or last.kind.port)
        self.database = QLineEdit(last.database)
        self.user = QLineEdit(last.user)
        self.password = QLineEdit(echoMode=QLineEdit.EchoMode.Password)
        self.password.setPlaceholderText(self.tr("Leave empty to use the one that is kept"))
        self.table = QLineEdit(recipe.output.table, placeholderText=Output().table)
        self.key = ColumnChecklist([column.name for column in recipe.output_columns], recipe.output.key)
        self.answer = plain_label(wrap=True)
        self.problem = plain_label(role="error", wrap=True)
        self._lay_out(verb)
        self.kind.currentIndexChanged.connect(lambda: self.port.setValue(self._kind().port))

    def _lay_out(self, verb: str) -> None:
        buttons = dialog_buttons(self, Button.Cancel, accept=self._choose)
        test = push_button(self.tr("Test connection"), self._test)
        buttons.addButton(test, QDialogButtonBox.ButtonRole.ResetRole)
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        server = side_by_side(self.host, plain_label(self.tr("Port")), self.port)
        server.setStretch(0, 1)
        advice = self.tr("With no key, new rows are added. No row is ever deleted.")
        self._form = form = QFormLayout(self, verticalSpacing=8)
        form.addRow(self.tr("&Kind"), self.kind)
        form.addRow(self.tr("Server"), server)
        form.addRow(self.tr("&Database"), self.database)
        form.addRow(self.tr("&User"), self.user)
        form.addRow(self.tr("&Password"), self.password)
        form.addRow(self.tr("&Table"), self.table)
        form.addRow(self.tr("Update rows by key"), self.key)
        form.addRow("", plain_label(advice, role="muted", wrap=True))
        for widget in (self.answer, self.problem, buttons):
            form.addRow(widget)
        self._say("")

    def _kind(self) -> DatabaseKind:
        return DATABASE_KINDS[self.kind.currentIndex()]

    def _target(self) -> tuple[str, Output]:
        host, user, database = (box.text().strip() for box in (self.host, self.user, self.database))
        address = format_database_address(
            self._kind(), host or "localhost", self.port.value(), user, database
        )
        return address, self._output.but(
            table=self.table.text().strip() or Output().table, key=self.key.ticked()
        )

    def _connect(self, then: Callable[[], object]) -> None:
        self._say(self.tr("Connecting…"))
        work = partial(check_and_store_password, *self._target(), self.password.text())
        self._task.start(work, lambda _: then(), self._show_error)

    def _test(self) -> None:
        self._connect(lambda: self._say(self.tr("The connection works.")))

    def _choose(self) -> None:
        address, output = self._target()

        def chosen() -> None:
            settings().setValue(_LAST, address)
            self.accept()
            self.chosen.emit(address, output)

        self._connect(chosen)

    def _say(self, answer: str, problem: str = "") -> None:
        for label, text in ((self.answer, answer), (self.problem, problem)):
            label.setText(text)
            self._form.setRowVisible(label, bool(text))
        self.resize(self.width(), self.heightForWidth(self.width()))

    def _show_error(self, error: PluckError) -> None:
        self._say("", str(error))
