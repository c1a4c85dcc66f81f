"""Keeps a double click on a button that vanishes from reaching what takes its place."""

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

_PRESSES = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick


class DoubleClickGuard(QObject):
    """Drops the presses that come at one spot for as long as a double click may take."""

    def __init__(self, within: QWidget, spot: QPoint) -> None:
        window = within.window().windowHandle()
        super().__init__(window)
        self._spot = spot
        if window:
            window.installEventFilter(self)
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self.deleteLater)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and event.type() in _PRESSES):
            return False
        moved = event.globalPosition().toPoint() - self._spot
        return moved.manhattanLength() <= QApplication.startDragDistance()
