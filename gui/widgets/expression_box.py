"""A box for one expression, which wraps and grows so that all of it shows."""

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextOption
from PySide6.QtWidgets import QPlainTextEdit

from pagepluck.gui.widgets.theme import code_font

_MOST_LINES = 6


class ExpressionBox(QPlainTextEdit):
    """Holds one line of code, wrapped over up to six lines and scrolled beyond that."""

    edited = Signal(str)
    """The user changed the text."""

    def __init__(self, name: str, example: str) -> None:
        super().__init__(placeholderText=example, tabChangesFocus=True)
        self._is_setting = False
        self.setAccessibleName(name)
        self.setFont(code_font())
        self.setProperty("role", "line")
        self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self.textChanged.connect(self._report)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def text(self) -> str:
        # `toPlainText` would turn a no-break space, which an expression may look for, into a space.
        return self.document().toRawText().replace("\u2029", "\n")

    def set_text(self, text: str) -> None:
        self._is_setting = True
        self.setPlainText(text)
        self._is_setting = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(source.text().strip("\r\n"))

    def _report(self) -> None:
        if not self._is_setting:
            self.edited.emit(self.text())

    def _fit(self) -> None:
        # This kind of document gives its height in lines.
        lines = min(max(round(self.document().size().height()), 1), _MOST_LINES)
        self.setFixedHeight(lines * (self.fontMetrics().lineSpacing() + 1) + 14)
