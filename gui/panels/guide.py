"""The tester's expression in plain words, above a short reference."""

from PySide6.QtGui import QFontDatabase, QShowEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from pagepluck.core.explain.reference import explain, reference
from pagepluck.gui.shell import Shell
from pagepluck.gui.words import plain_tip

_LONGEST = 2000


class Guide(QTreeWidget):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._state = shell, shell.state
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setIndentation(10)
        self.setWordWrap(True)
        self.setColumnWidth(0, 215)
        self.setAccessibleName(self.tr("Explain"))
        self.itemActivated.connect(self._try)
        self._state.expression_changed.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        if not self.isVisible():
            return
        self.clear()
        page, (language, expression) = self._state.page, self._state.expression
        lines = explain(page, language, expression[:_LONGEST]) if page else []
        meaning = self._heading(self.tr("In plain words"))
        for line in lines or [self.tr("Click a value, or type below. Double-click an example to try it.")]:
            self._row(meaning, line).setFirstColumnSpanned(True)
        for title, examples in reference(language).items():
            heading = self._heading(title)
            for example, sense in examples.items():
                row = self._row(heading, example, sense)
                row.setFont(0, QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.expandAll()

    def _heading(self, title: str) -> QTreeWidgetItem:
        heading = QTreeWidgetItem(self, [title])
        bold = self.font()
        bold.setBold(True)
        heading.setFont(0, bold)
        return heading

    def _row(self, heading: QTreeWidgetItem, *texts: str) -> QTreeWidgetItem:
        row = QTreeWidgetItem(heading, list(texts))
        for column, text in enumerate(texts):
            row.setToolTip(column, plain_tip(text))
        return row

    def _try(self, row: QTreeWidgetItem) -> None:
        if row.text(1):
            self._shell.expression_asked.emit(self._state.expression[0], row.text(0))
