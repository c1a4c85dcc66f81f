"""Putting a typed expression into the recipe."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint

from pagepluck.core.extract import Language, css_to_xpath
from pagepluck.core.i18n import tr
from pagepluck.core.infer import column_from_expression
from pagepluck.core.recipe import Column, RowRule, with_column
from pagepluck.gui.background_tasks import Failed, TaskSlot
from pagepluck.gui.features.infer.pagination import PagingActions
from pagepluck.gui.panels.selector_tester import SelectorTester
from pagepluck.gui.state import WindowState
from pagepluck.gui.window_frame import Shell


class ExpressionActions(QObject):
    """Makes the tester's expression a column, the rows or the next link."""

    def __init__(self, shell: Shell, tester: SelectorTester, pager: PagingActions) -> None:
        super().__init__(shell)
        self._shell, self._state, self._tester, self._pager = shell, shell.state, tester, pager
        self._task = shell.tasks.slot(until=shell.state.visit_changed)
        tester.use_asked.connect(self._open_menu)

    def _open_menu(self) -> None:
        state, tester, menu = self._state, self._tester, self._shell.new_menu()
        if state.page is None:
            return
        expression = tester.box.text()
        menu.addAction(
            self.tr("As a new column"),
            partial(add_typed_column, state, self._task, tester.language, expression),
        )
        if tester.language != "regex":
            xpath = css_to_xpath(expression, state.page) if tester.language == "css" else expression
            menu.addAction(
                self.tr("As the rows"), partial(state.edit_level, self.tr("Set the rows"), rows=xpath)
            )
            menu.addAction(self.tr("As the next-page link"), partial(self._pager.use, xpath))
        menu.addSeparator()
        self._shell.expression_menu.emit(menu, tester.language, expression)
        menu.popup(tester.use.mapToGlobal(QPoint(0, tester.use.height())))


def add_typed_column(
    state: WindowState,
    task: TaskSlot,
    language: Language,
    expression: str,
    then: Callable[[], object] = lambda: None,
    failed: Failed | None = None,
) -> None:
    depth = state.depth

    def add(made: tuple[RowRule | None, Column]) -> None:
        rows, column = made
        state.edit(tr("Add column"), with_column(state.recipe.with_level(depth, rows=rows), depth, column))
        then()

    if state.page:
        work = partial(column_from_expression, state.page, state.level, language, expression)
        task.compute(work, add, failed)
