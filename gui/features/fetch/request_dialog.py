"""The request editor: address, query, body and headers, typed or pasted from a browser."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import (
    RequestDraft,
    apply_draft,
    draft_of,
    header_entry,
    parse_pasted_fields,
    parse_pasted_headers,
)
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import read_curl
from pagepluck.core.recipe import Recipe
from pagepluck.core.secrets import RequestField, field_entry, query_of, with_query
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog, flush_row, start_address
from pagepluck.gui.features.fetch.header_table_editor import EntryTable
from pagepluck.gui.widgets.forms import push_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell


class RequestDialog(SettingsDialog):
    """Edits the start address's method, query, body and headers."""

    def __init__(self, shell: Shell) -> None:
        purpose = tr(
            "What is sent for the start address. "
            "To copy a request from your browser, press F12, right-click it "
            "under Network and choose Copy as cURL. Secret values go to the keyring, never into the recipe."
        )
        super().__init__(shell, tr("Request"), purpose, 780)
        self._page_encoding = self.state.page.encoding if self.state.page else "utf-8"
        self._draft = draft_of(start_address(self.state), self.state.recipe.fetch, self._page_encoding)
        self.method = QComboBox()
        self.method.setAccessibleName(self.tr("Method"))
        self.method.addItems(["GET", "POST", "PUT", "PATCH"])
        self.address = QLineEdit(placeholderText="https://shop.example/search")
        self.address.setAccessibleName(self.tr("Address"))
        self.address.setMaxLength(2**20)
        self.paste_curl = push_button(
            self.tr("Paste as cURL"), lambda: self._paste_curl(QGuiApplication.clipboard().text())
        )
        fields = partial(parse_pasted_fields, encoding=self._page_encoding)
        self.query = EntryTable(self.tr("Query"), fields, field_entry)
        self.fields = EntryTable(self.tr("Form"), fields, field_entry)
        self.files = EntryTable(self.tr("Files"), lambda _: (), RequestField)
        self.headers = EntryTable(self.tr("Headers"), parse_pasted_headers, header_entry)
        self.body = QPlainTextEdit(placeholderText='{"search": "tea", "page": 1}')
        self.body.setAccessibleName(self.tr("JSON or text"))
        self.repeat = QCheckBox(self.tr("It only searches or lists, so it may be sent again after a fault"))
        self.tabs = QTabWidget()
        self._lay_out()
        self._show(self._draft)
        self.address.textEdited.connect(self._address_edited)
        self.query.edited.connect(self._query_edited)
        self.method.currentTextChanged.connect(self._follow_method)

    def change(self, recipe: Recipe) -> Change:
        body = self.body.toPlainText()
        draft = self._draft.but(
            address=self.address.text(),
            method=self.method.currentText(),
            secret_query=frozenset(entry.name for entry in self.query.entries() if entry.secret),
            headers=self.headers.entries(),
            fields=self.fields.entries(),
            files=self.files.entries(),
            body=body if body.strip() else None,
            content_type=self._draft.content_type if body.strip() else None,
            repeat=self.repeat.isChecked(),
        )

        def changed() -> Recipe:
            address, fetch = apply_draft(draft, recipe.fetch)
            return recipe.but(start=(address, *recipe.start[1:]), fetch=fetch)

        return changed

    def applied(self, before: Recipe) -> None:
        self.shell.loader.open_start(confirmed=True)

    def _lay_out(self) -> None:
        self.files.hideColumn(2)
        self.files.setHorizontalHeaderLabels([self.tr("Field"), self.tr("File"), ""])
        self.choose_file = push_button(self.tr("Choose a file…"), self._choose_file)
        self.tabs.addTab(self._with_buttons(self.query, self.tr("such as a=1&b=2")), self.tr("Query"))
        self.tabs.addTab(self._with_buttons(self.fields, self.tr("such as a=1&b=2")), self.tr("Form"))
        self.tabs.addTab(self.body, self.tr("JSON or text"))
        self.tabs.addTab(self._with_buttons(self.files, "", self.choose_file), self.tr("Files"))
        hint = self.tr("such as Accept-Language: en, or Cookie, Referer, User-Agent")
        self.tabs.addTab(self._with_buttons(self.headers, hint), self.tr("Headers"))
        self.tabs.setMinimumHeight(300)
        self.form.addRow(flush_row(self.method, self.address, self.paste_curl, stretch=self.address))
        self.form.addRow(self.tabs)
        self.form.addRow(self.repeat)

    def _with_buttons(self, table: EntryTable, hint: str, first: QWidget | None = None) -> QWidget:
        holder = QWidget()
        layout = QVBoxLayout(holder)
        layout.addWidget(table)
        remove = push_button(self.tr("Remove row"), table.remove_chosen)
        paste = first or push_button(self.tr("Paste a block"), table.paste)
        layout.addWidget(flush_row(remove, paste, plain_label(hint, role="muted")))
        return holder

    def _show(self, draft: RequestDraft) -> None:
        self._draft = draft
        self.method.setCurrentText(draft.method)
        self.address.setText(draft.address)
        self.address.setCursorPosition(0)
        self.query.show_entries(query_of(draft.address, draft.encoding))
        self.fields.show_entries(draft.fields)
        self.files.show_entries(draft.files)
        self.headers.show_entries(draft.headers)
        self.body.setPlainText(draft.body or "")
        self.repeat.setChecked(draft.repeat)
        self._follow_method()
        self.tabs.setCurrentIndex(1 if draft.fields else 2 if draft.body else 0)

    def _follow_method(self) -> None:
        has_body = self.method.currentText() != "GET"
        self.repeat.setEnabled(has_body)
        for index in (1, 2, 3):
            self.tabs.setTabEnabled(index, has_body)

    def _address_edited(self, text: str) -> None:
        if (
            text.lstrip().lower().startswith(("curl ", "curl.exe "))
            and QGuiApplication.clipboard().text().strip()
        ):
            self._paste_curl(QGuiApplication.clipboard().text())
        else:
            self.query.show_entries(query_of(text, self._draft.encoding))

    def _query_edited(self) -> None:
        self.address.setText(with_query(self.address.text(), self.query.entries(), self._draft.encoding))

    def _paste_curl(self, command: str) -> None:
        try:
            self._show(read_curl(command, self._page_encoding))
        except PluckError as error:
            self.show_problem(error)
        else:
            self.show_problem(None)

    def _choose_file(self) -> None:
        if path := QFileDialog.getOpenFileName(self, self.tr("Choose a file to send"))[0]:
            entries = list(self.files.entries())
            waiting = (index for index, entry in enumerate(entries) if not entry.value)
            row = self.files.currentRow()
            index = row if 0 <= row < len(entries) else next(waiting, len(entries))
            entries[index : index + 1] = [
                RequestField(entries[index].name if index < len(entries) else "file", path)
            ]
            self.files.show_entries(entries)
