"""Giving a secret that a recipe names, as when the recipe came from another computer."""

from PySide6.QtWidgets import QFileDialog, QLineEdit

from pagepluck.core.errors import MissingSecret, SecretError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe
from pagepluck.core.secrets import store_secret
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog, password_box
from pagepluck.gui.widgets.forms import push_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell


class SecretDialog(SettingsDialog):
    """Asks for a secret that the recipe names and this computer lacks."""

    def __init__(self, shell: Shell, missing: MissingSecret) -> None:
        purpose = tr(
            "The recipe needs a secret that this computer does not have. "
            "Give it only if it belongs to this site."
        )
        super().__init__(shell, tr("Secret"), purpose)
        self._missing = missing
        self.value = password_box(is_kept=False)
        self.form.addRow(self.tr("It is sent to"), plain_label(missing.site))
        self.form.addRow(self.tr("Its name is"), plain_label(missing.name))
        self.form.addRow(self.tr("&Value"), self.value)
        send = self.state.recipe.fetch.send
        if send and any(pair.value == missing.name for pair in send.files):
            self.value.setEchoMode(QLineEdit.EchoMode.Normal)
            self.form.addRow("", push_button(self.tr("Choose the file to send…"), self._choose_file))

    def change(self, recipe: Recipe) -> Change:
        value, missing = self.value.text(), self._missing

        def changed() -> Recipe:
            if not value:
                raise SecretError(tr("Type or paste the value."))
            store_secret(missing.site, missing.name, value)
            return recipe

        return changed

    def applied(self, before: Recipe) -> None:
        self.shell.loader.open_start()

    def _choose_file(self) -> None:
        self.value.setText(QFileDialog.getOpenFileName(self, self.tr("Choose a file to send"))[0])
