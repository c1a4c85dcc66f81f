"""The list's columns beside the preview of a detail page, so that each row is seen whole."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from pagepluck.core.preview import Preview, preview_level, select_parent_rows
from pagepluck.gui.background_tasks import TaskPool, ignore
from pagepluck.gui.panels.preview_grid import PreviewGrid
from pagepluck.gui.state import WindowState

_WIDEST = 420


class ParentRows(PreviewGrid):
    """Shows, for each row of the preview, the row of the level above that links to its page."""

    def __init__(self, state: WindowState, tasks: TaskPool, preview: PreviewGrid) -> None:
        super().__init__()
        self._state, self._preview, self._task = state, preview, tasks.slot()
        self._listed = Preview()
        self.setProperty("role", "muted")
        self.setAccessibleName(self.tr("The list's columns"))
        self.setSelectionMode(PreviewGrid.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()
        preview.verticalScrollBar().valueChanged.connect(self.verticalScrollBar().setValue)
        self.verticalScrollBar().valueChanged.connect(preview.verticalScrollBar().setValue)
        for signal in (state.visit_changed, state.recipe_changed):
            signal.connect(self._read_list)
        state.preview_changed.connect(self._fill)

    def beside_preview(self) -> QWidget:
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self)
        row.addWidget(self._preview, 1)
        return holder

    def _read_list(self) -> None:
        state = self._state
        if (above := state.visits.get(state.depth - 1)) is None:
            self._task.cancel()
            self._take(Preview())
            return
        work = partial(preview_level, [above.page], state.recipe.levels[state.depth - 1], {}, above.request)
        self._task.compute(work, self._take, ignore)

    def _take(self, listed: Preview) -> None:
        self._listed = listed
        self._fill()

    def _fill(self) -> None:
        state = self._state
        links = {visit.page: link for link, visit in state.samples.get(state.depth, {}).items()}
        pages = [row.page for row in state.preview.rows]
        if visit := state.visit:
            links.setdefault(visit.page, visit.request.url)
            if not state.level.columns:
                pages = [visit.page, *state.similar]
        shown = select_parent_rows(self._listed, [links.get(page, "") for page in pages])
        self.table.show(shown, max(state.columns_above - len(shown.columns), 0))
        is_wanted = bool(shown.rows and shown.columns)
        self.setVisible(is_wanted)
        self._preview.verticalHeader().setVisible(not is_wanted)
        if is_wanted:
            widths = [self.fitted_width(column) for column in range(len(shown.columns))]
            for column, width in enumerate(widths):
                self.setColumnWidth(column, width)
            whole_columns = max(edge for edge in accumulate(widths, initial=0) if edge <= _WIDEST)
            self.setFixedWidth(whole_columns + self.verticalHeader().sizeHint().width())
