"""A label that fits its text to the room that it has."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from pagepluck.gui.widgets.text import plain_tip

_JOINTS = re.compile(r"(?=[/?&›])|(?<=[^›] )")
"""Between words, and between the parts of an address."""


class ElidedLabel(QLabel):
    """Plain text on up to `most_lines` lines, with "…" for what does not fit. Its tooltip has it all."""

    def __init__(self, text: str = "", most_lines: int = 1) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._most_lines = most_lines
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.show_text(text)

    def show_text(self, text: str) -> None:
        self.setText(text)
        self.setToolTip(plain_tip(text))
        self._fit_height()

    def lines(self) -> list[str]:
        if self._most_lines == 1:
            return [self._elided(self.text())]
        parts = list(filter(None, _JOINTS.split(self.text()[-2000:])))
        lines: list[str] = []
        while len(lines) < self._most_lines - 1 and len(parts) > 1 and not self._fits(parts):
            count = 1
            while self._fits(parts[: count + 1]):
                count += 1
            lines.append(self._elided("".join(parts[:count])))
            del parts[:count]
        # An address ends with its filter, which is what tells two lists apart.
        kept = 1
        while kept < len(parts) and self._fits(["…", *parts[-kept - 1 :]]):
            kept += 1
        if kept < len(parts) and not self._fits(parts):
            parts = ["…", *parts[-kept:]]
        return [*lines, self._elided("".join(parts), Qt.TextElideMode.ElideLeft)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, "\n".join(self.lines()))

    def _fits(self, parts: list[str]) -> bool:
        return self.fontMetrics().horizontalAdvance("".join(parts).rstrip()) < self.width()

    def _elided(self, text: str, mode: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
        return self.fontMetrics().elidedText(text.rstrip(), mode, self.width())

    def _fit_height(self) -> None:
        self.setMinimumHeight(self.fontMetrics().lineSpacing() * len(self.lines()))
