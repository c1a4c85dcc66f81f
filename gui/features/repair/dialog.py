"""A proposed repair: what each part gave before, beside what it gives now."""

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialogButtonBox, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from pagepluck.core.i18n import tr
from pagepluck.core.watch import RepairedPart, RepairProposal
from pagepluck.gui.widgets import theme
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons
from pagepluck.gui.widgets.text import plain_label, plain_tip, shorten


class RepairDialog(Dialog):
    """Shows a proposed repair for the user to accept."""

    def __init__(self, parent: QWidget, proposal: RepairProposal) -> None:
        super().__init__(parent, tr("Repair the recipe"))
        self.summary = plain_label(self._summary(proposal), wrap=True)
        self.table = self._table(proposal.parts)
        self.stack(self.summary, self.table, self._buttons(proposal.has_repairs))
        self.resize(920, min(self.table.verticalHeader().length() + 160, 620))

    def _summary(self, proposal: RepairProposal) -> str:
        has_unchecked = any(part.status == "unchecked" for part in proposal.parts)
        lost = ", ".join(part.name for part in proposal.parts if part.status == "lost")
        has_repairs = proposal.has_repairs
        sentences = {
            self.tr("Check that each line shows the same kind of value before and now."): has_repairs,
            self.tr("There is nothing to repair on this page."): not has_repairs and not lost,
            self.tr("Not found: {}. That stays empty until you click it in the page.").format(lost): lost,
            self.tr("What is not checked had no pages to compare, and stays as it is."): has_unchecked,
        }
        return " ".join(sentence for sentence, applies in sentences.items() if applies)

    def _table(self, parts: tuple[RepairedPart, ...]) -> QTableWidget:
        table = QTableWidget(len(parts), 4)
        table.setHorizontalHeaderLabels(["", self.tr("Before"), self.tr("Now"), self.tr("Result")])
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.setWordWrap(False)
        table.verticalHeader().hide()
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for side in (1, 2):
            table.horizontalHeader().setSectionResizeMode(side, QHeaderView.ResizeMode.Stretch)
        for row, part in enumerate(parts):
            for column, lines in enumerate(([part.name], part.before, part.now, [part.verdict])):
                item = QTableWidgetItem("\n".join(shorten(line, 120 if column else 30) for line in lines))
                item.setToolTip(plain_tip("\n".join(lines)))
                if part.status == "lost":
                    item.setForeground(QColor(theme.colours().error))
                table.setItem(row, column, item)
        table.resizeRowsToContents()
        return table

    def _buttons(self, has_repairs: bool) -> QDialogButtonBox:
        buttons = dialog_buttons(self, Button.Cancel if has_repairs else Button.Close)
        if has_repairs:
            use = buttons.addButton(self.tr("Use the repair"), QDialogButtonBox.ButtonRole.AcceptRole)
            use.setProperty("role", "primary")
            use.setDefault(True)
        return buttons
