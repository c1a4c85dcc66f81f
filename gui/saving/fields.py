"""Fields that the saving dialogs share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QListWidget, QListWidgetItem, QWidget

from pagepluck.gui.words import shortened


def choice_box(titles: Mapping[Any, str], chosen: object) -> QComboBox:
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(shortened(title, 40), value)
    box.setCurrentIndex(list(titles).index(chosen))
    return box


def side_by_side(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    for widget in widgets:
        layout.addWidget(widget)
    layout.addStretch()
    return layout


class ColumnTicks(QListWidget):
    """Column names to tick, in lines."""

    def __init__(self, names: Sequence[str], ticked: Collection[str]) -> None:
        super().__init__(flow=QListWidget.Flow.LeftToRight, isWrapping=True, spacing=3)
        self._names = list(dict.fromkeys((*names, *ticked)))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setFixedHeight((self.fontMetrics().height() + 12) * min(3, len(names) // 5 + 1) + 6)
        for name in self._names:
            item = QListWidgetItem(shortened(name, 30), self)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)

    def ticked(self) -> tuple[str, ...]:
        states = (self.item(place).checkState() for place in range(self.count()))
        return tuple(
            n for n, state in zip(self._names, states, strict=True) if state == Qt.CheckState.Checked
        )
