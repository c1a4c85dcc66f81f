"""The rows of a run as Qt's table reads them, with only those near the screen in memory."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from pagepluck.core.export import RowCache
from pagepluck.core.values import Cell, Cells, display_text
from pagepluck.gui.widgets.item_models import ALIGN_RIGHT, ALIGNMENT, DISPLAY, TOOL_TIP, TOP, Index
from pagepluck.gui.widgets.text import plain_tip, shorten

_BLOCK = 32
_BLOCKS_KEPT = 16


class ResultsModel(QAbstractTableModel):
    """A table model over a `RowCache`."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cache = RowCache()
        self.order: Sequence[int] = range(0)
        """The cache's number of each row that is shown."""
        self._blocks: dict[int, list[Cells]] = {}

    def show(self, cache: RowCache, order: Sequence[int]) -> None:
        self.beginResetModel()
        self.cache, self.order = cache, order
        self._blocks.clear()
        self.endResetModel()

    def grow(self) -> None:
        """Show the rows that were added to the cache. They may change how earlier ones read."""
        self._blocks.clear()
        if (count := self.cache.count) > len(self.order):
            self.beginInsertRows(TOP, len(self.order), count - 1)
            self.order = range(count)
            self.endInsertRows()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.cache.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role != DISPLAY:
            return None
        return self.cache.columns[section].name if orientation == Qt.Orientation.Horizontal else section + 1

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOL_TIP, ALIGNMENT) or (cell := self._cell(index)) is None:
            return None
        if role == ALIGNMENT:
            return None if isinstance(cell, str) else ALIGN_RIGHT
        return plain_tip(display_text(cell)) if role == TOOL_TIP else shorten(display_text(cell), 200)

    def _cell(self, index: Index) -> Cell:
        block, offset = divmod(index.row(), _BLOCK)
        if block not in self._blocks:
            if len(self._blocks) >= _BLOCKS_KEPT:
                self._blocks.clear()
            self._blocks[block] = self.cache.cells(self.order[block * _BLOCK : (block + 1) * _BLOCK])
        return self._blocks[block][offset][index.column()]
