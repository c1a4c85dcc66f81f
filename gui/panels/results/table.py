"""The results table. It sorts, filters and copies in a thread, so its size never holds up the window."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QItemSelection, QItemSelectionRange, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QHeaderView, QLineEdit, QWidget

from pagepluck.core.export import RowCache, SortFilter, Table, batched, clipboard_text, fill_cache
from pagepluck.core.i18n import format_rows
from pagepluck.core.recipe import Column
from pagepluck.core.values import Cell, Row
from pagepluck.gui.background_tasks import TaskPool
from pagepluck.gui.panels.results.header import ResultsHeader
from pagepluck.gui.panels.results.model import ResultsModel
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.row_table import RowTable
from pagepluck.gui.widgets.text import plain_label, shorten

MOST_COPIED = 2_000_000
_WIDEST = 360
_ROWS_MEASURED = 20


class ResultsTable(QWidget):
    """Shows a run's rows, with sorting, a filter and Copy."""

    def __init__(self) -> None:
        super().__init__()
        self.tasks = TaskPool(self)
        self._load_task = self.tasks.slot()
        self._arrange_task = self.tasks.slot()
        self._copy_task = self.tasks.slot()
        self.model = ResultsModel(self)
        self.view = RowTable()
        self.header = ResultsHeader(self.model)
        self.words = QLineEdit(placeholderText=self.tr("Show only rows that hold…"), clearButtonEnabled=True)
        self.within = QComboBox()
        self.status = plain_label(role="muted")
        self._arranged_rows = 0
        self._ticks = QTimer(self, interval=200)
        self._lay_out()
        self._connect()
        self.start((), None)

    def start(self, columns: Sequence[Column], language: str | None) -> None:
        """Begin an empty table, for `add_rows`."""
        self._stop_work()
        self._newest = RowCache(columns, language)
        self.model.show(self._newest, range(0))
        self.within.clear()
        self.within.addItems([self.tr("in any column"), *(shorten(column.name, 30) for column in columns)])
        self.words.clear()
        self.header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self._fit_columns()
        self._show_counts()

    def add_rows(self, rows: Sequence[Row]) -> None:
        self.model.cache.add(rows)
        self._catch_up()

    def show_table(self, table: Table) -> None:
        """Load a table. Rows of the same columns stay in view, in their order, until it has been read."""
        if table.columns != self.model.cache.columns or not self.model.cache.count:
            self.start(table.columns, table.language)
            cache = self.model.cache
        else:
            self._stop_work()
            cache = RowCache(table.columns, table.language)
        self._load_task.start_cancellable(partial(fill_cache, cache, table), lambda _: self._loaded(cache))
        self._ticks.start()

    def copy(self) -> None:
        selection = self.view.selectionModel().selection()
        if sum(part.width() * part.height() for part in _parts(selection)) > MOST_COPIED:
            self.status.setText(
                self.tr("Over {:,} cells cannot be copied. Save them instead.").format(MOST_COPIED)
            )
        elif not selection.isEmpty():
            rows = [range(part.top(), part.bottom() + 1) for part in _parts(selection)]
            indexes = sorted(
                {at for part in _parts(selection) for at in range(part.left(), part.right() + 1)}
            )
            cells = _iter_selected_cells(self.model.cache, self.model.order, rows, indexes)
            self._copy_task.start(partial(clipboard_text, cells), QApplication.clipboard().setText)

    def _stop_work(self) -> None:
        self._ticks.stop()
        self._load_task.cancel()
        self._arrange_task.cancel()

    def _loaded(self, cache: RowCache) -> None:
        self._ticks.stop()
        if cache is self.model.cache:
            self._catch_up()
        else:
            self._arrange(cache)

    def _arrangement(self) -> SortFilter:
        sort, within = self.header.sortIndicatorSection(), self.within.currentIndex() - 1
        return SortFilter(
            self.words.text().strip(),
            within if within >= 0 else None,
            sort if 0 <= sort < self.model.columnCount() else None,
            self.header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )

    def _catch_up(self) -> None:
        rows_before = self.model.rowCount()
        if not self._arrange_task.busy:
            if isinstance(self.model.order, range):
                self.model.grow()
            elif self._arranged_rows < self.model.cache.count:
                self._arrange(self.model.cache)
        if rows_before < min(self.model.rowCount(), _ROWS_MEASURED):
            self._fit_columns(only_widen=rows_before > 0)
        self._show_counts()

    def _arrange(self, cache: RowCache) -> None:
        self._arranged_rows, how = cache.count, self._arrangement()
        self._newest = cache
        if how.words or how.sort is not None:
            self._arrange_task.start_cancellable(partial(cache.select, how), partial(self._show, cache))
            self._show_counts()
        else:
            self._arrange_task.cancel()
            self._show(cache, range(cache.count))

    def _show(self, cache: RowCache, order: Sequence[int]) -> None:
        widths = [self.header.sectionSize(index) for index in range(self.header.count())]
        scrolled = self.view.verticalScrollBar().value()
        self.model.show(cache, order)
        self.view.verticalScrollBar().setValue(scrolled)
        self._catch_up()
        for index, width in enumerate(widths):
            self.header.resizeSection(index, width)

    def _rearrange(self) -> None:
        self.view.scrollToTop()
        self._arrange(self._newest)

    def _show_counts(self) -> None:
        visible, count = self.model.rowCount(), self.model.cache.count
        text = format_rows(count)
        if self._arrange_task.busy:
            text = self.tr("Going through {}…").format(text)
        elif self.words.text().strip():
            text = self.tr("{:,} of {}").format(visible, text)
        self.status.setText(text)
        self.header.viewport().update()

    def _fit_columns(self, *, only_widen: bool = False) -> None:
        text, model = self.view.fontMetrics(), self.model
        for index in range(model.columnCount()):
            cells = (
                model.index(row, index).data() or "" for row in range(min(model.rowCount(), _ROWS_MEASURED))
            )
            widest = max(map(text.horizontalAdvance, cells), default=0) + 24
            width = min(max(widest, self.header.sectionSizeHint(index)), _WIDEST)
            if not only_widen or width > self.header.sectionSize(index):
                self.header.resizeSection(index, width)

    def _lay_out(self) -> None:
        self.view.setHorizontalHeader(self.header)
        self.view.setModel(self.model)
        self.view.setAlternatingRowColors(True)
        self.view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.view.setAccessibleName(self.tr("Results"))
        self.within.setAccessibleName(self.tr("The column to look in"))
        self.within.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        # A click on the header sorts, and selects nothing.
        self.header.sectionPressed.disconnect()
        self.header.sectionEntered.disconnect()
        self.words.setFixedWidth(260)
        top = in_a_row(QWidget(), self.words, self.within, self.status)
        in_a_column(self, top, self.view, stretch=self.view)

    def _connect(self) -> None:
        copy = QAction(self.tr("Copy"), self.view, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.triggered.connect(self.copy)
        self.view.addAction(copy)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for signal in (self.words.textChanged, self.within.activated, self.header.sortIndicatorChanged):
            signal.connect(self._rearrange)
        self._ticks.timeout.connect(self._catch_up)
        self.tasks.failed.connect(lambda error: self._ticks.stop())
        self.tasks.failed.connect(lambda error: self.status.setText(shorten(str(error), 120)))


def _parts(selection: QItemSelection) -> list[QItemSelectionRange]:
    return [selection.at(index) for index in range(selection.count())]


def _iter_selected_cells(
    cache: RowCache, order: Sequence[int], rows: list[range], indexes: list[int]
) -> Iterator[Sequence[Cell]]:
    """Yield the selected cells row by row. Whole columns come with their names."""
    chosen = sorted({row for part in rows for row in part})
    if len(chosen) == len(order) > 1:
        yield [cache.columns[index].name for index in indexes]
    for batch in batched(chosen, 200):
        for cells in cache.cells([order[row] for row in batch]):
            yield [cells[index] for index in indexes]
