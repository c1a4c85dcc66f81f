"""The window: which parts it has, where they sit, and how they are wired."""

from contextlib import ExitStack

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QSplitter, QStackedWidget

from pagepluck.gui import menus
from pagepluck.gui.address_bar import AddressBar
from pagepluck.gui.features import (
    address_list,
    browser,
    convert,
    crawl,
    export,
    fetch,
    help,
    infer,
    jobs,
    preview,
    recipe,
    regexes,
    repair,
    values,
)
from pagepluck.gui.page_view.view import PageView
from pagepluck.gui.panels.breadcrumb import Breadcrumb
from pagepluck.gui.panels.expression_explanation import ExplanationPanel
from pagepluck.gui.panels.http_response import ResponsePanel
from pagepluck.gui.panels.parent_rows import ParentRows
from pagepluck.gui.panels.preview import PreviewPanel
from pagepluck.gui.panels.recipe_outline import RecipeOutline
from pagepluck.gui.panels.selector_tester import SelectorTester
from pagepluck.gui.panels.source import SourcePanel
from pagepluck.gui.panels.start_screen import StartScreen
from pagepluck.gui.panels.tree import TreePanel
from pagepluck.gui.settings import settings
from pagepluck.gui.status_hints import keep_hint_current
from pagepluck.gui.widgets.layouts import make_column, make_overlay, split
from pagepluck.gui.widgets.theme import application_icon
from pagepluck.gui.window_frame import Shell

