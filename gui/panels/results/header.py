"""The results' header: each column's name, how full it is, and whether it is sorted."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter
from PySide6.QtWidgets import QHeaderView, QStyle, QStyleOptionHeader

from pagepluck.gui.panels.results.model import ResultsModel

_MARGIN = 6
_BAR = 2


class ResultsHeader(QHeaderView):
    """Draws each column's name, how full it is, and its sort order."""

    def __init__(self, rows: ResultsModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._rows = rows
        self.setSectionsClickable(True)
        self.setSortIndicatorShown(True)
        self.setSortIndicatorClearable(True)

    def fullness(self, section: int) -> str:
        """Say how full a column is. Only a full one is 100%, and only an empty one is empty."""
        filled, count = self._rows.cache.filled[section], self._rows.cache.count
        if not filled:
            return self.tr("empty") if count else ""
        return self.tr("{}% full").format(min(max(1, 100 * filled // max(1, count)), 100))

    def sectionSizeFromContents(self, section: int) -> QSize:
        # The lines are measured as they are, since Chinese may come from a taller font.
        lines = self.fontMetrics().size(0, f"{self._name(section)} ▲▲\n" + self.tr("100% full"))
        return lines + QSize(3 * _MARGIN, _MARGIN + _BAR)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        # Qt's own asks of every row whether it is selected, which takes seconds after "select all".
        option = QStyleOptionHeader()
        self.initStyleOption(option)
        option.rect = rect
        painter.save()
        self.style().drawControl(QStyle.ControlElement.CE_HeaderSection, option, painter, self)
        self._paint_text(
            painter, rect.adjusted(_MARGIN, _MARGIN // 2, -_MARGIN, -_BAR - _MARGIN // 2), section
        )
        cache = self._rows.cache
        width = (rect.width() - 1) * cache.filled[section] // max(1, cache.count)
        painter.fillRect(rect.left(), rect.bottom() - _BAR + 1, width, _BAR, self.palette().link())
        painter.restore()

    def _paint_text(self, painter: QPainter, room: QRect, section: int) -> None:
        painter.setPen(self.palette().placeholderText().color())
        painter.setFont(self.font())
        painter.drawText(room, Qt.AlignmentFlag.AlignBottom, self.fullness(section))
        painter.setPen(self.palette().text().color())
        if section == self.sortIndicatorSection():
            rising = self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder
            painter.drawText(room, Qt.AlignmentFlag.AlignRight, "▲" if rising else "▼")
        bold = QFont(self.font())
        bold.setBold(True)
        painter.setFont(bold)
        name = painter.fontMetrics().elidedText(
            self._name(section), Qt.TextElideMode.ElideRight, room.width()
        )
        painter.drawText(room, Qt.AlignmentFlag.AlignTop, name)

    def _name(self, section: int) -> str:
        return self._rows.cache.columns[section].name
