"""Handling a click on a cell of the preview."""

from functools import partial

from PySide6.QtCore import QObject

from pagepluck.core.document import Page
from pagepluck.core.preview import PageVisit, PreviewRow
from pagepluck.gui.features.infer import Picker
from pagepluck.gui.panels.preview import PreviewPanel
from pagepluck.gui.window_frame import Shell


class CellClicks(QObject):
    """Opens the page that a clicked cell came from, and asks for its value if it is empty."""

    def __init__(self, shell: Shell, preview: PreviewPanel, picker: Picker) -> None:
        super().__init__(shell)
        self._shell, self._state, self._picker = shell, shell.state, picker
        self._unknown: tuple[Page, str] | None = None
        """A page that was just fetched, and the column that it may turn out to lack."""
        preview.cell_clicked.connect(self._open)
        self._state.preview_changed.connect(self._ask_if_empty)

    def _open(self, row: PreviewRow, index: int) -> None:
        state, name = self._state, self._state.preview.columns[index].name
        is_empty = row.raw[index] is None
        if index < len(row.nodes):
            self._open_own(row, name, is_empty)
        elif is_empty and row.link:
            depth = state.depth + 1
            show = partial(self._show_below, depth, row.link.url, name)
            if visit := state.samples.get(depth, {}).get(row.link.url):
                show(visit)
            else:
                self._shell.loader.open_level(row.link, depth, show)

    def _open_own(self, row: PreviewRow, name: str, is_empty: bool) -> None:
        state = self._state
        if row.page is not state.page:
            index = [column.name for column in state.preview.columns].index(name)
            for visit in state.samples.get(state.depth, {}).values():
                if visit.page is row.page:
                    state.show(visit, state.depth)
                    state.select(row.nodes[index])
        if is_empty and state.depth:
            self._picker.ask_for_value(name)
        else:
            self._picker.stop_waiting()

    def _show_below(self, depth: int, link: str, name: str, visit: PageVisit) -> None:
        self._state.show(visit, depth)
        self._state.add_sample(depth, link, visit)
        self._unknown = visit.page, name

    def _ask_if_empty(self) -> None:
        state = self._state
        if self._unknown is None or not state.preview.columns:
            return
        (page, name), self._unknown = self._unknown, None
        names = [column.name for column in state.level.columns]
        rows = [row for row in state.preview.rows if row.page is page]
        if page is state.page and name in names and not any(row.raw[names.index(name)] for row in rows):
            self._picker.ask_for_value(name)
