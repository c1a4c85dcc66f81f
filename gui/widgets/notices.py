"""The bar of messages under the page, each with the buttons that act on it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Literal

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QVBoxLayout, QWidget

from pagepluck.gui.widgets.double_click_guard import DoubleClickGuard
from pagepluck.gui.widgets.elided_label import ElidedLabel
from pagepluck.gui.widgets.forms import icon_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.widgets.theme import icon

Tone = Literal["info", "warning", "error"]
Choices = Mapping[str, Callable[[], object]]
Lifetime = Literal["edit", "run", "page", "recipe", "dismissed"]
"""What ends a notice: the next edit or page, run or page, page, or recipe; or only the user."""
Urgency = Literal["aside", "normal", "prompt"]
"""An aside waits behind every other message, and urges no choice.

A prompt asks for what the user must do to go on.
"""
_TONE_RANKS = {"info": 0, "warning": 1, "error": 3}
_PROMPT_RANK = 2
_ICONS = {"info": "lightbulb-on-outline", "warning": "alert-outline", "error": "alert-circle-outline"}


class NoticeSlot(QObject):
    """Shows one message at a time for its owner. Its object name serves tests and debugging only."""

    dismissed = Signal()
    """The user closed the message without choosing."""
    closed = Signal()
    """The message went, for any reason."""

    def __init__(self, bar: NoticeBar, name: str, until: Lifetime, urgency: Urgency) -> None:
        super().__init__()
        self.setObjectName(name)
        self._bar, self.until, self.urgency = bar, until, urgency

    @property
    def is_shown(self) -> bool:
        return self in self._bar.shown

    @property
    def labels(self) -> list[str]:
        """The words on the shown message's buttons."""
        return list(self._bar.shown[self].buttons) if self.is_shown else []

    def show(
        self,
        text: str,
        choices: Choices | None = None,
        *,
        tone: Tone = "info",
        holds: Callable[[], object] = lambda: True,
        one_line: bool = False,
    ) -> None:
        """Show a message in place of this slot's last one. Each choice becomes a button.

        `holds` is asked after each edit, and the message goes once it is no longer true. With `one_line`,
        the text ends with a list, which is cut where the room ends.
        """
        self.hide()
        self._bar.add(self, NoticeWidget(self, text, choices or {}, tone, holds, one_line=one_line))

    def guard(self, spot: QPoint) -> None:
        """Keep a second click at this spot from whatever takes the message's place."""
        DoubleClickGuard(self._bar, spot)

    def hide(self) -> None:
        if self.is_shown:
            self._bar.remove(self)
            self.closed.emit()


class NoticeWidget(QFrame):
    """Draws one message with its buttons."""

    def __init__(
        self,
        slot: NoticeSlot,
        text: str,
        choices: Choices,
        tone: Tone,
        holds: Callable[[], object],
        *,
        one_line: bool,
    ) -> None:
        super().__init__()
        self._slot, self.text, self.tone, self.holds = slot, text, tone, holds
        self.rank: tuple[int, ...] = ()
        self.buttons: dict[str, QPushButton] = {}
        self.setProperty("role", tone)
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 5, 6, 5)
        sign = plain_label()
        sign.setPixmap(icon(_ICONS[tone]).pixmap(18))
        words = ElidedLabel(text[:1000]) if one_line else plain_label(text[:1000], wrap=True)
        words.setMinimumWidth(120)
        words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.row.addWidget(sign)
        self.row.addWidget(words, 1)
        for label, act in choices.items():
            self._add_button(label, act)
        self.more = QToolButton()
        self.more.setProperty("role", "link")
        self.more.setToolTip(self.tr("Show the next message"))
        self.row.addWidget(self.more)
        self.row.addWidget(icon_button("close", self.tr("Dismiss"), self._dismiss))

    def _add_button(self, label: str, act: Callable[[], object]) -> None:
        button = QPushButton(label, autoDefault=True)
        # Or a click would leave the keyboard with whatever follows the vanished button.
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.setProperty("role", "" if self.buttons or self._slot.urgency == "aside" else "primary")
        button.clicked.connect(partial(self._choose, label, act))
        self.buttons[label] = button
        self.row.addWidget(button)

    def _choose(self, label: str, act: Callable[[], object], _checked: bool = False) -> None:
        spot = QCursor.pos()
        self._slot.hide()
        act()
        # A button that is back at once is there to be pressed again and again.
        if label not in self._slot.labels:
            self._slot.guard(spot)

    def _dismiss(self) -> None:
        self._slot.guard(QCursor.pos())
        self._slot.dismissed.emit()
        self._slot.hide()


class NoticeBar(QWidget):
    """Draws the most important of the messages that are up, with a count of the others.

    What came since the user's last step goes before older messages, and then the graver or else the newer.
    """

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[NoticeSlot, NoticeWidget] = {}
        self._step, self._serials = 0, count(1)
        self._stack = QVBoxLayout(self)
        self._stack.setSpacing(0)
        self._stack.setContentsMargins(0, 0, 0, 0)

    @property
    def front(self) -> NoticeSlot | None:
        """The slot whose message is drawn."""
        return max(self.shown, key=lambda slot: self.shown[slot].rank, default=None)

    @property
    def has_choices(self) -> bool:
        """Whether some message waits for the user to press a button."""
        return any(widget.buttons for widget in self.shown.values())

    def slot(self, name: str, until: Lifetime = "page", urgency: Urgency = "normal") -> NoticeSlot:
        return NoticeSlot(self, name, until, urgency)

    def add(self, slot: NoticeSlot, widget: NoticeWidget) -> None:
        gravity = max(_TONE_RANKS[widget.tone], _PROMPT_RANK if slot.urgency == "prompt" else 0)
        widget.rank = (slot.urgency != "aside", self._step, gravity, next(self._serials))
        widget.hide()
        widget.more.clicked.connect(self.show_next)
        self.shown[slot] = widget
        self._stack.addWidget(widget)
        self._draw()

    def remove(self, slot: NoticeSlot) -> None:
        widget = self.shown.pop(slot)
        widget.hide()
        widget.deleteLater()
        self._draw()

    def expire(self, *lifetimes: Lifetime) -> None:
        """Hide the messages that have one of these lifetimes, and those that no longer hold."""
        self.note_step()
        if "page" in lifetimes:
            lifetimes += ("run",)
        for slot, widget in list(self.shown.items()):
            if slot.until in lifetimes or not widget.holds():
                slot.hide()

    def note_step(self) -> None:
        """Note that the user has done something, so that the answer to it comes before older messages."""
        self._step += 1

    def show_next(self) -> None:
        if front := self.front:
            self.shown[front].rank = (-next(self._serials),)
            self._draw()

    def focus(self) -> None:
        """Give the keyboard to the drawn message's first button."""
        if front := self.front:
            widget = self.shown[front]
            next(iter(widget.buttons.values()), widget.more).setFocus(Qt.FocusReason.TabFocusReason)

    def _draw(self) -> None:
        front, others = self.front, len(self.shown) - 1
        # Hidden first, so that the bar is never two messages high.
        for slot, widget in sorted(self.shown.items(), key=lambda item: item[0] is front):
            widget.more.setText(self.tr("{} more").format(others))
            widget.more.setVisible(others > 0)
            widget.setVisible(slot is front)
        self.changed.emit()
