"""The tester's expression in plain words, above a short reference."""

from html import escape

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser

from pagepluck.core.preview import explain_expression, reference_examples
from pagepluck.gui.state import WindowState

_LONGEST = 2000


class ExplanationPanel(QTextBrowser):
    """Explains the tester's expression, and lists examples to try."""

    example_clicked = Signal(str, str)
    """The language and the expression."""

    def __init__(self, state: WindowState) -> None:
        super().__init__()
        self._state = state
        self._examples: list[str] = []
        self.setOpenLinks(False)
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.document().setDocumentMargin(8)
        self.setAccessibleName(self.tr("Explain"))
        self.anchorClicked.connect(self._try)
        self._state.expression_changed.connect(self._fill)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        if not self.isVisible():
            return
        page, (language, expression) = self._state.page, self._state.expression
        lines = explain_expression(page, language, expression[:_LONGEST]) if page else []
        meaning = "\n".join(lines) or self.tr("Click a value, or type below. Click an example to try it.")
        self._examples = []
        tables = (self._table(title, examples) for title, examples in reference_examples(language).items())
        self.setHtml(f'<p style="white-space:pre-wrap">{escape(meaning)}</p>{"".join(tables)}')

    def _table(self, title: str, examples: dict[str, str]) -> str:
        rows = "".join(
            f'<tr><td width="55%"><a href="#{number}"><code>{escape(example)}</code></a><td>{escape(sense)}'
            for number, (example, sense) in enumerate(examples.items(), len(self._examples))
        )
        self._examples += examples
        return f'<h4>{escape(title)}</h4><table width="100%" cellspacing="3">{rows}</table>'

    def _try(self, link: QUrl) -> None:
        self.example_clicked.emit(self._state.expression[0], self._examples[int(link.fragment())])
