"""Offers that change what a row is: the same job for each category, a row for each review, a totals row."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Node, element_of
from pagepluck.core.extract import link_holder
from pagepluck.core.infer import CategoryMenu, TotalsRow, find_totals_row, menus_at, with_subcategories
from pagepluck.core.recipe import RowRule, with_menu_above
from pagepluck.gui.features.infer.detail_pages import DetailPages
from pagepluck.gui.features.infer.picker import Picker
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.notices import Tone
from pagepluck.gui.widgets.text import shorten


class CategoryActions(QObject):
    def __init__(self, shell: Shell, follower: DetailPages, picker: Picker) -> None:
        super().__init__(shell)
        self._shell, self._state, self._follower = shell, shell.state, follower
        self._picker = picker
        shell.node_menu.connect(self._offer)
        shell.level_menu.connect(self._offer_removal)
        self._state.recipe_changed.connect(lambda: shell.dismiss("categories"))

    def _offer(self, menu: QMenu, node: Node) -> None:
        state, element = self._state, element_of(node)
        if state.page is None or element is None or link_holder(element) is None or state.level.is_blank:
            return
        compute = partial(self._shell.jobs.compute, "categories", lane="recipe")
        if state.depth == 0:
            find = partial(compute, partial(menus_at, state.page, node), self._repeat)
            menu.addAction(self.tr("Repeat for these links"), partial(self._shell.when_settled, find))
        elif state.recipe.levels[state.depth - 1].is_menu:
            work = partial(with_subcategories, state.page, node, state.level.deeper)
            menu.addAction(self.tr("These links are subcategories"), partial(compute, work, self._deepen))

    def _offer_removal(self, menu: QMenu, part: str) -> None:
        if part == "rows" and self._state.level.deeper:
            menu.addAction(self.tr("Leave out subcategories"), partial(self._deepen, None))

    def _deepen(self, xpath: str | None) -> None:
        self._picker.stop_waiting()
        self._state.edit_level(self.tr("Change the subcategories"), deeper=xpath)
        if xpath:
            self._shell.notify(
                "categories", self.tr("A run will open these links too, however deep they go.")
            )

    def _repeat(self, menus: list[CategoryMenu]) -> None:
        state, menu = self._state, menus[0]
        if state.depth or state.visit is None:
            return
        recipe = with_menu_above(state.recipe, state.visit.request, menu.rows, menu.link, menu.deeper)
        self._follower.put_above(self.tr("Repeat for these links"), recipe, partial(self._announce, menus))

    def _announce(self, menus: list[CategoryMenu]) -> None:
        labels = menus[0].labels
        text = self.tr(
            "A run will repeat this for {} links and their subcategories: {}. It adds the column “{}”."
        )
        choices = {self.tr("Show the menu"): partial(self._follower.go_to, 0)}
        if menus[1:]:
            choices = {self.tr("Take the whole menu"): partial(self._widen, menus[-1]), **choices}
        name = self._state.recipe.columns[0].name
        self._shell.notify(
            "categories", text.format(len(labels), shorten(", ".join(labels), 50), name), choices
        )

    def _widen(self, menu: CategoryMenu) -> None:
        self._state.edit(
            self.tr("Take the whole menu"),
            self._state.recipe.but(rows=menu.rows).with_level(1, link=menu.link),
        )
        self._announce([menu])


class TotalsRowNotice(QObject):
    """Says whether a table's totals row is among the rows, and offers the opposite."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._judged: RowRule | None = None
        self._state.recipe_changed.connect(self._look)

    def _look(self) -> None:
        page, rows = self._state.page, self._state.level.rows
        if page and rows != self._judged:
            self._judged = rows
            self._shell.dismiss("totals row")
            self._shell.jobs.compute(
                "totals row", partial(find_totals_row, page, rows), self._point_out, lambda error: None
            )

    def _point_out(self, row: TotalsRow | None) -> None:
        if row is None or self._state.level.rows != self._judged:
            return
        if row.is_taken:
            text = self.tr("The row “{}” holds totals, so a sum of its columns would count everything twice.")
        else:
            text = self.tr("The row “{}” holds totals, and is left out.")
        change = self.tr("Leave it out") if row.is_taken else self.tr("Keep it")
        choices = {
            change: partial(self._state.edit_level, self.tr("Change the totals row"), rows=row.other_rows)
        }
        tone: Tone = "warning" if row.is_taken else "info"
        self._shell.notify("totals row", text.format(shorten(row.label, 40)), choices, tone=tone)
