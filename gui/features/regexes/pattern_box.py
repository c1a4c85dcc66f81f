"""A regex, with ready patterns to start from and its flags as check boxes."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QMenu, QPushButton, QWidget

from pagepluck.core.i18n import tr
from pagepluck.core.infer import READY_PATTERNS, split_flags, with_flags
from pagepluck.gui.widgets.expression_box import ExpressionBox


class PatternBox(QWidget):
    """Edits a regex and its flags."""

    changed = Signal()

    def __init__(self, pattern: str = "") -> None:
        super().__init__()
        self.line = ExpressionBox(self.tr("Regex"), self.tr("The regex appears here. You can also type one."))
        self.ready = QPushButton(self.tr("&Ready patterns"), autoDefault=False)
        self.ready.setMenu(self._ready_menu())
        self.flags = {
            "i": QCheckBox(self.tr("Ignore upper and lower case")),
            "s": QCheckBox(self.tr(". matches line breaks too")),
            "m": QCheckBox(self.tr("^ and $ match at every line")),
        }
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.line, 0, 0, 1, len(self.flags) + 1)
        layout.addWidget(self.ready, 0, len(self.flags) + 1)
        layout.setColumnStretch(len(self.flags), 1)
        for column, box in enumerate(self.flags.values()):
            layout.addWidget(box, 1, column)
            box.clicked.connect(self._write_flags)
        self.line.textChanged.connect(self._read_flags)
        self.set_pattern(pattern)

    @property
    def pattern(self) -> str:
        """The typed regex, or an empty string while it holds only flags."""
        return self.line.text() if split_flags(self.line.text())[1] else ""

    def set_pattern(self, pattern: str) -> None:
        self.line.set_text(pattern)

    def _ready_menu(self) -> QMenu:
        menu = QMenu(self)
        for ready in READY_PATTERNS:
            menu.addAction(
                f"{tr(ready.name)}\t{ready.example}", partial(self.set_pattern, f"({ready.regex})")
            )
        return menu

    def _write_flags(self) -> None:
        chosen = [flag for flag, box in self.flags.items() if box.isChecked()]
        self.set_pattern(with_flags(self.line.text(), chosen))

    def _read_flags(self) -> None:
        pattern = self.line.text()
        for flag, box in self.flags.items():
            box.setChecked(flag in split_flags(pattern)[0])
        self.changed.emit()
