"""A piece of source in which the user marks the wanted values."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPlainTextEdit, QTextEdit, QWidget

from pagepluck.gui.widgets.forms import push_button
from pagepluck.gui.widgets.theme import code_font, column_colour

_MARK_ALPHA = 90


class SnippetBox(QWidget):
    """Holds a piece of source, and the values that the user has marked in it."""

    changed = Signal()
    """The marks have changed, or the text around them."""

    def __init__(self) -> None:
        super().__init__()
        self._marks: list[QTextCursor] = []
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setAccessibleName(self.tr("Snippet"))
        self.editor.setPlaceholderText(self.tr("Paste the source of one row here."))
        self.editor.setFont(code_font())
        self.mark = push_button(self.tr("&Mark as a value"), self._mark_selection)
        self.clear = push_button(self.tr("C&lear marks"), lambda: self._set_marks([]))
        self.mark.setEnabled(False)
        self.clear.setEnabled(False)
        self.exact = QCheckBox(self.tr("Unmarked text must be the same in every row"))
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.editor, 0, 0, 1, 4)
        for index, part in enumerate((self.mark, self.clear, self.exact)):
            layout.addWidget(part, 1, index)
        layout.setColumnStretch(3, 1)
        self.editor.copyAvailable.connect(self.mark.setEnabled)
        self.editor.textChanged.connect(lambda: self._set_marks(self._marks))
        self.exact.toggled.connect(self.changed)

    @property
    def text(self) -> str:
        return self.editor.toPlainText()

    @property
    def targets(self) -> list[tuple[int, int]]:
        return [
            (self._offset(mark.selectionStart()), self._offset(mark.selectionEnd())) for mark in self._marks
        ]

    def set_text(self, text: str) -> None:
        self._set_marks([])
        self.editor.setPlainText(text)

    def _offset(self, position: int) -> int:
        """Convert Qt's position, in UTF-16 units, to code points."""
        before = QTextCursor(self.editor.document())
        before.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        return len(before.selectedText())

    def _mark_selection(self) -> None:
        new = self.editor.textCursor()
        start, end = new.selectionStart(), new.selectionEnd()
        apart = [old for old in self._marks if old.selectionEnd() <= start or old.selectionStart() >= end]
        self._set_marks([*apart, QTextCursor(new)])
        new.clearSelection()
        self.editor.setTextCursor(new)

    def _set_marks(self, marks: list[QTextCursor]) -> None:
        """Set the marks. Each is a cursor, so it moves with its text, and is empty once that is deleted."""
        self._marks = sorted(filter(QTextCursor.hasSelection, marks), key=QTextCursor.selectionStart)
        self.editor.setExtraSelections([_highlight(mark, index) for index, mark in enumerate(self._marks)])
        self.clear.setEnabled(bool(self._marks))
        self.changed.emit()


def _highlight(mark: QTextCursor, index: int) -> QTextEdit.ExtraSelection:
    colour = QColor(column_colour(index))
    colour.setAlpha(_MARK_ALPHA)
    selection = QTextEdit.ExtraSelection()
    selection.cursor = mark
    selection.format.setBackground(colour)
    return selection