_SIZE = QSize(1440, 900)
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Window(QMainWindow):
    """Makes the panels, lays them out and installs the features."""

    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.setWindowIcon(application_icon())
        self.shell = shell = Shell(self)
        self.state = shell.state
        self._practice = ExitStack()
        self._practice_address = ""
        self.files = recipe.install(shell)
        self._make_panels()
        self._lay_out()
        self._wire()
        self._install_features()
        menus.add_quit(shell)
        self._restore_layout()
        shell.tasks.warm_up()
        shell.loader.warm_up()

    def open_practice_site(self) -> None:
        from pagepluck.core.demo import serve

        self._practice_address = self._practice_address or self._practice.enter_context(serve())
        self.shell.loader.open(self._practice_address)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not all(guard() for guard in reversed(self.shell.close_guards)):
            event.ignore()
            return
        self._store_layout()
        self.shell.closing.emit()
        self.shell.tasks.close()
        self._practice.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        dropped = [url.toLocalFile() or url.toString() for url in event.mimeData().urls()]
        self.files.open_any("\n".join(dropped) or event.mimeData().text())

    def _make_panels(self) -> None:
        shell, state = self.shell, self.state
        self.picker = infer.Picker(shell)
        self.start = StartScreen()
        self.address = AddressBar(shell)
        self.view = PageView(state)
        self.tree = TreePanel(state)
        self.source = SourcePanel(state, shell.tasks)
        self.response = ResponsePanel(state)
        self.explanation = ExplanationPanel(state)
        self.breadcrumb = Breadcrumb(state)
        self.tester = SelectorTester(state, shell.tasks, self.picker.task)
        self.outline = RecipeOutline(state)
        self.preview = PreviewPanel(state)
        self.parent_rows = ParentRows(state, shell.tasks, self.preview)
        self.node_bar = infer.NodeBar(shell, self.picker, self.view)

    def _install_features(self) -> None:
        """Hand each feature what it needs. Their order is that of their menu entries and toolbar buttons."""
        shell, files, picker = self.shell, self.files, self.picker
        self.details, suggestions = infer.install(shell, picker, self.outline, self.preview, self.tester)
        self.preview_task = preview.install(shell, self.preview, picker, self.details)
        self.modes = browser.install(shell, self.address, picker, self.details, suggestions)
        regexes.install(shell)
        fetch.install(shell, picker)
        self.runner = crawl.install(shell, files, self.modes)
        values.install(shell)
        export.install(shell, self.runner, self.outline)
        self.job_queue = jobs.install(shell, self.start, self.runner, repair.install(shell))
        convert.install(shell, files)
        self.address_list = address_list.install(shell, files)
        self.start.spreadsheet.clicked.connect(self.address_list.choose)
        help.install(shell, self.open_practice_site)

    def _wire(self) -> None:
        shell, state, picker = self.shell, self.state, self.picker
        keep_hint_current(shell)
        menus.add_edit_menu(shell, self.source)
        menus.add_view_menu(shell, self.view)
        menus.add_expert_switch(shell, self.expert)
        for panel in (self.address, self.start):
            panel.entered.connect(self.files.open_any)
        self.start.practice.clicked.connect(self.open_practice_site)
        self.start.browse.clicked.connect(self.files.choose)
        self.view.clicked.connect(picker.clicked)
        self.view.moved.connect(picker.move)
        self.view.asked.connect(self.node_bar.open_menu)
        self.tree.picked.connect(picker.clicked)
        self.tree.asked.connect(self.node_bar.open_menu)
        self.source.menu_opening.connect(shell.source_menu)
        self.explanation.example_clicked.connect(shell.expression_asked)
        shell.expression_asked.connect(self.tester.show_expression)
        for signal in (state.file_changed, state.visit_changed):
            signal.connect(self._show_title)
            signal.connect(self._show_screen)
        shell.tables.currentChanged.connect(self._show_screen)
        shell.page_room_asked.connect(self._show_page)
        shell.loader.started.connect(self._show_page)
        shell.pages.currentChanged.connect(self._show_screen)

    def _lay_out(self) -> None:
        shell = self.shell
        shell.pages.addWidget(make_column(self.view, self.node_bar, stretch=self.view))
        for panel in (self.tree, self.source, self.explanation):
            shell.inspectors.addTab(panel, panel.accessibleName())
        shell.inspectors.add_on_demand(self.response, self.response.accessibleName())
        shell.tables.addTab(self.parent_rows.beside_preview(), self.tr("Page and preview"))
        inspectors = make_column(shell.inspectors, self.breadcrumb, stretch=shell.inspectors)
        self.expert = split("expert", _DOWN, {inspectors: 55, self.tester: 45})
        above = split("above", _ACROSS, {shell.pages: 71, self.expert: 29})
        below = split("below", _ACROSS, {self.outline: 23, shell.tables: 77})
        # Notices go under the page, so that the page does not move under the pointer when one appears.
        self._above = make_column(above, stretch=above)
        self._over_start = make_column(stretch=shell.notices)
        self._welcome = make_overlay(self.start, self._over_start)
        self._below = make_column(below, stretch=below)
        halves = split("work", _DOWN, {self._above: 69, self._below: 31})
        self._work = make_column(shell.tables.bar, halves, stretch=halves)
        self._screens = QStackedWidget()
        self._screens.addWidget(self._welcome)
        self._screens.addWidget(self._work)
        self.setCentralWidget(self._screens)
        self._show_title()
        self._show_screen()
        self.start.box.setFocus()

    def _show_title(self) -> None:
        state = self.state
        name = state.path.stem if state.path else state.title_at(state.depth)[:80].strip(" -–—|·•:»")
        self.setWindowTitle(f"{name.replace('[*]', '')}[*] – PagePluck" if name else "PagePluck[*]")
        self.setWindowModified(state.unsaved)

    def _show_screen(self) -> None:
        """Show the start screen, the page or a table that fills the window, with the notices on it."""
        shell, state = self.shell, self.state
        elsewhere = shell.tables.currentIndex() > 0 or shell.pages.currentIndex() > 0
        working = bool(state.page or state.recipe.all_columns or elsewhere)
        is_back_at_start = not working and self._screens.currentWidget() is self._work
        self._screens.setCurrentWidget(self._work if working else self._welcome)
        if is_back_at_start:
            self.start.box.setFocus()
        is_filled = shell.is_page_hidden
        for part in (self._above, self.outline):
            part.setVisible(not is_filled)
        holder = self._over_start if not working else self._below if is_filled else self._above
        if shell.notices.parent() is not holder and isinstance(column := holder.layout(), QBoxLayout):
            column.insertWidget(int(holder is self._above), shell.notices)
        if working:
            self.start.box.clear()
        else:
            self.start.list_recent(self.files.recent())

    def _show_page(self) -> None:
        if self.shell.is_page_hidden:
            self.shell.tables.setCurrentIndex(0)

    def _restore_layout(self) -> None:
        stored = settings()
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_SIZE))
        # With its title bar, a window as large as the screen would lose its bottom line.
        if (
            not self.restoreGeometry(_bytes(stored.value("layout/window")))
            and room.height() < _SIZE.height() + 40
        ):
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for splitter in self.findChildren(QSplitter):
            splitter.restoreState(_bytes(stored.value(f"layout/{splitter.objectName()}")))

    def _store_layout(self) -> None:
        self._show_page()
        stored = settings()
        stored.setValue("layout/window", self.saveGeometry())
        for splitter in self.findChildren(QSplitter):
            if splitter.objectName() and splitter.isVisible():
                stored.setValue(f"layout/{splitter.objectName()}", splitter.saveState())


def _bytes(value: object) -> QByteArray:
    return value if isinstance(value, QByteArray) else QByteArray()
