"""The fields that say when a job refreshes by itself."""

from datetime import date, datetime, time

from msgspec.structs import replace
from PySide6.QtCore import QLocale, QTime
from PySide6.QtWidgets import QTimeEdit, QVBoxLayout, QWidget

from pagepluck.core.jobs import Job
from pagepluck.core.watch import first_refresh
from pagepluck.gui.widgets.forms import check_box, combo_box, side_by_side


class ScheduleFields(QWidget):
    """Edits a job's interval, its day and time, and whether it also refreshes with the window closed."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        intervals = {
            None: self.tr("Only when I ask"),
            "15m": self.tr("Every 15 minutes"),
            "1h": self.tr("Every hour"),
            "6h": self.tr("Every 6 hours"),
            "1d": self.tr("Every day"),
            "1w": self.tr("Every week"),
        }
        intervals.setdefault(job.every, job.every or "")
        known = job.every and (job.starts or job.checked)
        start = datetime.fromtimestamp(known) if known else datetime.combine(date.today(), time(9))
        self.every = combo_box(intervals, job.every)
        self.day = combo_box({day: QLocale().dayName(day + 1) for day in range(7)}, start.weekday())
        self.time = QTimeEdit(QTime(start.hour, start.minute))
        self.time.setDisplayFormat("HH:mm")
        self.closed = check_box(self.tr("Also while PagePluck is &closed"), job.while_closed)
        for field, name in (
            (self.every, self.tr("How often")),
            (self.day, self.tr("Day")),
            (self.time, self.tr("Time")),
        ):
            field.setAccessibleName(name)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(side_by_side(self.every, self.day, self.time, self.closed))
        self._as_shown = self._values()
        self.every.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def applied_to(self, job: Job) -> Job:
        every = self.every.currentData()
        job = replace(job, while_closed=bool(every) and self.closed.isChecked())
        if self._values() == self._as_shown and job.every == every:
            return job
        at = time(self.time.time().hour(), self.time.time().minute())
        return replace(
            job, every=every, starts=first_refresh(every, self.day.currentData(), at) if every else 0
        )

    def _values(self) -> tuple[object, ...]:
        return self.every.currentData(), self.day.currentData(), self.time.time()

    def _show_fields(self) -> None:
        every = self.every.currentData()
        self.day.setVisible(every == "1w")
        self.time.setVisible(every in ("1d", "1w"))
        self.closed.setVisible(every is not None)
