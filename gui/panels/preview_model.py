"""The preview as a Qt table."""

from datetime import date
from decimal import Decimal
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor, QPixmap

from pagepluck.core.preview import Preview
from pagepluck.core.recipe import OTHER_LABELS
from pagepluck.core.values import display_text
from pagepluck.gui.widgets.item_models import (
    ALIGN_RIGHT,
    ALIGNMENT,
    BACKGROUND,
    DECORATION,
    DISPLAY,
    FOREGROUND,
    TOOL_TIP,
    TOP,
    Index,
)
from pagepluck.gui.widgets.text import plain_tip, shorten
from pagepluck.gui.widgets.theme import colours, column_colour, icon


class PreviewModel(QAbstractTableModel):
    """A table model over a `Preview`."""

    preview = Preview()
    _first = 0
    _garbled: frozenset[str] = frozenset()

    def show(self, preview: Preview, first: int) -> None:
        """Show a preview. `first` is the index of its first column among all of the recipe's."""
        self.beginResetModel()
        self.preview, self._first = preview, first
        self.endResetModel()

    def mark_garbled(self, texts: frozenset[str]) -> None:
        before, self._garbled = self._garbled, texts
        if texts != before and self.index(0, 0).isValid():
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.preview.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.preview.columns)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        row = self.preview.rows[index.row()]
        value = row.values[index.column()]
        to_come = not row.complete and index.column() >= len(row.nodes) + row.known_below
        if role == DISPLAY:
            return self.tr("(in the run)") if to_come else shorten(display_text(value), 200)
        if row.raw[index.column()] in self._garbled:
            if role == BACKGROUND:
                return QColor(colours().warning_back)
            if role == DECORATION:
                return icon("alert-outline")
            if role == TOOL_TIP:
                return self.tr(
                    "This looks garbled. Click the encoding at the bottom right to choose another."
                )
        if role == TOOL_TIP and value is not None:
            return plain_tip("\n\n".join(filter(None, (display_text(value), self._source(index)))))
        if role == FOREGROUND and to_come:
            return QColor(colours().muted)
        if role == ALIGNMENT and isinstance(value, Decimal | date):
            return ALIGN_RIGHT
        return None

    def _source(self, index: Index) -> str:
        """Say where a fact's value came from."""
        row, column = self.preview.rows[index.row()], index.column()
        source = row.sources[column] if column < len(row.sources) else None
        if source in ("JSON-LD", "microdata", "meta", "script"):
            if row.nodes[column] is None:
                return self.tr("From the page's hidden data ({}).").format(source)
            return self.tr("Shown on the page, and in its hidden data ({}).").format(source)
        texts = {
            "page": self.tr("Found on the page."),
            "address": self.tr("From the page's address."),
            "contact page": self.tr("From the site's contact page."),
            "click": self.tr("From where you clicked on this site."),
        }
        return texts.get(source or "", "")

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return section + 1 if role == DISPLAY else None
        if section >= len(self.preview.columns):
            return None
        if role == DISPLAY:
            return self.preview.columns[section].name
        if role == DECORATION:
            swatch = QPixmap(10, 10)
            swatch.fill(QColor(column_colour(self._first + section)))
            return swatch
        if role == TOOL_TIP:
            if self.preview.columns[section].label == OTHER_LABELS:
                return plain_tip(
                    self.tr("When the rows are saved, each label here gets a column of its own.")
                )
            filled = sum(row.raw[section] is not None for row in self.preview.rows)
            tip = self.tr(
                "{} of {} rows have a value.\nDouble-click to rename, drag to move, right-click for more."
            )
            return plain_tip(tip.format(filled, len(self.preview.rows)))
        return None
