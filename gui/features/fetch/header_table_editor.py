"""An editable table of headers or fields."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from pagepluck.core.secrets import RequestField
from pagepluck.gui.widgets.item_models import Index

NAME, VALUE, SECRET = range(3)


class EntryTable(QTableWidget):
    """Edits names and values. The last row is always empty, and pasted text is read by `parse`."""

    edited = Signal()

    def __init__(
        self,
        name: str,
        parse: Callable[[str], Iterable[RequestField]],
        make: Callable[[str, str], RequestField],
    ) -> None:
        super().__init__(0, 3)
        self._parse, self._make = parse, make
        self.setAccessibleName(name)
        self.setHorizontalHeaderLabels([self.tr("Name"), self.tr("Value"), self.tr("Secret")])
        self.horizontalHeader().setSectionResizeMode(VALUE, QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setColumnWidth(NAME, 190)
        self.setColumnWidth(SECRET, 64)
        self.verticalHeader().hide()
        self.setWordWrap(False)
        self.setItemDelegateForColumn(VALUE, _MaskingDelegate(self))
        self.itemChanged.connect(self._changed)
        self.show_entries(())

    def entries(self) -> tuple[RequestField, ...]:
        return tuple(entry for row in range(self.rowCount()) if (entry := self._entry(row)).name)

    def show_entries(self, entries: Iterable[RequestField]) -> None:
        self.setRowCount(0)
        for entry in (*entries, RequestField("")):
            self._append(entry)

    def paste(self) -> None:
        pasted = tuple(self._parse(QGuiApplication.clipboard().text()))
        names = {entry.name.lower() for entry in pasted}
        self.show_entries((*(entry for entry in self.entries() if entry.name.lower() not in names), *pasted))
        self.edited.emit()

    def remove_chosen(self) -> None:
        chosen = {index.row() for index in self.selectedIndexes()}
        self.show_entries([self._entry(row) for row in range(self.rowCount() - 1) if row not in chosen])
        self.edited.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.matches(QKeySequence.StandardKey.Delete):
            self.remove_chosen()
        else:
            super().keyPressEvent(event)

    def _cell(self, row: int, column: int) -> QTableWidgetItem:
        item = self.item(row, column)
        assert item is not None
        return item

    def _entry(self, row: int) -> RequestField:
        secret = self._cell(row, SECRET).checkState() == Qt.CheckState.Checked
        return RequestField(self._cell(row, NAME).text().strip(), self._cell(row, VALUE).text(), secret)

    def _append(self, entry: RequestField) -> None:
        tick = QTableWidgetItem()
        tick.setFlags(Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsEnabled)
        tick.setCheckState(Qt.CheckState.Checked if entry.secret else Qt.CheckState.Unchecked)
        self.insertRow(row := self.rowCount())
        items = QTableWidgetItem(entry.name), QTableWidgetItem(entry.value), tick
        with QSignalBlocker(self):
            for column, item in enumerate(items):
                self.setItem(row, column, item)

    def _changed(self, item: QTableWidgetItem) -> None:
        entry = self._entry(item.row())
        if item.column() != SECRET and self._make(entry.name, entry.value).secret:
            self._cell(item.row(), SECRET).setCheckState(Qt.CheckState.Checked)
        if item.row() == self.rowCount() - 1:
            self._append(RequestField(""))
        self.viewport().update()
        self.edited.emit()


class _MaskingDelegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        tick = index.sibling(index.row(), SECRET).data(Qt.ItemDataRole.CheckStateRole)
        if index.data() and tick is not None and Qt.CheckState(tick) == Qt.CheckState.Checked:
            option.text = "••••••••"
