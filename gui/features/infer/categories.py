"""Repeating a recipe for each link of a menu, and for their subcategories."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Node, element_of
from pagepluck.core.extract import link_holder
from pagepluck.core.infer import CategoryMenu, menus_at, with_subcategories
from pagepluck.core.recipe import with_menu_above
from pagepluck.gui.features.infer.click_handler import Picker
from pagepluck.gui.features.infer.detail_pages import DetailPages
from pagepluck.gui.widgets.notices import Choices
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class CategoryActions(QObject):
    """Adds the menu entries that repeat a recipe for categories and subcategories."""

    def __init__(self, shell: Shell, details: DetailPages, picker: Picker) -> None:
        super().__init__(shell)
        self._shell, self._state, self._details = shell, shell.state, details
        self._task = shell.tasks.slot(until=shell.state.visit_changed)
        self._notice = shell.notices.slot("categories", until="edit")
        self._picker = picker
        shell.node_menu.connect(self._offer)
        shell.level_menu.connect(self._add_to_rows_menu)

    def _offer(self, menu: QMenu, node: Node) -> None:
        state, element = self._state, element_of(node)
        if state.page is None or element is None or link_holder(element) is None or state.level.is_blank:
            return
        compute = partial(self._task.compute, lane="recipe")
        if state.depth == 0 and not self._picker.categories.at(node):
            find = partial(compute, partial(menus_at, state.page, node), self._repeat)
            menu.addAction(self.tr("Repeat for these links"), partial(self._shell.when_settled, find))
        elif state.depth and state.recipe.levels[state.depth - 1].is_menu:
            work = partial(with_subcategories, state.page, node, state.level.deeper)
            menu.addAction(
                self.tr("These links are subcategories"), partial(compute, work, self._set_subcategories)
            )

    def _add_to_rows_menu(self, menu: QMenu, part: str) -> None:
        if part == "rows" and self._state.recipe.is_menu and self._state.depth < 2:
            menu.addAction(self.tr("Choose the categories…"), self._picker.categories.choose)
        if part == "rows" and self._state.level.deeper:
            menu.addAction(self.tr("Leave out subcategories"), partial(self._set_subcategories, None))

    def _set_subcategories(self, xpath: str | None) -> None:
        self._picker.stop_waiting()
        self._state.edit_level(self.tr("Change the subcategories"), deeper=xpath)
        if xpath:
            self._notice.show(self.tr("A run will open these links too, however deep they go."))

    def _repeat(self, menus: list[CategoryMenu]) -> None:
        state, menu = self._state, menus[0]
        if state.depth or state.visit is None:
            return
        recipe = with_menu_above(state.recipe, state.visit.request, menu.rows, menu.link, menu.deeper)
        self._details.put_above(self.tr("Repeat for these links"), recipe, partial(self._announce, menus))

    def _announce(self, menus: list[CategoryMenu]) -> None:
        labels = menus[0].labels
        text = self.tr("A run will repeat this for {} links and their subcategories: {}")
        choices: Choices = {
            self.tr("Show the menu"): partial(self._details.go_to, 0),
            self.tr("Choose the categories…"): self._picker.categories.choose,
        }
        if menus[1:]:
            choices = {self.tr("Take the whole menu"): partial(self._take_whole_menu, menus[-1]), **choices}
        self._notice.show(text.format(len(labels), shorten(", ".join(labels), 400)), choices, one_line=True)

    def _take_whole_menu(self, menu: CategoryMenu) -> None:
        self._state.edit(
            self.tr("Take the whole menu"),
            self._state.recipe.but(rows=menu.rows).with_level(1, link=menu.link),
        )
        self._announce([menu])
