"""A table of numbered rows that stays quick beside a busy thread.

Each call from Qt to a model in Python waits for the GIL, unless it was Python that called Qt.
"""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView


class RowTable(QTableView):
    """A table view with numbered rows."""

    def __init__(self) -> None:
        super().__init__(wordWrap=False)
        numbers = _RowNumbers(Qt.Orientation.Vertical)
        numbers.setSectionsClickable(True)
        numbers.setHighlightSections(True)
        self.setVerticalHeader(numbers)
        numbers.setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint from Python, so that Qt keeps the GIL."""
        super().paintEvent(event)


class _RowNumbers(QHeaderView):
    def sizeHint(self) -> QSize:
        """Measure only the last number, the widest. Qt would measure two hundred whenever rows are added."""
        return self.sectionSizeFromContents(self.count() - 1) if self.count() else QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
