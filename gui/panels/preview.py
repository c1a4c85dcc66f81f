"""The preview table. Its headers are where columns are renamed, moved and deleted."""

from PySide6.QtCore import QItemSelectionModel, QModelIndex, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from pagepluck.core.document import Node, element_of
from pagepluck.gui.panels.preview_grid import PreviewGrid
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.theme import colours


class PreviewPanel(PreviewGrid):
    """Shows the preview, and reports what is done to its headers and cells."""

    menu_asked = Signal(str, object, QPoint)
    """The column's name, the cell's node if a cell was clicked, and where on the screen."""
    renamed = Signal(str, str)
    moved = Signal(str, int)
    delete_asked = Signal(str)
    cell_clicked = Signal(object, int)
    """The row, and the column's index."""

    def __init__(self, state: WindowState) -> None:
        super().__init__()
        self.setAlternatingRowColors(True)
        self.setMouseTracking(True)
        self._state = state
        self._following = False
        self._widths: dict[str, int] = {}
        self.setAccessibleName(self.tr("Preview"))
        self.setSelectionMode(PreviewGrid.SelectionMode.SingleSelection)
        header = self.horizontalHeader()
        header.setSectionsMovable(True)
        header.setHighlightSections(False)
        for widget in (self, header):
            widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._ask_header)
        header.sectionClicked.connect(lambda section: state.select_column(self._name(section)))
        header.sectionDoubleClicked.connect(lambda section: self.rename(self._name(section)))
        header.sectionMoved.connect(self._dragged)
        header.sectionResized.connect(self._resized)
        self.customContextMenuRequested.connect(self._ask_cell)
        self.selectionModel().currentChanged.connect(self._chosen)
        self.clicked.connect(
            lambda index: self.cell_clicked.emit(self.table.preview.rows[index.row()], index.column())
        )
        self.entered.connect(lambda index: state.hover(self._node(index)))
        state.preview_changed.connect(self._load)
        state.garbled_found.connect(self.table.mark_garbled)
        state.node_changed.connect(self._follow)

    def rename(self, name: str) -> None:
        """Edit a column's name in its header."""
        header = self.horizontalHeader()
        section = [column.name for column in self.table.preview.columns].index(name)
        box = QLineEdit(name, header.viewport())
        box.setGeometry(
            header.sectionViewportPosition(section), 0, header.sectionSize(section), header.height()
        )

        def finish() -> None:
            self._close_editor(box)
            self.renamed.emit(name, box.text())

        box.editingFinished.connect(finish)
        box.selectAll()
        box.show()
        box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = self._state.column_name
        listed = any(column.name == name for column in self.table.preview.columns)
        if editor := self.horizontalHeader().findChild(QLineEdit):
            if event.key() == Qt.Key.Key_Escape:
                self._close_editor(editor)
        elif name and listed and event.key() == Qt.Key.Key_F2:
            self.rename(name)
        elif name and listed and event.matches(QKeySequence.StandardKey.Delete):
            self.delete_asked.emit(name)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.table.preview.rows or not self.table.preview.columns:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                empty = self.tr("Your table appears here as you click values in the page.")
                if self._state.depth:
                    empty = self.tr("Each value that you click in the page becomes a column here.")
                text = self.tr("No rows on this page.") if self.table.preview.columns else empty
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def _close_editor(self, box: QLineEdit) -> None:
        box.blockSignals(True)
        # Qt would pass the keyboard on to the address box.
        if box.hasFocus():
            self.setFocus()
        box.hide()
        box.deleteLater()

    def _name(self, section: int) -> str:
        return self.table.preview.columns[section].name

    def _node(self, index: QModelIndex) -> Node | None:
        if not index.isValid():
            return None
        row = self.table.preview.rows[index.row()]
        return (
            row.nodes[index.column()]
            if row.page is self._state.page and index.column() < len(row.nodes)
            else None
        )

    def _load(self) -> None:
        state, header = self._state, self.horizontalHeader()
        preview = state.preview
        scrolled = self.verticalScrollBar().value()
        before = {column.name for column in self.table.preview.columns}
        self._following = True
        self.table.show(preview, state.columns_above)
        for section, column in enumerate(preview.columns):
            header.moveSection(header.visualIndex(section), section)
            header.resizeSection(section, self._widths.get(column.name) or self.fitted_width(section))
        self._following = False
        self.verticalScrollBar().setValue(scrolled)
        self._follow()
        if 0 < len(before) < len(preview.columns):
            self._reveal(next(at for at, column in enumerate(preview.columns) if column.name not in before))

    def _reveal(self, section: int) -> None:
        """Scroll sideways until a column is in view."""
        self.updateGeometries()
        self.scrollTo(self.table.index(max(self.rowAt(0), 0), section))

    def _resized(self, section: int, old: int, new: int) -> None:
        if not self._following:
            self._widths[self._name(section)] = new

    def _dragged(self, section: int, old: int, new: int) -> None:
        if not self._following:
            name = self._name(section)
            # The header is still inside its mouse event, and must not be reset under it.
            QTimer.singleShot(0, self, self._load)
            QTimer.singleShot(0, self, lambda: self.moved.emit(name, new - old))

    def _chosen(self, index: QModelIndex) -> None:
        if self._following or not index.isValid():
            return
        row, node = self.table.preview.rows[index.row()], self._node(index)
        self._following = True
        self._state.select_column(self._name(index.column()))
        if row.page is self._state.page:
            self._state.select(row.element if node is None else node)
        self._following = False

    def _follow(self) -> None:
        node = self._state.node
        if self._following:
            return
        cells = [
            (self._name(column) != self._state.column_name, number, column)
            for number, row in enumerate(self.table.preview.rows if node is not None else ())
            for column, found in row.located
            if node in (found, element_of(found))
        ]
        self._following = True
        index = self.table.index(*min(cells)[1:]) if cells else QModelIndex()
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._following = False

    def _ask_header(self, at: QPoint) -> None:
        header = self.horizontalHeader()
        if (section := header.logicalIndexAt(at)) >= 0:
            self.menu_asked.emit(self._name(section), None, header.mapToGlobal(at))

    def _ask_cell(self, at: QPoint) -> None:
        if (index := self.indexAt(at)).isValid():
            self.menu_asked.emit(
                self._name(index.column()), self._node(index), self.viewport().mapToGlobal(at)
            )
