"""Asking for a password or another secret that a recipe needs and this computer lacks."""

from collections.abc import Callable

from PySide6.QtWidgets import QFileDialog, QLineEdit

from pagepluck.core.document import site_of
from pagepluck.core.errors import PluckError, SecretError
from pagepluck.core.fetch import save_login_password
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe
from pagepluck.core.secrets import WantedSecret, store_secret
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog, password_box
from pagepluck.gui.widgets.forms import push_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell


def entry_button_text(wanted: WantedSecret) -> str:
    """Return the words on a button that opens the dialog."""
    return tr("Enter the password…") if wanted.is_password else tr("Enter it…")


class SecretDialog(SettingsDialog):
    """Asks for a secret of a recipe, which need not be the open one, and then calls `go_on`."""

    def __init__(
        self, shell: Shell, wanted: WantedSecret, recipe: Recipe, go_on: Callable[[], object]
    ) -> None:
        login = recipe.fetch.login
        is_login = login and login.secret == wanted.name and site_of(login.url) == site_of(wanted.site)
        self._wanted, self._recipe, self._go_on, self._is_login = wanted, recipe, go_on, bool(is_login)
        if is_password := wanted.is_password or is_login:
            super().__init__(
                shell, tr("Password"), tr("Type your password for this site. It goes nowhere else.")
            )
        else:
            purpose = tr(
                "The recipe needs a secret that this computer does not have. "
                "Give it only if it belongs to this site."
            )
            super().__init__(shell, tr("Secret"), purpose)
        self.value = password_box(is_kept=False)
        self.form.addRow(self.tr("It is sent to"), plain_label(wanted.site))
        if is_password:
            self._add_password_rows()
        else:
            self._add_value_rows()
        self.say_where_secrets_go()
        self.value.setFocus()

    def change(self, recipe: Recipe) -> Change:
        value, wanted, own, is_login = self.value.text(), self._wanted, self._recipe, self._is_login

        def changed() -> Recipe:
            if not value:
                is_password = wanted.is_password or is_login
                raise SecretError(tr("Type the password.") if is_password else tr("Type or paste the value."))
            if is_login:
                save_login_password(own.fetch, own.start, value)
            else:
                store_secret(wanted.site, wanted.name, value)
            return recipe

        return changed

    def show_problem(self, error: PluckError | None) -> None:
        super().show_problem(error)
        self.value.setFocus()
        self.value.selectAll()

    def applied(self, before: Recipe) -> None:
        self._go_on()

    def _add_password_rows(self) -> None:
        fetch = self._recipe.fetch
        basic_user = fetch.basic_user if self._wanted.name == "password" else None
        if user := fetch.login.user if fetch.login and self._is_login else basic_user:
            self.form.addRow(self.tr("User name"), plain_label(user))
        self.form.addRow(self.tr("&Password"), self.value)
        self.ok.setText(self.tr("Sign in"))

    def _add_value_rows(self) -> None:
        self.form.addRow(self.tr("Its name is"), plain_label(self._wanted.name))
        self.form.addRow(self.tr("&Value"), self.value)
        send = self._recipe.fetch.send
        if send and any(pair.value == self._wanted.name for pair in send.files):
            self.value.setEchoMode(QLineEdit.EchoMode.Normal)
            self.form.addRow("", push_button(self.tr("Choose the file to send…"), self._choose_file))

    def _choose_file(self) -> None:
        self.value.setText(QFileDialog.getOpenFileName(self, self.tr("Choose a file to send"))[0])
