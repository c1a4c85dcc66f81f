"""Fields that the saving dialogs share."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QToolButton,
    QWidget,
)

from pagepluck.gui.theme import icon
from pagepluck.gui.words import plain_label, shortened, tr


def choice_box(titles: Mapping[Any, str], chosen: object) -> QComboBox:
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(shortened(title, 40), value)
    box.setCurrentIndex(list(titles).index(chosen))
    return box


def tick_box(title: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(title)
    box.setChecked(ticked)
    return box


def push_button(title: str, act: Callable[[], object]) -> QPushButton:
    button = QPushButton(title, autoDefault=False)
    button.clicked.connect(lambda: act())
    return button


def remove_button() -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setIcon(icon("close"))
    button.setText(tr("Remove"))
    button.setToolTip(button.text())
    return button


def side_by_side(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setSpacing(8)
    for widget in widgets:
        layout.addWidget(widget)
    layout.addStretch()
    return layout


class ColumnTicks(QListWidget):
    """Column names to tick, in lines."""

    def __init__(self, names: Sequence[str], ticked: Collection[str]) -> None:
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
        self.setFixedHeight((line + 9) * min(3, len(names) // 5 + 1) + 4)
        for name in self._names:
            item = QListWidgetItem(shortened(name, 30), self)
            item.setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)

    def ticked(self) -> tuple[str, ...]:
        states = (self.item(place).checkState() for place in range(self.count()))
        return tuple(
            n for n, state in zip(self._names, states, strict=True) if state == Qt.CheckState.Checked
        )


class SmallForm(QDialog):
    """A few words, some lines of fields, and OK and Cancel."""

    def lay_out(self, about: str, *lines: QWidget | tuple[QWidget, ...]) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(480)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self, verticalSpacing=10)
        for line in (plain_label(about, role="muted", wrap=True), *lines, buttons):
            if isinstance(line, tuple):
                form.addRow(side_by_side(*line))
            else:
                form.addRow(line)
