"""Choosing some of the columns."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from pagepluck.gui.widgets.text import shorten


class ColumnChecklist(QListWidget):
    """A wrapping list of column names to tick."""

    def __init__(self, names: Sequence[str], ticked: Collection[str], most_lines: int = 3) -> None:
        super().__init__()
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setWrapping(True)
        self.setSpacing(3)
        # Qt would cut a Chinese name that fits, as its letters come from another font.
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self._names = list(dict.fromkeys((*names, *ticked)))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        line = self.fontMetrics().size(Qt.TextFlag.TextSingleLine, " ".join(self._names)).height()
        self.setFixedHeight((line + 9) * min(most_lines, len(names) // 5 + 1) + 4)
        for name in self._names:
            item = QListWidgetItem(shorten(name, 30), self)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)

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
