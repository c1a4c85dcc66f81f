"""The pages that failed, each with its reason."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from pagepluck.core.i18n import format_count, tr
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons
from pagepluck.gui.widgets.text import plain_label

if TYPE_CHECKING:
    from pagepluck.core.export import FailedPage

_SHOWN = 500


class FailuresDialog(Dialog):
    """Lists a run's failed pages with their reasons."""

    def __init__(self, failures: Sequence[FailedPage], parent: QWidget) -> None:
        super().__init__(parent, tr("Failed pages"))
        self.resize(760, 420)
        heading = format_count(len(failures), self.tr("1 page failed."), self.tr("{} pages failed."))
        if len(failures) > _SHOWN:
            heading += " " + self.tr("These are the first {}; a workbook lists them all.").format(_SHOWN)
        self.text = QPlainTextEdit(readOnly=True)
        self.text.setPlainText("\n\n".join(f"{address}\n{reason}" for address, reason in failures[:_SHOWN]))
        self.stack(plain_label(heading, role="heading"), self.text, dialog_buttons(self, Button.Close))
