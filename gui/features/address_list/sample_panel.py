"""The panel that shows sample rows from a list of addresses."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLabel, QTableWidget, QTableWidgetItem, QWidget

from pagepluck.core.document import site_of
from pagepluck.core.i18n import format_count
from pagepluck.core.preview import SampleRow, page_type_of_columns
from pagepluck.core.recipe import Recipe
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.text import plain_label, plain_tip, shorten

_WIDEST = 240


class SamplePanel(QWidget):
    """Shows the sampled rows, with the choice of what to collect and of the column of addresses."""

    page_type_chosen = Signal(str)
    column_chosen = Signal(int)
    row_clicked = Signal(str)
    """With the row's start address."""
    menu_asked = Signal(str, QPoint)
    """With a column's name, and where on the screen."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Your list"))
        self._starts: list[str] = []
        self.summary = plain_label(wrap=True)
        self.page_type = QComboBox(placeholderText=self.tr("The columns below"))
        self.page_type.addItem(self.tr("Products"), "product")
        self.page_type.addItem(self.tr("Articles"), "article")
        self.page_type.addItem(self.tr("Contacts"), "organization")
        self.column = QComboBox()
        self._column_label = _label(self.tr("Addresses in"), self.column)
        self.table = QTableWidget()
        self.table.setWordWrap(False)
        self.table.setAccessibleName(self.tr("Sample rows"))
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.table.horizontalHeader().setMaximumSectionSize(_WIDEST)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        choices = self._column_label, self.column, _label(self.tr("Collect"), self.page_type), self.page_type
        in_a_column(
            self,
            in_a_row(QWidget(), self.summary, *choices, stretch=self.summary),
            self.table,
            stretch=self.table,
        )
        self.page_type.activated.connect(lambda: self.page_type_chosen.emit(self.page_type.currentData()))
        self.column.activated.connect(lambda: self.column_chosen.emit(self.column.currentData()))
        self.table.cellClicked.connect(lambda row, _: self.row_clicked.emit(self._starts[row]))
        header = self.table.horizontalHeader()
        header.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        header.customContextMenuRequested.connect(self._ask_menu)
        self.show_columns({}, 0)

    def _ask_menu(self, at: QPoint) -> None:
        header = self.table.horizontalHeader()
        if item := self.table.horizontalHeaderItem(header.logicalIndexAt(at)):
            self.menu_asked.emit(item.text(), header.mapToGlobal(at))

    def show_columns(self, titles: Mapping[int, str], chosen: int) -> None:
        """Offer the columns that have addresses, if there are several."""
        self.column.clear()
        for place, title in titles.items():
            self.column.addItem(shorten(title, 30), place)
        self.column.setCurrentIndex(self.column.findData(chosen))
        for widget in (self._column_label, self.column):
            widget.setVisible(len(titles) > 1)

    def show_waiting(self) -> None:
        self.show_problem(self.tr("Trying the first few addresses…"))

    def show_problem(self, text: str) -> None:
        self.summary.setText(text)
        self.table.setRowCount(0)
        self.table.setColumnCount(0)

    def show_rows(self, recipe: Recipe, rows: Sequence[SampleRow]) -> None:
        addresses = format_count(len(recipe.start), self.tr("1 address"), self.tr("{} addresses"))
        sites = format_count(len(set(map(site_of, recipe.start))), self.tr("1 site"), self.tr("{} sites"))
        text = self.tr("{} on {}. These are a few of them: press Run for all. Click a row to see its page.")
        self.summary.setText(text.format(addresses, sites))
        self.page_type.setCurrentIndex(self.page_type.findData(page_type_of_columns(recipe)))
        self._starts = [row.start for row in rows]
        names = [column.name for column in recipe.output_columns]
        self.table.setRowCount(len(rows))
        self.table.setColumnCount(len(names))
        self.table.setHorizontalHeaderLabels(names)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row.cells):
                item = QTableWidgetItem(shorten(" ".join(cell.split()), 200))
                item.setToolTip(plain_tip(shorten(cell, 600)) if len(cell) > 30 else "")
                self.table.setItem(number, place, item)
        self.table.resizeColumnsToContents()


def _label(text: str, buddy: QWidget) -> QLabel:
    label = plain_label(text)
    label.setBuddy(buddy)
    buddy.setAccessibleName(text)
    return label
