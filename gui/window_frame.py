"""The frame of the window, with the menus, panel areas and notices that a feature can add to."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, QPoint, QSize, Qt, QUrl, Signal
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QSizePolicy, QStackedWidget, QToolBar, QWidget

from pagepluck.core.errors import PluckError
from pagepluck.core.recipe import Recipe
from pagepluck.core.secrets import count_unsaved_secrets
from pagepluck.gui.background_tasks import TaskPool, TaskSlot
from pagepluck.gui.page_loader import PageLoader
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets import theme
from pagepluck.gui.widgets.inspector_tabs import InspectorTabs
from pagepluck.gui.widgets.notices import NoticeBar, NoticeSlot
from pagepluck.gui.widgets.table_tabs import TableTabs
from pagepluck.gui.widgets.text import plain_label

ShortMenu = Literal["file", "edit", "view", "help"]
Group = Literal["pages", "access", "upkeep", "expert", "now", "other ways", "records", "settings"]
"""A part of one of the two long menus, between separators."""
_GROUPS: dict[str, tuple[Group, ...]] = {
    "recipe": ("pages", "access", "upkeep", "expert"),
    "run": ("now", "other ways", "records", "settings"),
}
Shortcut = str | QKeySequence.StandardKey


_FILLS_WINDOW = "fills window"
"""The property of a table that has the whole window while it shows."""


class Shell(QObject):
    """Holds what all features share: the state, tasks, notices, menus and panel areas."""

    column_menu_asked = Signal(str, QPoint)
    """A table other than the preview wants a column's menu, at this place on the screen."""
    column_menu = Signal(QMenu, str)
    """A column's menu is about to open, with the column's name. Add actions to it."""
    node_menu = Signal(QMenu, object)
    """The same, for a right click on a node in the page or the tree."""
    source_menu = Signal(QMenu, int, int)
    """The same, for a right click in the source, with the selection's offsets in `page.source`."""
    level_menu = Signal(QMenu, str)
    """The same, for "Change" in the outline, beside "start", "rows", "next" or "follow"."""
    expression_menu = Signal(QMenu, str, str)
    """The same, for the tester's "Use it", with the language and the expression."""
    expression_asked = Signal(str, str)
    """Emit a language ("xpath", "css" or "regex") and an expression to put it in the tester."""
    source_asked = Signal()
    browse_asked = Signal()
    box_clicked = Signal(object)
    """The user clicked a form's empty box, which has no value to take."""
    page_room_asked = Signal()
    """Emit it to bring the page back from behind a table that has the window."""
    closing = Signal()

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.state = WindowState(self)
        self.tasks = TaskPool(self)
        self.loader = PageLoader(self.state, self.tasks)
        self.importers: list[Callable[[Path], bool]] = []
        """Each is offered a file that is being opened, and returns True if it took it."""
        self.text_importers: list[Callable[[str], bool]] = []
        """The same, for text that is pasted or dropped."""
        self.close_guards: list[Callable[[], bool]] = []
        """Each is asked before the window closes, and returns False to keep it open."""
        self._editing_slots: list[TaskSlot] = []
        self.notices = NoticeBar()
        self.pages = QStackedWidget()
        self.inspectors = InspectorTabs()
        self.tables = TableTabs()
        self.toolbar = QToolBar(self.tr("Main"), movable=False)
        self.toolbar.setObjectName("main")
        self.toolbar.setIconSize(QSize(20, 20))
        self.menus: dict[str, QMenu] = self._make_menus()
        self.group_ends: dict[str, tuple[QMenu, QAction]] = {
            group: (self.menus[name], self.menus[name].addSeparator())
            for name, groups in _GROUPS.items()
            for group in groups
        }
        self._plain_hint = ""
        self._notice_hints: dict[NoticeSlot, str] = {}
        self.hint = plain_label()
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.hint.setContentsMargins(8, 2, 8, 2)
        window.statusBar().addWidget(self.hint, 1)
        window.addToolBar(self.toolbar)
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.error_notice = self.notices.slot("error")
        self._keyring_notice = self.notices.slot("no keyring", until="recipe")
        self.state.recipe_changed.connect(lambda: self.notices.expire("edit"))
        self.state.visit_changed.connect(lambda: self.notices.expire("edit", "page"))
        self.state.recipe_replaced.connect(lambda: self.notices.expire("recipe"))
        self.state.node_changed.connect(self.notices.note_step)
        self.notices.changed.connect(self._show_hint)
        self.tasks.failed.connect(self.report)
        self.loader.failed.connect(lambda error, address: self.report(error))

    def add_action(
        self,
        section: ShortMenu | Group,
        text: str,
        act: Callable[[], object],
        *,
        icon: str | None = None,
        shortcut: Shortcut | None = None,
        needs: Callable[[Recipe], object] | None = None,
    ) -> QAction:
        """Add a menu entry. With `needs`, it is enabled only while that finds something in the recipe."""
        if section in self.group_ends:
            menu, end = self.group_ends[section]
            menu.insertAction(end, action := QAction(text, menu))
        else:
            action = self.menus[section].addAction(text)
        action.triggered.connect(lambda: act())
        if icon:
            action.setIcon(theme.icon(icon))
        if shortcut is not None:
            action.setShortcut(QKeySequence(shortcut))
        if needs:
            action.setEnabled(bool(needs(self.state.recipe)))
            self.state.recipe_changed.connect(lambda: action.setEnabled(bool(needs(self.state.recipe))))
        return action

    def editing_slot(self) -> TaskSlot:
        """Make a slot for tasks that may change the recipe. They end with it, and `when_settled` waits."""
        self._editing_slots.append(slot := self.tasks.slot(until=self.state.recipe_replaced))
        return slot

    def when_settled(self, then: Callable[[], object]) -> None:
        """Call `then` once the recipe holds every click so far and its paging has been checked."""
        hint, waiting = self._plain_hint, self.tr("Finishing a check of the page first…")

        def go_on() -> None:
            if self._plain_hint == waiting:
                self.say(hint)
            then()

        if any(slot.busy for slot in self._editing_slots):
            self.say(waiting)
        self.tasks.after(self._editing_slots, go_on, until=self.state.recipe_replaced)

    def add_status(self, widget: QWidget) -> None:
        """Put a widget at the right of the bottom line."""
        self.window.statusBar().addPermanentWidget(widget)

    def say(self, text: str, about: NoticeSlot | None = None) -> None:
        """Set the bottom line until the next change. A line `about` a notice shows only while that does."""
        if about:
            self._notice_hints[about] = text
        else:
            self._plain_hint = text
        self._show_hint()

    @property
    def is_page_hidden(self) -> bool:
        """Whether a table has the whole window."""
        table = self.tables.currentWidget()
        return bool(table and table.property(_FILLS_WINDOW))

    def show_table(self, table: QWidget, title: str) -> None:
        """Show a table in a tab that has the whole window. The page is in the first tab."""
        table.setProperty(_FILLS_WINDOW, True)
        if self.tables.indexOf(table) < 0:
            self.tables.addTab(table, title)
        self.tables.setCurrentWidget(table)

    def report(self, error: PluckError) -> None:
        self.error_notice.show(str(error), tone="error")

    def warn_without_keyring(self, unsaved_before: int = 0) -> None:
        """Warn if secrets were just stored that could be kept only in memory."""
        if count_unsaved_secrets() > unsaved_before:
            text = self.tr(
                "This computer has no keyring, so passwords and tokens are kept only until PagePluck closes. "
                "They are never saved in the recipe."
            )
            self._keyring_notice.show(text, tone="warning")

    def open_file(self, path: Path | str) -> None:
        """Open a file in the program that the system has for it."""
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            text = self.tr("No program on this computer opens {}. The file is saved there.").format(path)
            self.error_notice.show(text, tone="warning")

    def new_menu(self) -> QMenu:
        """Make a pop-up menu that is deleted when it closes. Show it with `popup`."""
        menu = QMenu(self.window)
        menu.aboutToHide.connect(menu.deleteLater)
        return menu

    def _show_hint(self) -> None:
        front = self.notices.front
        self._notice_hints = {slot: text for slot, text in self._notice_hints.items() if slot.is_shown}
        self.hint.setText(self._notice_hints.get(front, self._plain_hint) if front else self._plain_hint)

    def _make_menus(self) -> dict[str, QMenu]:
        titles = {
            "file": self.tr("&File"),
            "edit": self.tr("&Edit"),
            "view": self.tr("&View"),
            "recipe": self.tr("Re&cipe"),
            "run": self.tr("&Run"),
            "help": self.tr("&Help"),
        }
        return {name: self.window.menuBar().addMenu(title) for name, title in titles.items()}
