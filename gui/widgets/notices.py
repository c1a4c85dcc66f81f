"""The bar of messages under the page, each with the buttons that act on it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from pagepluck.gui.widgets.forms import icon_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.widgets.theme import icon

Tone = Literal["info", "warning", "error"]
Choices = Mapping[str, Callable[[], object]]
Lifetime = Literal["edit", "page", "recipe", "dismissed"]
"""What ends a notice: the next edit or page, the next page, opening another recipe, or only the user."""
_ICONS = {"info": "lightbulb-on-outline", "warning": "alert-outline", "error": "alert-circle-outline"}


class NoticeSlot(QObject):
    """Shows one message at a time for its owner. Its object name serves tests and debugging only."""

    dismissed = Signal()
    """The user closed the message without choosing."""
    closed = Signal()
    """The message went, for any reason."""

    def __init__(self, bar: NoticeBar, name: str, until: Lifetime) -> None:
        super().__init__()
        self.setObjectName(name)
        self._bar, self.until = bar, until

    @property
    def is_shown(self) -> bool:
        return self in self._bar.shown

    def show(self, text: str, choices: Choices | None = None, *, tone: Tone = "info") -> None:
        """Show a message in place of this slot's last one. Each choice becomes a button."""
        self.hide()
        self._bar.add(self, NoticeWidget(self, text, choices or {}, tone))

    def hide(self) -> None:
        if self.is_shown:
            self._bar.remove(self)
            self.closed.emit()


class NoticeWidget(QFrame):
    """Draws one message with its buttons."""

    def __init__(self, slot: NoticeSlot, text: str, choices: Choices, tone: Tone) -> None:
        super().__init__()
        self._slot, self.text, self.tone = slot, text, tone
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
        for label, act in choices.items():
            self._add_button(label, act)
        self.row.addWidget(icon_button("close", self.tr("Dismiss"), self._dismiss))

    def _add_button(self, label: str, act: Callable[[], object]) -> None:
        button = QPushButton(label, autoDefault=True)
        # Or a click would leave the keyboard with whatever follows the vanished button.
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setProperty("role", "" if self.buttons else "primary")
        button.clicked.connect(partial(self._choose, act))
        self.buttons[label] = button
        self.row.addWidget(button)

    def _choose(self, act: Callable[[], object], _checked: bool = False) -> None:
        self._slot.hide()
        act()

    def _dismiss(self) -> None:
        self._slot.dismissed.emit()
        self._slot.hide()


class NoticeBar(QWidget):
    """Holds the messages that are up."""

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[NoticeSlot, NoticeWidget] = {}
        self._stack = QVBoxLayout(self)
        self._stack.setSpacing(0)
        self._stack.setContentsMargins(0, 0, 0, 0)

    @property
    def has_choices(self) -> bool:
        """Whether some message waits for the user to press a button."""
        return any(widget.buttons for widget in self.shown.values())

    def slot(self, name: str, until: Lifetime = "page") -> NoticeSlot:
        return NoticeSlot(self, name, until)

    def add(self, slot: NoticeSlot, widget: NoticeWidget) -> None:
        self.shown[slot] = widget
        self._stack.addWidget(widget)

    def remove(self, slot: NoticeSlot) -> None:
        widget = self.shown.pop(slot)
        widget.hide()
        widget.deleteLater()

    def expire(self, *lifetimes: Lifetime) -> None:
        """Hide the messages that have one of these lifetimes."""
        for slot in [slot for slot in self.shown if slot.until in lifetimes]:
            slot.hide()

    def focus_newest(self) -> None:
        if buttons := [next(iter(each.buttons.values())) for each in self.shown.values() if each.buttons]:
            buttons[-1].setFocus(Qt.FocusReason.TabFocusReason)
