"""The fields, buttons and frame that dialogs share."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from pagepluck.core.i18n import tr
from pagepluck.gui.widgets.text import plain_label, shorten
from pagepluck.gui.widgets.theme import icon

Button = QDialogButtonBox.StandardButton


class Dialog(QDialog):
    """A dialog that is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str, width: int = 0) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(width)

    def stack(self, *parts: QWidget | QLayout, stretch: Mapping[QWidget, int] | None = None) -> None:
        """Lay these out one under another. `stretch` has the shares of any spare room."""
        layout = QVBoxLayout(self)
        for part in parts:
            if isinstance(part, QLayout):
                layout.addLayout(part)
            else:
                layout.addWidget(part, (stretch or {}).get(part, 0))


class FormDialog(Dialog):
    """A dialog with lines of fields above OK and Cancel."""

    def lay_out(self, *lines: str | QWidget | QLayout | tuple[str, QWidget]) -> None:
        """Add the lines and the buttons. A text is advice, and a pair is a label with its field."""
        form = QFormLayout(self, verticalSpacing=10)
        for line in (*lines, dialog_buttons(self)):
            if isinstance(line, tuple):
                form.addRow(*line)
            else:
                form.addRow(plain_label(line, role="muted", wrap=True) if isinstance(line, str) else line)


def ask(parent: QWidget, text: str, *, keep: str, give_up: str) -> Literal["keep", "give up"] | None:
    """Ask whether to keep something or give it up, and wait for the answer. Cancel gives None."""
    box = QMessageBox(QMessageBox.Icon.Question, "PagePluck", text, QMessageBox.StandardButton.Cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    keeping = box.addButton(keep, QMessageBox.ButtonRole.AcceptRole)
    giving_up = box.addButton(give_up, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(keeping)
    box.exec()
    box.deleteLater()
    if box.clickedButton() is keeping:
        return "keep"
    return "give up" if box.clickedButton() is giving_up else None


def confirm(parent: QWidget, question: str) -> bool:
    return QMessageBox.question(parent, "PagePluck", question) == QMessageBox.StandardButton.Yes


def dialog_buttons(
    dialog: QDialog, kinds: Button = Button.Ok | Button.Cancel, *, accept: Callable[[], object] | None = None
) -> QDialogButtonBox:
    """Make buttons that close the dialog. With `accept`, OK calls that in place of closing it."""
    buttons = QDialogButtonBox(kinds)
    buttons.accepted.connect(accept or dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def combo_box(titles: Mapping[Any, str], chosen: object) -> QComboBox:
    box = QComboBox()
    for value, title in titles.items():
        box.addItem(shorten(title, 40), value)
    box.setCurrentIndex(list(titles).index(chosen) if chosen in titles else 0)
    return box


def add_choices(menu: QMenu, titles: Mapping[str, str], chosen: str, choose: Callable[[str], object]) -> None:
    """Add menu entries of which one is ticked."""
    group = QActionGroup(menu)
    for value, title in titles.items():
        action = group.addAction(menu.addAction(title, partial(choose, value)))
        action.setCheckable(True)
        action.setChecked(value == chosen)


def check_box(title: str, ticked: bool) -> QCheckBox:
    box = QCheckBox(title)
    box.setChecked(ticked)
    return box


def push_button(title: str, act: Callable[[], object]) -> QPushButton:
    """Make a button that the Enter key does not press."""
    button = QPushButton(title, autoDefault=False)
    button.clicked.connect(lambda: act())
    return button


def remove_button() -> QToolButton:
    button = icon_button("close", tr("Remove"))
    button.setText(button.toolTip())
    button.setAutoRaise(True)
    return button


def side_by_side(*widgets: QWidget) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setSpacing(8)
    for widget in widgets:
        layout.addWidget(widget)
    layout.addStretch()
    return layout


def icon_button(picture: str, meaning: str, act: Callable[[], object] | None = None) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(picture))
    button.setToolTip(meaning)
    button.setAccessibleName(meaning)
    if act:
        button.clicked.connect(lambda: act())
    return button
