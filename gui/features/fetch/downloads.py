"""Downloading a column's files, and choosing what they are named from."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Element, Node, element_of
from pagepluck.core.extract import link_holder, links_to_document
from pagepluck.core.infer import Click, PickOptions
from pagepluck.core.recipe import Column, Take
from pagepluck.gui.features.infer import Picker
from pagepluck.gui.widgets.text import menu_text
from pagepluck.gui.window_frame import Shell


class DownloadActions(QObject):
    """Adds the menu entries and notices that download a column's files and name them."""

    def __init__(self, shell: Shell, picker: Picker) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._picker = picker
        self._notice = shell.notices.slot("download", until="edit")
        shell.column_menu.connect(self._on_column)
        shell.node_menu.connect(self._on_node)
        picker.added.connect(self._offer)

    def _offer(self, element: Element) -> None:
        if links_to_document(element):
            choices = {self.tr("Download all files like this"): partial(self._pick_all, element)}
            self._notice.show(self.tr("This link leads to a file."), choices)

    def _on_node(self, menu: QMenu, node: Node) -> None:
        if (element := element_of(node)) is not None and link_holder(element) is not None:
            menu.addAction(self.tr("Download all files like this"), partial(self._pick_all, element))

    def _pick_all(self, node: Node) -> None:
        before = {column.name for column in self._state.recipe.all_columns}

        def picked() -> None:
            if (column := self._state.column) and column.name not in before:
                free = self.tr("Files") not in before
                self._download(column, True, self.tr("Files") if free else column.name)

        self._picker.pick(Click(node), PickOptions(take=Take.LINK, join="\n"))
        self._shell.when_settled(picked)

    def _on_column(self, menu: QMenu, name: str) -> None:
        column = self._state.column
        if not (column and (column.download or column.takes_url or column.type == "link")):
            return
        action = menu.addAction(self.tr("Download these files"))
        action.setCheckable(True)
        action.setChecked(column.download)
        action.toggled.connect(lambda wanted: self._download(column, wanted, name))
        if column.download:
            self._add_namings(menu.addMenu(self.tr("Name the files")), column)

    def _download(self, column: Column, wanted: bool, name: str) -> None:
        self._state.edit_column(
            self.tr("Download files"), column.name, column.but(download=wanted, name=name)
        )
        if wanted:
            text = self.tr(
                "A run will save the files of “{}” in a folder beside the workbook, and name them in "
                "the cells. To choose their names, right-click the column."
            )
            self._notice.show(text.format(name))

    def _add_namings(self, menu: QMenu, column: Column) -> None:
        plain = column.but(name_column=None, name_from_link=False)
        namings = {self.tr("As the site names them"): plain}
        if column.take == Take.LINK:
            namings[self.tr("From the link's text")] = plain.but(name_from_link=True)
        for other in self._state.recipe.naming_columns(column):
            namings[self.tr("From “{}”").format(menu_text(other.name))] = plain.but(name_column=other.name)
        for title, named in namings.items():
            choose = partial(self._state.edit_column, self.tr("Name the files"), column.name, named)
            action = menu.addAction(title, choose)
            action.setCheckable(True)
            action.setChecked(named == column)
