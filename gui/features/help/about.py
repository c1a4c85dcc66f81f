"""Help > About, and the licences that it leads to."""

from importlib.metadata import version
from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QListWidget, QPlainTextEdit, QWidget

from pagepluck.core.i18n import tr
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons
from pagepluck.gui.widgets.theme import application_icon, code_font

_FIRST_SHOWN = "Qt"


class AboutDialog(Dialog):
    """Shows the version and the licences. A bundle adds one for each of its libraries."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("About PagePluck"))
        self.resize(900, 560)
        notices = (files("pagepluck.resources") / "licences").iterdir()
        self._notices = {notice.name.removesuffix(".txt"): notice for notice in notices}
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setAccessibleName(self.tr("Licence text"))
        self.text.setFont(code_font())
        self.names = QListWidget()
        self.names.setAccessibleName(self.tr("Licences"))
        self.names.setFixedWidth(220)
        self.names.addItems(sorted(self._notices, key=lambda name: (name != _FIRST_SHOWN, name.lower())))
        self.names.currentTextChanged.connect(self._show)
        self.names.setCurrentRow(0)
        self._lay_out()

    def _lay_out(self) -> None:
        picture = QLabel()
        picture.setPixmap(application_icon().pixmap(48))
        summary = self.tr(
            "PagePluck {} turns web pages into an Excel workbook.\n"
            "It is free software under the MIT License. It uses Qt under the LGPL, version 3, "
            "and the other work listed here."
        )
        buttons = dialog_buttons(self, Button.Close)
        grid = QGridLayout(self)
        grid.addWidget(picture, 0, 0, Qt.AlignmentFlag.AlignCenter)
        grid.addWidget(QLabel(summary.format(version("pagepluck")), wordWrap=True), 0, 1)
        grid.addWidget(self.names, 1, 0)
        grid.addWidget(self.text, 1, 1)
        grid.addWidget(buttons, 2, 0, 1, 2)

    def _show(self, name: str) -> None:
        self.text.setPlainText(self._notices[name].read_text(encoding="utf-8"))
