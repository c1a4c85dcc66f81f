"""The base of the dialogs that change a recipe's requests."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QVBoxLayout, QWidget

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe
from pagepluck.core.secrets import count_unsaved_secrets, has_keyring
from pagepluck.gui.background_tasks import TaskSlot
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons
from pagepluck.gui.widgets.layouts import in_a_row
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell

Change = Callable[[], Recipe]


class SettingsDialog(Dialog):
    """A form whose OK makes one step of undo. A problem is told in place, and what was typed stays."""

    def __init__(self, shell: Shell, title: str, purpose: str, width: int = 540) -> None:
        super().__init__(shell.window, title, width)
        self.shell, self.state = shell, shell.state
        self.form = QFormLayout()
        self.keeping = plain_label(wrap=True)
        self.keeping.hide()
        self._told_of_no_keyring = False
        self.problem = plain_label(role="error", wrap=True)
        self.problem.hide()
        self.buttons = dialog_buttons(self, accept=self._apply)
        self.ok = self.buttons.button(Button.Ok)
        # Or Cancel would take over the Enter key while OK is busy.
        self.buttons.button(Button.Cancel).setAutoDefault(False)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addWidget(plain_label(purpose, role="muted", wrap=True))
        layout.addLayout(self.form, 1)
        layout.addWidget(self.keeping)
        layout.addWidget(self.problem)
        layout.addWidget(self.buttons)
        self._tasks: list[TaskSlot] = []
        self._apply_task = shell.tasks.slot(until=self.finished)

    def change(self, recipe: Recipe) -> Change:
        """Read the widgets, and return a function that gives the changed recipe.

        That runs in a task, as a keyring or a site may be slow.
        """
        raise NotImplementedError

    def applied(self, before: Recipe) -> None:
        """React to the changed recipe. `before` is the old one."""

    def task_slot(self) -> TaskSlot:
        """Make a slot whose task OK waits for, and which ends with the dialog."""
        self._tasks.append(slot := self.shell.tasks.slot(until=self.finished))
        return slot

    def say_where_secrets_go(self) -> None:
        """Say under the form how long what is typed is kept, once the keyring has been looked for."""
        self.task_slot().start(has_keyring, self._show_keeping)

    def show_problem(self, error: PluckError | None) -> None:
        self.ok.setEnabled(True)
        self.problem.setText(str(error or "")[:600])
        self.problem.setVisible(error is not None)
        if error is not None:
            self._grow_to_fit()

    def _show_keeping(self, is_kept: bool) -> None:
        self._told_of_no_keyring = not is_kept
        self.keeping.setText(
            tr("A password is kept in this computer's own store for them, never in a recipe or workbook.")
            if is_kept
            else tr(
                "This computer has no store for passwords (a keyring), so PagePluck keeps a password only "
                "until it closes, and then asks for it again."
            )
        )
        self.keeping.show()
        self._grow_to_fit()

    def _grow_to_fit(self) -> None:
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _apply(self) -> None:
        self.show_problem(None)
        self.ok.setEnabled(False)
        self.shell.tasks.after(self._tasks, self._start, self.finished)

    def _start(self) -> None:
        done = partial(self._done, count_unsaved_secrets())
        self._apply_task.start(self.change(self.state.recipe), done, self.show_problem)

    def _done(self, held: int, recipe: Recipe) -> None:
        before = self.state.recipe
        self.accept()
        self.state.edit(self.windowTitle(), recipe)
        self.applied(before)
        if not self._told_of_no_keyring:
            self.shell.warn_without_keyring(held)


def flush_row(*parts: QWidget, stretch: QWidget | None = None) -> QWidget:
    holder = in_a_row(QWidget(), *parts, stretch=stretch)
    if layout := holder.layout():
        layout.setContentsMargins(0, 0, 0, 0)
    return holder


def password_box(is_kept: bool) -> QLineEdit:
    hint = tr("Kept; type here to change it") if is_kept else ""
    return QLineEdit(echoMode=QLineEdit.EchoMode.Password, placeholderText=hint)


def start_address(state: WindowState) -> str:
    """Return the recipe's first start address, or else that of the shown page."""
    return next(iter(state.recipe.start), state.page.url if state.page else "")
