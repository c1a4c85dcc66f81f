"""The date at which paging stops."""

from datetime import date

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QDateEdit, QRadioButton, QSpinBox

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column
from pagepluck.gui.widgets.forms import FormDialog, side_by_side
from pagepluck.gui.window_frame import Shell


class SinceDialog(FormDialog):
    """Sets the date at which paging stops."""

    def __init__(self, shell: Shell, column: Column) -> None:
        super().__init__(shell.window, tr("Stop at a date"), 480)
        self._state, self._column, since = shell.state, column, column.since
        self.from_day = QRadioButton(self.tr("Rows dated on or after"))
        self.recent = QRadioButton(self.tr("Rows of the last"))
        self.every = QRadioButton(self.tr("All rows"))
        (self.recent if isinstance(since, int) else self.from_day).setChecked(True)
        self.day = QDateEdit(QDate(since) if isinstance(since, date) else QDate.currentDate().addMonths(-1))
        self.day.setCalendarPopup(True)
        self.day.setDisplayFormat("yyyy-MM-dd")
        self.days = QSpinBox(maximum=36_500, suffix=self.tr(" days"))
        self.days.setValue(since if isinstance(since, int) else 30)
        self.day.dateChanged.connect(lambda: self.from_day.setChecked(True))
        self.days.valueChanged.connect(lambda: self.recent.setChecked(True))
        about = self.tr(
            "Older rows are left out, judged by “{}”, and paging ends where only older ones come. "
            "Notices pinned to the top do not end it."
        )
        self.lay_out(
            about.format(column.name),
            side_by_side(self.from_day, self.day),
            side_by_side(self.recent, self.days),
            side_by_side(self.every),
        )
        self.day.setFocus()

    def accept(self) -> None:
        since = self.days.value() if self.recent.isChecked() else self.day.date().toPython()
        limited = self._column.but(since=None if self.every.isChecked() else since)
        self._state.edit_column(self.windowTitle(), limited.name, limited)
        super().accept()
