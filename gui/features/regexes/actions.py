"""The menu entries that open the regex dialogs."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Element
from pagepluck.core.preview import row_source
from pagepluck.gui.features.regexes.builder import RegexBuilder
from pagepluck.gui.features.regexes.part_dialog import PartDialog
from pagepluck.gui.window_frame import Shell


class RegexActions(QObject):
    """Adds the regex dialogs to the menus."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._builder: RegexBuilder | None = None
        action = shell.add_action("expert", self.tr("Rege&x builder…"), self._open_with_row, icon="regex")
        action.setEnabled(False)
        shell.state.visit_changed.connect(lambda: action.setEnabled(shell.state.page is not None))
        shell.column_menu.connect(self._extend_column_menu)
        shell.source_menu.connect(self._extend_source_menu)

    def open_builder(self) -> RegexBuilder:
        if self._builder is None:
            self._builder = RegexBuilder(self._shell)
            self._builder.finished.connect(self._forget_builder)
        self._builder.show()
        self._builder.raise_()
        return self._builder

    def _open_with_row(self) -> None:
        state, snippet = self._shell.state, self.open_builder().snippet
        if state.page and not snippet.text:
            rows = [row.element for row in state.preview.rows if row.page is state.page]
            # With no columns yet, the marked matches are the rows of the suggested list.
            marked = (
                [] if state.node is not None else [match.node for match in state.selector_result.matches[:1]]
            )
            node = next(iter(marked), state.node)
            snippet.set_text(
                row_source(state.page, rows or [each for each in marked if isinstance(each, Element)], node)
            )

    def _forget_builder(self) -> None:
        self._builder = None

    def _extend_column_menu(self, menu: QMenu, name: str) -> None:
        column = next(column for column in self._shell.state.recipe.all_columns if column.name == name)
        # Where the regex itself finds the value in the source, there is no whole value to cut.
        if column.xpath or column.cell or column.group is not None or column.is_from_request:
            menu.addAction(self.tr("Keep only a part…"), lambda: PartDialog(self._shell, column).open())

    def _extend_source_menu(self, menu: QMenu, start: int, end: int) -> None:
        page = self._shell.state.page
        if page is None or not page.source[start:end].strip():
            return
        menu.addSeparator()
        menu.addAction(self.tr("Find all like this…"), partial(self._find_like, start, end, again=False))
        if self._builder and self._builder.examples:
            menu.addAction(self.tr("Find this one too"), partial(self._find_like, start, end, again=True))
        snippet = page.source[start:end]
        menu.addAction(self.tr("Mark values in this…"), lambda: self.open_builder().snippet.set_text(snippet))

    def _find_like(self, start: int, end: int, *, again: bool) -> None:
        builder = self.open_builder()
        builder.learn_from([*(builder.examples if again else ()), (start, end)])
