"""Renaming, moving, editing and deleting columns."""

from functools import partial

from PySide6.QtCore import QObject, QPoint
from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Node
from pagepluck.core.errors import RecipeError
from pagepluck.core.infer import Click
from pagepluck.core.preview import link_columns
from pagepluck.core.recipe import Column, with_column_moved
from pagepluck.gui.features.infer import DetailPages, Picker
from pagepluck.gui.features.preview.choose_columns_dialog import ChooseColumnsDialog
from pagepluck.gui.features.recipe import ColumnDialog
from pagepluck.gui.panels.preview import PreviewPanel
from pagepluck.gui.widgets.theme import icon
from pagepluck.gui.window_frame import Shell


class ColumnActions(QObject):
    """Builds a column's menu, and renames, moves and deletes columns."""

    def __init__(self, shell: Shell, preview: PreviewPanel, picker: Picker, details: DetailPages) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._preview, self._picker, self._details = preview, picker, details
        preview.menu_asked.connect(self._open_menu)
        shell.column_menu_asked.connect(lambda name, at: self._open_menu(name, None, at))
        preview.renamed.connect(self._rename)
        preview.moved.connect(self._move)
        preview.delete_asked.connect(self._delete)

    def _open_menu(self, name: str, node: Node | None, at: QPoint) -> None:
        state, menu = self._state, self._shell.new_menu()
        state.select_column(name)
        if (column := state.column) is None:
            return
        if column in state.level.columns:
            self._add_page_actions(menu, column, node)
        columns = state.recipe.all_columns
        menu.addAction(self.tr("Rename"), partial(self._begin_rename, name))
        menu.addAction(self.tr("Move left"), partial(self._move, name, -1)).setEnabled(column != columns[0])
        menu.addAction(self.tr("Move right"), partial(self._move, name, 1)).setEnabled(column != columns[-1])
        menu.addAction(self.tr("Edit…"), lambda: ColumnDialog(self._shell, column).open())
        menu.addSeparator()
        self._shell.column_menu.emit(menu, name)
        menu.addSeparator()
        if len(columns) > 2:
            menu.addAction(
                self.tr("Choose the columns to keep…"), lambda: ChooseColumnsDialog(self._shell).open()
            )
        menu.addAction(icon("delete-outline"), self.tr("Delete the column"), partial(self._delete, name))
        menu.popup(at)

    def _add_page_actions(self, menu: QMenu, column: Column, node: Node | None) -> None:
        picker = self._picker
        if node is not None:
            menu.addAction(
                self.tr("Not this one"), partial(picker.correct, Click(node), column.name, wanted=False)
            )
        ask = (
            self.tr("Click the right value for this site…")
            if column.is_fact_or_label
            else self.tr("Click a missed value…")
        )
        menu.addAction(ask, partial(picker.ask_for_value, column.name))
        if self._state.level.rows is None and column.xpath and not column.is_fact_or_label:
            menu.addAction(self.tr("One row for each value like it"), partial(picker.make_rows, column.name))
        if column in link_columns(self._state.preview):
            menu.addAction(
                self.tr("Open these links for more columns"), partial(self._details.follow, column)
            )
        menu.addSeparator()

    def _columns(self) -> dict[str, Column]:
        return {column.name: column for column in self._state.recipe.all_columns}

    def _begin_rename(self, name: str) -> None:
        """Edit a name in the preview's header, whichever table the menu was opened in."""
        if any(column.name == name for column in self._preview.table.preview.columns):
            self._shell.tables.setCurrentIndex(0)
            self._preview.rename(name)
        else:
            ColumnDialog(self._shell, self._columns()[name]).open()

    def _rename(self, name: str, typed: str) -> None:
        columns, new = self._columns(), typed.strip()
        if not new or new == name or name not in columns:
            return
        if new in columns:
            self._shell.report(
                RecipeError(self.tr("Another column is named “{}”. Choose another name.").format(new))
            )
        else:
            self._state.edit_column(self.tr("Rename column"), name, columns[name].but(name=new))

    def _move(self, name: str, offset: int) -> None:
        recipe = self._state.recipe
        if (column := self._columns().get(name)) is None:
            return
        depth = self._state.depth_of(column)
        columns = recipe.levels[depth].columns
        self._state.edit(self.tr("Move column"), with_column_moved(recipe, depth, column, offset))
        if recipe.follow and not 0 <= columns.index(column) + offset < len(columns):
            self._shell.say(self.tr("A detail page's columns always come after those of its list."))

    def _delete(self, name: str) -> None:
        self._state.edit_column(self.tr("Delete column"), name, None)
