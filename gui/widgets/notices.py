"""Messages under the page, each with the buttons that act on it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from pagepluck.gui.widgets.forms import icon_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.widgets.theme import icon

Tone = Literal["info", "warning", "error"]
Choices = Mapping[str, Callable[[], object]]

_ICONS = {"info": "lightbulb-on-outline", "warning": "alert-outline", "error": "alert-circle-outline"}


class NoticeWidget(QFrame):
    dismissed = Signal()
    """The user closed it without choosing."""
    closed = Signal()
    """It went, for any reason."""

    def __init__(self, text: str, tone: Tone) -> None:
        super().__init__()
        self.text = text
        self.buttons: dict[str, QPushButton] = {}
        self.setProperty("role", tone)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 5, 6, 5)
        sign = plain_label()
        sign.setPixmap(icon(_ICONS[tone]).pixmap(18))
        words = plain_label(text[:1000], wrap=True)
        words.setMinimumWidth(120)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.row.addWidget(sign)
        self.row.addWidget(words, 1)


class NoticeBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, NoticeWidget] = {}
        self._stack = QVBoxLayout(self)
        self._stack.setSpacing(0)
        self._stack.setContentsMargins(0, 0, 0, 0)

    def add(self, key: str, text: str, choices: Choices, tone: Tone) -> None:
        self.dismiss(key)
        notice = self.shown[key] = NoticeWidget(text, tone)
        for label, act in choices.items():
            button = QPushButton(label, autoDefault=True)
            # Or a click would leave the keyboard with whatever follows the vanished button.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setProperty("role", "" if notice.buttons else "primary")
            button.clicked.connect(partial(self._choose, key, act))
            notice.buttons[label] = button
            notice.row.addWidget(button)
        close = icon_button("close", self.tr("Dismiss"))
        close.clicked.connect(notice.dismissed)
        close.clicked.connect(lambda: self.dismiss(key))
        notice.row.addWidget(close)
        self._stack.addWidget(notice)

    def focus_newest(self) -> None:
        if buttons := [next(iter(each.buttons.values())) for each in self.shown.values() if each.buttons]:
            buttons[-1].setFocus(Qt.FocusReason.TabFocusReason)

    def dismiss(self, key: str) -> None:
        if notice := self.shown.pop(key, None):
            notice.hide()
            notice.closed.emit()
            notice.deleteLater()

    def _choose(self, key: str, act: Callable[[], object], _checked: bool = False) -> None:
        self.dismiss(key)
        act()
