"""Showing the page's encoding, flagging garbled text, and choosing another encoding from previews."""

from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialogButtonBox, QToolButton, QTreeWidget, QTreeWidgetItem

from pagepluck.core.document import (
    EncodingPreview,
    Page,
    find_garbled_values,
    preview_encodings,
    standard_name,
)
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import OpenedPage
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import Recipe
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.widgets.theme import icon
from pagepluck.gui.window_frame import Shell


class EncodingDialog(SettingsDialog):
    """Lists the encodings, each with the page's words as it reads them."""

    def __init__(self, shell: Shell, page: Page) -> None:
        super().__init__(
            shell, tr("Encoding"), tr("Click the line in which the page's words read right."), 820
        )
        self.choices = QTreeWidget()
        self.choices.setRootIsDecorated(False)
        self.choices.setMinimumHeight(340)
        self.choices.setAccessibleName(self.tr("Encodings"))
        self.choices.setHeaderLabels(
            [self.tr("Encoding"), self.tr("Used for"), self.tr("The page would read")]
        )
        self.choices.setColumnWidth(0, 140)
        self.choices.setColumnWidth(1, 160)
        self.form.addRow(self.choices)
        self._chosen = self.state.recipe.fetch.encoding
        self.choices.itemClicked.connect(self.ok.click)
        self.choices.currentItemChanged.connect(self._choose)
        self.automatic = self.buttons.addButton(
            self.tr("As the site says"), QDialogButtonBox.ButtonRole.ResetRole
        )
        self.automatic.setEnabled(self._chosen is not None)
        self.automatic.clicked.connect(self._reset)
        self.task_slot().start(partial(preview_encodings, page), self._offer, self.show_problem)

    def change(self, recipe: Recipe) -> Change:
        return partial(recipe.but, fetch=recipe.fetch.but(encoding=self._chosen))

    def _offer(self, found: list[EncodingPreview]) -> None:
        for preview in found:
            item = QTreeWidgetItem(self.choices, [preview.encoding, preview.script, preview.sample])
            item.setSizeHint(0, QSize(0, 2 * self.fontMetrics().height()))
            if preview.garbled:
                item.setForeground(2, self.palette().placeholderText())

    def _choose(self, item: QTreeWidgetItem) -> None:
        self._chosen = item.text(0)

    def _reset(self) -> None:
        self._chosen = None
        self.ok.click()


class EncodingIndicator(QObject):
    """Keeps the shown page in the recipe's encoding, and the sign in the bottom line up to date."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._garbled_task = shell.tasks.slot()
        self._decode_task = shell.tasks.slot()
        self._notice = shell.notices.slot("garbled")
        self.sign = QToolButton(autoRaise=True)
        self.sign.setToolTip(self.tr("Choose another encoding"))
        self.sign.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.sign.clicked.connect(self.choose)
        self.sign.hide()
        shell.add_status(self.sign)
        self._state.preview_changed.connect(self._check_for_garbled)
        self._state.recipe_changed.connect(self._decode_again)
        self._state.visit_changed.connect(self._decode_again)

    def choose(self) -> None:
        if self._state.page:
            EncodingDialog(self._shell, self._state.page).open()

    def _check_for_garbled(self) -> None:
        page, preview = self._state.page, self._state.preview
        self.sign.setVisible(page is not None)
        if page is None:
            self._garbled_task.cancel()
            return
        self.sign.setText(standard_name(page.encoding))
        values = (value for row in preview.rows for value in row.raw)
        self._garbled_task.start(partial(find_garbled_values, page, values), self._flag)

    def _flag(self, found: list[str]) -> None:
        self._state.garbled_found.emit(frozenset(found))
        self.sign.setIcon(icon("alert-outline") if found else QIcon())
        if not found:
            self._notice.hide()
            return
        text = self.tr("Some text looks garbled, such as “{}”. The site may declare the wrong encoding.")
        choices = {self.tr("Choose the encoding"): self.choose}
        self._notice.show(text.format(shorten(found[0], 40)), choices, tone="warning")

    def _decode_again(self) -> None:
        """Decode the shown page again in the recipe's encoding, without fetching it."""
        state = self._state
        visit, depth, encoding = state.visit, state.depth, state.recipe.fetch.encoding
        if visit is None or visit.rendered or visit.page.chosen_encoding == encoding:
            self._decode_task.cancel()
            return
        self._decode_task.start(
            lambda: PageVisit.of(
                OpenedPage(visit.request, visit.response, visit.page.but(chosen_encoding=encoding))
            ),
            partial(state.show, depth=depth),
        )
