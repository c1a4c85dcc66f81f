"""Choosing some of the columns."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pagepluck.gui.widgets.text import shorten


class ColumnChecklist(QListWidget):
    """A wrapping list of column names to tick."""

    def __init__(self, names: Sequence[str], ticked: Collection[str], most_lines: int = 4) -> None:
        super().__init__()
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setSpacing(3)
        # Qt would cut a Chinese name that fits, as its letters come from another font.
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._names = list(dict.fromkeys((*names, *ticked)))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self._most_lines = most_lines
        for name in self._names:
            item = QListWidgetItem(shorten(name, 30), self)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
        self._fit_height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_height()

    def _fit_height(self) -> None:
        """Be as high as the names' lines, or as the first few of them."""
        self.doItemsLayout()
        boxes = [self.visualItemRect(self.item(row)) for row in range(self.count())]
        bottoms = sorted({box.bottom() + self.verticalOffset() for box in boxes})
        bars = Qt.ScrollBarPolicy
        is_long = len(bottoms) > self._most_lines
        self.setVerticalScrollBarPolicy(bars.ScrollBarAsNeeded if is_long else bars.ScrollBarAlwaysOff)
        self.setFixedHeight(
            max(bottoms[: self._most_lines], default=0) + 2 * (self.spacing() + self.frameWidth()) + 1
        )

    def tick(self, name: str) -> None:
        self.item(self._names.index(name)).setCheckState(Qt.CheckState.Checked)

    def tick_all(self, *, ticked: bool) -> None:
        for row in range(self.count()):
            self.item(row).setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)

    def ticked(self) -> tuple[str, ...]:
        states = (self.item(row).checkState() for row in range(self.count()))
        return tuple(
            n for n, state in zip(self._names, states, strict=True) if state == Qt.CheckState.Checked
        )
