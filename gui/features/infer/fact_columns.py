"""Fact columns in the window: adding one, its corrections by site, and the contact pages that it needs."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from pagepluck.core.document import site_of
from pagepluck.core.fetch import contact_facts
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import Column, FactName, Level, fact_column, fact_headings, with_column
from pagepluck.gui.background_tasks import ignore
from pagepluck.gui.widgets.text import menu_text
from pagepluck.gui.window_frame import Shell

_GROUP_STARTS = ("price", "author", "email")


class FactActions(QObject):
    """Offers the facts in the menus, and keeps the shown page fit for those that the level has."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._task = shell.tasks.slot()
        self._notice = shell.notices.slot("site correction", until="edit")
        self._before: tuple[int, Level] = (0, Level())
        shell.level_menu.connect(lambda menu, part: self._add_facts(menu) if part == "rows" else None)
        shell.node_menu.connect(lambda menu, _: self._add_facts(menu))
        shell.column_menu.connect(self._add_resets)
        self._state.recipe_changed.connect(self._level_changed)
        self._state.visit_changed.connect(self._page_changed)

    def _add_facts(self, menu: QMenu) -> None:
        facts = menu.addMenu(self.tr("Add a fact of any site"))
        taken = {column.fact for column in self._state.level.columns}
        for fact, heading in fact_headings().items():
            if fact in _GROUP_STARTS:
                facts.addSeparator()
            facts.addAction(heading, partial(self._add, fact)).setEnabled(fact not in taken)

    def _add(self, fact: FactName) -> None:
        state = self._state
        state.edit(self.tr("Add column"), with_column(state.recipe, state.depth, fact_column(fact)))

    def _add_resets(self, menu: QMenu, name: str) -> None:
        column = next(column for column in self._state.recipe.all_columns if column.name == name)
        if column.sites:
            sites = menu.addMenu(self.tr("Forget the correction for"))
            for selector in column.sites:
                plain = column.but(sites=tuple(each for each in column.sites if each is not selector))
                sites.addAction(menu_text(self._site_name(selector.site)), partial(self._reset, plain))

    def _reset(self, column: Column) -> None:
        self._state.edit_column(self.tr("Correct column"), column.name, column)

    def _site_name(self, site: str) -> str:
        return site or self.tr("saved pages")

    def _page_changed(self) -> None:
        self._task.cancel()
        self._before = self._state.depth, self._state.level

    def _level_changed(self) -> None:
        state = self._state
        (depth, before), self._before = self._before, (state.depth, state.level)
        if depth != state.depth or (visit := state.visit) is None:
            return
        known = {selector for column in before.columns for selector in column.sites}
        site = site_of(visit.page.url)
        for column in state.level.columns:
            for selector in (each for each in column.sites if each.site == site and each not in known):
                text = (
                    self.tr(
                        "On {site}, “{name}” now comes from where you clicked. Other sites are as before."
                    )
                    if selector.xpath
                    else self.tr("On {site}, “{name}” is now empty. Other sites are as before.")
                )
                self._notice.show(text.format(site=self._site_name(site), name=column.name))
        if contact_facts(state.level) - contact_facts(before):
            work = partial(self._shell.loader.with_contact_pages(), visit)
            self._task.start(work, partial(self._show_with_contacts, visit), ignore)

    def _show_with_contacts(self, old: PageVisit, new: PageVisit) -> None:
        if new is not old and self._state.visit is old:
            self._state.show(new, self._state.depth)
