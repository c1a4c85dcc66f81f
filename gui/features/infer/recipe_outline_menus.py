"""The menus of the recipe outline's buttons."""

from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu

from pagepluck.core.preview import distinct_link_columns
from pagepluck.core.recipe import Level, with_table
from pagepluck.gui.features.infer.detail_pages import DetailPages
from pagepluck.gui.features.infer.pagination import PagingActions
from pagepluck.gui.features.infer.suggestions import ListSuggestions
from pagepluck.gui.panels.recipe_outline import RecipeOutline
from pagepluck.gui.widgets.text import menu_text
from pagepluck.gui.window_frame import Shell


class LevelMenus(QObject):
    """Builds the menus of the outline's Change buttons."""

    def __init__(
        self,
        shell: Shell,
        outline: RecipeOutline,
        pager: PagingActions,
        details: DetailPages,
        suggestions: ListSuggestions,
    ) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._pager, self._details, self._suggestions = pager, details, suggestions
        outline.change_asked.connect(self._open)
        outline.level_chosen.connect(details.go_to)

    def _open(self, part: str, at: QPoint) -> None:
        if part == "follow" and not self._state.level.follow:
            links = distinct_link_columns(self._state.preview)
            if len(links) == 1:
                self._details.follow(links[0])
                return
        whole = menu = self._shell.new_menu()
        if part == "next" and (paged := self._state.paged_depth) != self._state.depth:
            whole.addAction(
                self.tr("Go to the list, to change its pages"), partial(self._details.go_to, paged)
            )
            menu = whole.addMenu(self.tr("This page has next pages too"))
        {"start": self._start, "rows": self._rows, "next": self._next, "follow": self._follow}[part](menu)
        menu.addSeparator()
        self._shell.level_menu.emit(menu, part)
        if part == "follow" and all(action.isSeparator() for action in menu.actions()):
            menu.addAction(self.tr("First click a link in the list")).setEnabled(False)
        whole.popup(at)

    def _start(self, menu: QMenu) -> None:
        state = self._state
        if (
            state.visit
            and not state.visit.request.keyword
            and state.recipe.start != (state.visit.request.url,)
        ):
            here = state.recipe.but(start=(state.visit.request.url,))
            menu.addAction(
                self.tr("Start at this page"), partial(state.edit, self.tr("Change the start"), here)
            )
            menu.addAction(self.tr("Show the start page"), self._shell.loader.open_start)

    def _rows(self, menu: QMenu) -> None:
        state = self._state
        menu.addAction(self.tr("Find the lists on this page"), self._suggestions.look)
        if state.level.columns or state.level.rows:
            cleared = with_table(state.recipe, state.depth, Level())
            menu.addAction(
                self.tr("Clear the rows and columns"), partial(state.edit, self.tr("Clear"), cleared)
            )

    def _next(self, menu: QMenu) -> None:
        state, found = self._state, self._pager.found
        if found is not None and found != state.level.next:
            menu.addAction(self.tr("Take all pages"), partial(self._pager.use, found))
        menu.addAction(self.tr("Click the next link…"), self._pager.ask_for_click)
        if state.level.next is not None:
            menu.addAction(
                self.tr("This page only"), partial(state.edit_level, self.tr("Remove paging"), next=None)
            )

    def _follow(self, menu: QMenu) -> None:
        state, columns = self._state, distinct_link_columns(self._state.preview)
        for column in columns:
            text = self.tr("Open the link of “{}”").format(menu_text(column.name))
            menu.addAction(text, partial(self._details.follow, column))
        if state.level.follow:
            remove = partial(state.edit_level, self.tr("Remove the detail page"), follow=None)
            menu.addAction(self.tr("Remove the detail page"), remove)
