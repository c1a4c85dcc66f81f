"""A small dialog of labelled fields, with a line of advice and OK and Cancel."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from pagepluck.gui.words import plain_label


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def lay_out(self, fields: dict[str, QWidget], advice: str) -> None:
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self, verticalSpacing=10)
        for label, field in fields.items():
            form.addRow(label, field)
        form.addRow(plain_label(advice, role="muted", wrap=True))
        form.addRow(buttons)
