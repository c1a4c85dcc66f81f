"""The recipe in plain words: where it starts, its rows, its paging, its detail page and its filter."""

from functools import partial
from urllib.parse import unquote

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QTabBar, QToolButton, QWidget

from pagepluck.core.i18n import format_count, tr
from pagepluck.core.recipe import CursorPaging, Level, paging_kind
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.elided_label import ElidedLabel
from pagepluck.gui.widgets.filter_titles import describe_filters
from pagepluck.gui.widgets.layouts import in_a_column
from pagepluck.gui.widgets.text import plain_label

_MOST_LINES = {"start": 3, "rows": 2, "next": 2, "filter": 2}


class RecipeOutline(QWidget):
    """Describes the shown level in a few lines, each with a button that changes it."""

    change_asked = Signal(str, QPoint)
    filter_asked = Signal()
    level_chosen = Signal(int)

    def __init__(self, state: WindowState) -> None:
        super().__init__()
        self._state = state
        self.levels = QTabBar(expanding=False, autoHide=True)
        self.levels.setAccessibleName(self.tr("Levels"))
        titles = {
            "start": self.tr("Start"),
            "rows": self.tr("Rows"),
            "next": self.tr("Next page"),
            "follow": self.tr("Detail page"),
            "filter": self.tr("Filter"),
        }
        self.titles = {part: plain_label(title, role="heading") for part, title in titles.items()}
        self.facts = {part: ElidedLabel(most_lines=_MOST_LINES.get(part, 1)) for part in titles}
        self.buttons = {part: QToolButton() for part in titles}
        facts = QWidget()
        grid = QGridLayout(facts)
        grid.setContentsMargins(12, 8, 6, 4)
        grid.setVerticalSpacing(4)
        grid.setHorizontalSpacing(12)
        grid.setColumnStretch(1, 1)
        for row, (part, title) in enumerate(titles.items()):
            self.buttons[part].setProperty("role", "link")
            self.buttons[part].setAccessibleDescription(title)
            self.buttons[part].clicked.connect(partial(self._ask, part))
            grid.addWidget(self.titles[part], row, 0)
            grid.addWidget(self.facts[part], row, 1)
            grid.addWidget(self.buttons[part], row, 2, Qt.AlignmentFlag.AlignRight)
        grid.setRowStretch(len(titles), 1)
        in_a_column(self, self.levels, facts, stretch=facts)
        self.setMinimumWidth(300)
        self.levels.currentChanged.connect(self.level_chosen)
        for signal in (state.recipe_changed, state.preview_changed, state.probe_changed):
            signal.connect(self._follow)
        self._follow()

    def _ask(self, part: str, _checked: bool = False) -> None:
        button = self.buttons[part]
        if part == "filter":
            self.filter_asked.emit()
        else:
            self.change_asked.emit(part, button.mapToGlobal(QPoint(0, button.height())))

    def _follow(self) -> None:
        state, level = self._state, self._state.level
        self._list_levels()
        change, paged = self.tr("Change"), state.recipe.levels[state.paged_depth]
        for part, fact, button in (
            ("start", self._start(), change),
            ("rows", self._rows(), change),
            ("next", self._next(paged), change if paged.next else self.tr("Set")),
            ("follow", self._detail(), change if level.follow else self.tr("Add")),
            ("filter", describe_filters(state.recipe.output), change),
        ):
            self.facts[part].show_text(fact)
            self.buttons[part].setText(button)
            for widget in (self.titles[part], self.facts[part], self.buttons[part]):
                widget.setVisible(bool(fact))
        self.titles["follow"].setText(self._title_below())
        self.buttons["start"].setEnabled(state.depth == 0)
        self.buttons["follow"].setEnabled(bool(level.columns or level.follow))

    def _list_levels(self) -> None:
        levels = self._state.recipe.levels
        menus = sum(level.is_menu for level in levels)
        with QSignalBlocker(self.levels):
            while self.levels.count() > len(levels):
                self.levels.removeTab(len(levels))
            while self.levels.count() < len(levels):
                self.levels.addTab("")
            for depth in range(len(levels)):
                self.levels.setTabText(depth, self._title(depth - menus))
            self.levels.setCurrentIndex(self._state.depth)

    def _title(self, below_list: int) -> str:
        if below_list < 0:
            return self.tr("Menu")
        if below_list == 0:
            return self.tr("List page")
        return self.tr("Detail page") if below_list == 1 else self.tr("Detail page {}").format(below_list)

    def _title_below(self) -> str:
        state = self._state
        if state.level.is_menu:
            return self.tr("List page")
        is_detail = state.depth > sum(level.is_menu for level in state.recipe.levels)
        return self.tr("Deeper page") if is_detail else self.tr("Detail page")

    def _start(self) -> str:
        start, fetch = self._state.recipe.start, self._state.recipe.fetch
        if self._state.depth:
            is_below_menu = self._state.recipe.levels[self._state.depth - 1].is_menu
            return self.tr("Each category") if is_below_menu else self.tr("Each row's link")
        if fetch.search and fetch.search.each:
            return self.tr("A search for every option")
        if fetch.keywords:
            return format_count(len(fetch.keywords), self.tr("1 search"), self.tr("{} searches"))
        if len(start) == 1:
            address = unquote(start[0].partition("://")[2] or start[0]).removeprefix("www.")
            # A filter that was set by browsing is in the steps, not in the address.
            clicks = [step for step in self._state.recipe.steps if step.do == "click" and not step.optional]
            return " › ".join([address, *(step.label for step in clicks if step.label)])
        return self.tr("{} addresses").format(f"{len(start):,}") if start else self.tr("No page yet")

    def _rows(self) -> str:
        state = self._state
        if state.level.rows is None:
            return self.tr("One for each page") if state.level.columns or state.depth else self.tr("None yet")
        here = state.preview.count
        if state.level.is_menu:
            return format_count(here, self.tr("1 category"), self.tr("{} categories"))
        if state.probe and state.probe.draws_rows_in_view:
            return self.tr("{:,} in view, and more below").format(here)
        if state.preview.total is not None:
            return self.tr("{:,} here, of {:,}").format(here, state.preview.total)
        return format_count(here, self.tr("1 on this page"), self.tr("{} on this page"))

    def _next(self, level: Level) -> str:
        state = self._state
        since = next((column.since for column in level.columns if column.since is not None), None)
        if level.next and since is not None:
            return (self.tr("Back {} days") if isinstance(since, int) else self.tr("Back to {}")).format(
                since
            )
        if level.next is None and state.probe and state.probe.draws_rows_in_view:
            return self.tr("This page, which a run scrolls")
        if level.next is None:
            return self.tr("This page only")
        if (
            level is state.level
            and isinstance(level.next, str | CursorPaging)
            and not state.preview.next_page
        ):
            return self.tr("None from here")
        return tr(paging_kind(level.next).label)

    def _detail(self) -> str:
        below = self._state.level.follow
        if below is None:
            return self.tr("None")
        return format_count(len(below.all_columns), self.tr("1 column"), self.tr("{} columns"))
