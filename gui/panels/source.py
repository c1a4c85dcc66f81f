"""The page's source, raw or tidied, with search."""

import re
from bisect import bisect_right
from functools import partial
from itertools import islice

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from pagepluck.core.document import Node, Page, Span, corresponding_node, positions_of, pretty_print_page
from pagepluck.gui.background_tasks import TaskPool
from pagepluck.gui.panels.source_text import SourceText
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.forms import icon_button
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.widgets.theme import colours

_MOST_FOUND = 10_000
_FOUND_COLOUR, _HIT_COLOUR = "#66ff9632", "#ff9632"


class SourcePanel(QWidget):
    """Shows the page's source, with search, and keeps its selection in step with the current node."""

    menu_opening = Signal(QMenu, int, int)

    def __init__(self, state: WindowState, tasks: TaskPool) -> None:
        super().__init__()
        self._tidy_task = tasks.slot()
        self._state = state
        self._shown: Page | None = None
        self._found: list[Span] = []
        self._hit: list[Span] = []
        self._matches: list[Span] = []
        self._quiet = False
        self.setAccessibleName(self.tr("Source"))
        self.text = SourceText()
        self.text.setAccessibleName(self.tr("Source"))
        self.search = QLineEdit(placeholderText=self.tr("Find in the source"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.tally = plain_label(role="muted")
        self.tidy = QCheckBox(self.tr("Tidied"))
        steps = (
            icon_button("chevron-up", self.tr("Previous"), partial(self._step, -1)),
            icon_button("chevron-down", self.tr("Next"), partial(self._step, 1)),
        )
        bar = in_a_row(QWidget(), self.search, self.tally, *steps, self.tidy, stretch=self.search)
        in_a_column(self, bar, self.text, stretch=self.text)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._open_menu)
        self.text.cursorPositionChanged.connect(self._cursor_moved)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._enter)
        self.tidy.toggled.connect(self._load)
        state.visit_changed.connect(self._load)
        state.node_changed.connect(self._follow)
        state.selector_result_changed.connect(self._highlight)

    def showEvent(self, event: QShowEvent) -> None:
        if self._shown is None:
            self._load()
        else:
            self._highlight()
            self._follow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._shown is not None:
            self._load()

    def _load(self) -> None:
        page = self._state.page if self.isVisible() else None
        self._tidy_task.cancel()
        if page and self.tidy.isChecked():
            self._show(None)
            self._tidy_task.start(partial(_tidy_with_positions, page), self._show)
        else:
            self._show(page)

    def _show(self, page: Page | None) -> None:
        self._shown = None
        self.text.show_text(page.source if page else "", json=page is not None and page.kind == "json")
        self._shown = page
        self._find()
        self._highlight()
        self._follow()

    def _span(self, node: Node | None) -> Span | None:
        page = self._state.page
        shown_node = (
            corresponding_node(node, page, self._shown) if node is not None and page and self._shown else None
        )
        return positions_of(self._shown).span(shown_node) if shown_node is not None and self._shown else None

    def _follow(self) -> None:
        if not self.isVisible():
            return
        if (span := self._span(self._state.node)) and not self._quiet:
            self._reveal(span[0])
        self._mark()

    def _highlight(self) -> None:
        if not self.isVisible():
            return
        raw = self._shown is self._state.page
        spans = (
            (raw and match.span) or self._span(match.node) for match in self._state.selector_result.matches
        )
        self._matches = sorted(filter(None, spans))
        self._mark()

    def _mark(self) -> None:
        current = self._span(self._state.node)
        self.text.mark(
            {
                colours().match: self._matches,
                colours().selected: [current] if current else [],
                _FOUND_COLOUR: self._found,
                _HIT_COLOUR: self._hit,
            }
        )

    def _reveal(self, offset: int) -> None:
        self._quiet = True
        self.text.reveal(offset)
        self._quiet = False

    def _cursor_moved(self) -> None:
        page = self._state.page
        if self._quiet or not self.text.hasFocus() or self._shown is None or page is None:
            return
        node = positions_of(self._shown).node_at(self.text.selected_span()[0])
        self._quiet = True
        self._state.select(corresponding_node(node, self._shown, page))
        self._quiet = False

    def _find(self) -> None:
        words = self.search.text()
        found = re.finditer(re.escape(words), self.text.text, re.IGNORECASE) if words else ()
        self._found, self._hit = [match.span() for match in islice(found, _MOST_FOUND)], []
        self._step(1)

    def _enter(self) -> None:
        self._step(-1 if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _step(self, direction: int) -> None:
        if self._found:
            passed = bisect_right(self._found, self._hit[0]) if self._hit else 0
            index = (passed + direction - 1) % len(self._found)
            self._hit = [self._found[index]]
            self._reveal(self._hit[0][0])
            more = "+" if len(self._found) == _MOST_FOUND else ""
            self.tally.setText(self.tr("{} of {}").format(index + 1, f"{len(self._found):,}{more}"))
        else:
            self.tally.setText(self.tr("Not found") if self.search.text() else "")
        self._mark()

    def _open_menu(self, at: QPoint) -> None:
        menu = self.text.createStandardContextMenu()
        menu.aboutToHide.connect(menu.deleteLater)
        if self._shown is not None and self._shown is self._state.page:
            self.menu_opening.emit(menu, *self.text.selected_span())
        menu.popup(self.text.viewport().mapToGlobal(at))


def _tidy_with_positions(page: Page) -> Page:
    positions_of(tidy := pretty_print_page(page))
    return tidy
