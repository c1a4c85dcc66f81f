"""A table of numbered rows that stays quick beside a busy thread.

Each call from Qt to a model in Python waits for the GIL, unless it was Python that called Qt.
"""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView


class RowTable(QTableView):
    def __init__(self) -> None:
        super().__init__(wordWrap=False)
        numbers = _RowNumbers(Qt.Orientation.Vertical)
        numbers.setSectionsClickable(True)
        numbers.setHighlightSections(True)
        self.setVerticalHeader(numbers)
        numbers.setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Here only so that Python calls Qt."""
        super().paintEvent(event)


class _RowNumbers(QHeaderView):
    def sizeHint(self) -> QSize:
        """The last number is the widest. Qt would measure two hundred of them whenever rows are added."""
        return self.sectionSizeFromContents(self.count() - 1) if self.count() else QSize(0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
