"""The line that has the system's own scheduler do a watch's checks."""

import sys
from datetime import datetime
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import Job
from pagepluck.core.watch import system_line
from pagepluck.gui.features.watch.intervals import intervals
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons, push_button, side_by_side
from pagepluck.gui.widgets.text import plain_label


class SystemLineDialog(Dialog):
    def __init__(self, parent: QWidget, entry: Job, every: str) -> None:
        super().__init__(parent, tr("Check while PagePluck is closed"), 560)
        buttons = dialog_buttons(self, Button.Close)
        try:
            line = system_line(Path(entry.recipe), Path(entry.output), every, datetime.now())
        except PluckError as error:
            self.stack(plain_label(str(error), role="error", wrap=True), buttons)
        else:
            self.stack(plain_label(intervals()[every], role="heading"), *self._explained(line), buttons)

    def _explained(self, line: str) -> tuple[QWidget | QLayout, ...]:
        how = (
            self.tr("Paste this line into a Command Prompt, and Task Scheduler does the checks.")
            if sys.platform == "win32"
            else self.tr("Add this line with “crontab -e”, and cron does the checks.")
        )
        effect = self.tr(
            "Those checks update the file and give no notification. Choose “Only when I ask” for the "
            "window's own, and save the watch."
        )
        box = QLineEdit(line, readOnly=True)
        box.setCursorPosition(0)
        box.setAccessibleName(how)
        row = side_by_side(
            box, push_button(self.tr("Copy"), lambda: QGuiApplication.clipboard().setText(line))
        )
        row.setStretch(0, 1)
        return plain_label(how, wrap=True), row, plain_label(effect, role="muted", wrap=True)
