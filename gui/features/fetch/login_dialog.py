"""Setting the login that every run uses."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit

from pagepluck.core.errors import PasswordRefused, PluckError, SecretError
from pagepluck.core.fetch import (
    forget_session,
    has_password_field,
    parse_pasted_fields,
    save_basic_auth,
    save_login,
)
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import load_login_fields
from pagepluck.core.recipe import Login, Recipe, first_url
from pagepluck.core.secrets import entries_of, field_entry
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog, password_box, start_address
from pagepluck.gui.features.fetch.header_table_editor import EntryTable
from pagepluck.gui.widgets.forms import check_box
from pagepluck.gui.window_frame import Shell

FORM, BASIC, NONE = range(3)


class LoginDialog(SettingsDialog):
    """Edits the recipe's form login or basic authentication."""

    def __init__(self, shell: Shell, basic_at: str | None = None) -> None:
        """`basic_at` is an address that asked for basic authentication."""
        purpose = tr(
            "PagePluck signs in before a run, and again if the session ends. The password goes only to "
            "this site. If the login needs a code or a puzzle, sign in yourself in Browse mode instead."
        )
        super().__init__(shell, tr("Login"), purpose)
        self._fields_task = self.task_slot()
        fetch, page = self.state.recipe.fetch, self.state.page
        self._basic_at = basic_at
        self._login = fetch.login or Login(page.url if page and has_password_field(page.data) else "")
        self.kind = QComboBox()
        self.kind.addItems(
            [
                self.tr("A login form on a page"),
                self.tr("The browser's own password prompt"),
                self.tr("No login"),
            ]
        )
        self.kind.setCurrentIndex(BASIC if basic_at or (fetch.basic_user and not fetch.login) else FORM)
        self.address = QLineEdit(self._login.url, placeholderText="https://shop.example/login")
        # The start of a long address says which site gets the password.
        self.address.setCursorPosition(0)
        self.user = QLineEdit(self._login.user or fetch.basic_user or "")
        self.password = password_box(bool(fetch.login or fetch.basic_user))
        self.success = QLineEdit(
            self._login.success or "", placeholderText=self.tr("Optional, such as: Sign out")
        )
        self.more = check_box(
            self.tr("The form has &other fields to fill in, such as a customer number"),
            bool(self._login.fields),
        )
        self.fields = EntryTable(self.tr("Other fields"), parse_pasted_fields, field_entry)
        self.fields.show_entries(entries_of(self._login.fields))
        self.fields.setMinimumHeight(150)
        self.more.clicked.connect(self._list_fields)
        self.form.addRow(self.tr("The site &has"), self.kind)
        self.form.addRow(self.tr("&Login page"), self.address)
        self.form.addRow(self.tr("&User name"), self.user)
        self.form.addRow(self.tr("&Password"), self.password)
        self.form.addRow(self.tr("&Words shown once signed in"), self.success)
        self.form.addRow(self.more)
        self.form.addRow(self.fields)
        self.more.toggled.connect(self._follow_kind)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()
        self.say_where_secrets_go()
        (self.user if self._login.url or basic_at else self.address).setFocus()

    def change(self, recipe: Recipe) -> Change:
        kind, user, password = self.kind.currentIndex(), self.user.text().strip(), self.password.text()
        login = self._login.but(
            url=self.address.text(), user=user, success=self.success.text().strip() or None
        )
        others = self.fields.entries() if self.more.isChecked() else ()
        site = self._basic_at or start_address(self.state)
        # A recipe with no work in it follows the user to the page that asked for the password.
        starts = (site,) if self._basic_at and not recipe.all_columns else recipe.start
        before, bare = recipe.fetch, recipe.fetch.but(login=None, basic_user=None)

        def changed() -> Recipe:
            if kind == NONE:
                return recipe.but(fetch=forget_session(bare, first_url(site)) if site else bare)
            if not (password or (before.login if kind == FORM else before.basic_user)):
                raise SecretError(tr("Type the password."))
            if kind == FORM:
                return recipe.but(fetch=save_login(bare, starts, login, password, others))
            return recipe.but(start=starts, fetch=save_basic_auth(bare, first_url(site), user, password))

        return changed

    def show_problem(self, error: PluckError | None) -> None:
        super().show_problem(error)
        if isinstance(error, PasswordRefused):
            self.password.setFocus()
            self.password.selectAll()

    def applied(self, before: Recipe) -> None:
        self.shell.loader.open_start()

    def _list_fields(self, wanted: bool) -> None:
        if wanted and self.address.text().strip() and not self.fields.entries():
            work = partial(load_login_fields, self.address.text(), self.state.recipe)
            self._fields_task.start(work, self.fields.show_entries, self.show_problem)

    def _follow_kind(self) -> None:
        kind = self.kind.currentIndex()
        for box in (self.address, self.success, self.more):
            self.form.setRowVisible(box, kind == FORM)
        self.form.setRowVisible(self.fields, kind == FORM and self.more.isChecked())
        for box in (self.user, self.password):
            self.form.setRowVisible(box, kind != NONE)
        self.keeping.setVisible(kind != NONE and bool(self.keeping.text()))
        self.ok.setText(self.tr("OK") if kind == NONE else self.tr("Sign in"))
        self.form.activate()
        self.adjustSize()
