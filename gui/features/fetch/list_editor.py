"""A list that is typed, pasted or read from a file, one entry a line."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QVBoxLayout, QWidget

from pagepluck.gui.features.fetch.base_dialog import flush_row
from pagepluck.gui.widgets.forms import push_button
from pagepluck.gui.widgets.text import plain_label

_SHOWN = 2000


class ListEditor(QWidget):
    """Edits a list of lines. A long one shows only its beginning, so that the box stays quick."""

    changed = Signal()
    file_chosen = Signal(str)

    def __init__(self, entries: Sequence[str], name: str, example: str, *extra: QWidget) -> None:
        super().__init__()
        self.box = QPlainTextEdit(placeholderText=example, tabChangesFocus=True)
        self.box.setAccessibleName(name)
        self.box.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.unshown: Sequence[str] = ()
        self.more = plain_label(role="muted")
        self.from_file = push_button(self.tr("Add from a file…"), self._choose)
        self.clear = push_button(self.tr("Clear"), lambda: self.show_entries(()))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.box, 1)
        layout.addWidget(flush_row(self.from_file, *extra, self.clear, self.more))
        self.box.textChanged.connect(self.changed)
        self.show_entries(entries)

    def text(self) -> str:
        return self.box.toPlainText()

    def add(self, entries: Sequence[str]) -> None:
        typed = filter(str.strip, self.text().splitlines())
        self.show_entries(list(dict.fromkeys((*typed, *self.unshown, *entries))))

    def show_entries(self, entries: Sequence[str]) -> None:
        self.unshown = entries[_SHOWN:]
        self.more.setText(
            self.tr("and {:,} more, not shown").format(len(self.unshown)) if self.unshown else ""
        )
        self.box.setPlainText("\n".join(entries[:_SHOWN]))

    def _choose(self) -> None:
        kinds = self.tr("Lists (*.txt *.csv *.tsv *.xlsx);;All files (*)")
        if path := QFileDialog.getOpenFileName(self, self.tr("Add from a file"), "", kinds)[0]:
            self.file_chosen.emit(path)
