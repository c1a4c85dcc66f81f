"""The Links panel: where the shown page leads."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QTableView, QWidget

from pagepluck.core.document import Page
from pagepluck.core.extract import labelled_links
from pagepluck.core.i18n import format_count
from pagepluck.gui.widgets.forms import push_button
from pagepluck.gui.widgets.item_models import DISPLAY, TOP, Index
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell

Links = list[tuple[str, str]]


class LinksPanel(QWidget):
    """Lists the shown page's links, to filter, copy or use as start addresses."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._task = shell.tasks.slot()
        self._all: Links = []
        self._listed: tuple[Page | None, bool] = (None, False)
        self.model = _LinksModel(self)
        self.view = QTableView(showGrid=False, wordWrap=False)
        self.view.setAccessibleName(self.tr("Links"))
        self.view.setModel(self.model)
        self.view.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.view.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.view.setColumnWidth(0, 170)
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.view.horizontalHeader().setStretchLastSection(True)
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.filter = QLineEdit(placeholderText=self.tr("Only links with…"), clearButtonEnabled=True)
        self.filter.setAccessibleName(self.tr("Filter the links"))
        self.same_site = QCheckBox(self.tr("This site only"))
        self.count = plain_label(role="muted")
        self.copy = push_button(self.tr("Copy"), self._copy)
        self.use = push_button(self.tr("Start at these"), self._use)
        above = in_a_row(QWidget(), self.filter, self.same_site, stretch=self.filter)
        below = in_a_row(QWidget(), self.count, self.copy, self.use, stretch=self.count)
        in_a_column(self, above, self.view, below, stretch=self.view)
        self.filter.textChanged.connect(self._apply_filter)
        self.same_site.toggled.connect(self._list)
        self.view.activated.connect(lambda index: shell.loader.open_link(self.model.links[index.row()][0]))
        shell.state.visit_changed.connect(self._list)
        self._apply_filter()

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _list(self) -> None:
        wanted = page, same_site = self._shell.state.page, self.same_site.isChecked()
        if self.isVisible() and wanted != self._listed:
            self._listed = wanted
            work = partial(labelled_links, page, same_site) if page else list
            self._task.start(work, self._set_links)

    def _set_links(self, links: Links) -> None:
        self._all = links
        self._apply_filter()

    def _apply_filter(self) -> None:
        words = self.filter.text().strip().lower()
        self.model.show_links(
            [link for link in self._all if words in link[0].lower() or words in link[1].lower()]
        )
        self.count.setText(format_count(len(self.model.links), self.tr("1 link"), self.tr("{} links")))
        for action in (self.copy, self.use):
            action.setEnabled(bool(self.model.links))

    def _chosen(self) -> list[str]:
        """Return the selected links, or all that are listed."""
        ranges = self.view.selectionModel().selection().toList()
        rows = sorted({row for part in ranges for row in range(part.top(), part.bottom() + 1)})
        return [self.model.links[row][0] for row in rows or range(len(self.model.links))]

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText("\n".join(chosen := self._chosen()))
        self._shell.say(
            format_count(len(chosen), self.tr("1 link was copied."), self.tr("{} links were copied."))
        )

    def _use(self) -> None:
        state = self._shell.state
        fetch = state.recipe.fetch.for_plain_starts()
        state.edit(self.tr("Change the start"), state.recipe.but(start=tuple(self._chosen()), fetch=fetch))
        self._shell.loader.open_start()


class _LinksModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.links: Links = []

    def show_links(self, links: Links) -> None:
        self.beginResetModel()
        self.links = links
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.links)

    def columnCount(self, parent: Index = TOP) -> int:
        return 2

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        url, words = self.links[index.row()]
        return (words, url)[index.column()][:500] if role == DISPLAY else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        is_title = role == DISPLAY and orientation == Qt.Orientation.Horizontal
        return (self.tr("Text"), self.tr("Address"))[section] if is_title else None
