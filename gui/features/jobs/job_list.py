"""The table of the user's jobs, with the buttons that act on one."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QHeaderView,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from pagepluck.core.i18n import tr
from pagepluck.core.jobs import Job
from pagepluck.core.watch import next_refresh
from pagepluck.gui.features.jobs.refresh_queue import RefreshQueue
from pagepluck.gui.widgets.forms import push_button
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.text import plain_label, plain_tip, shorten
from pagepluck.gui.widgets.theme import icon

_ICONS = {"waiting": "history", "refreshing": "refresh", "complete": "check", "undone": "undo"}
_OUTPUT = Qt.ItemDataRole.UserRole


class JobList(QWidget):
    """Lists the jobs, and under them what the chosen one's last refresh said."""

    open_asked = Signal(object)
    edit_asked = Signal(object)
    settings_asked = Signal(object)
    menu_opening = Signal(QMenu, object)

    def __init__(self, queue: RefreshQueue) -> None:
        super().__init__()
        self._queue = queue
        self._order: list[str] = []
        """The jobs' outputs, as they are listed."""
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setAlternatingRowColors(True)
        self.list.setAccessibleName(self.tr("Jobs"))
        titles = self.tr("Job"), self.tr("Last run"), self.tr("Rows"), self.tr("Verdict")
        self.list.setHeaderLabels([*titles, self.tr("What changed"), self.tr("Next run")])
        self.report = QPlainTextEdit(readOnly=True)
        self.report.setAccessibleName(self.tr("The last refresh"))
        self.report.setPlaceholderText(self.tr("A job is listed here once you have pressed Run."))
        self.refresh = push_button(self.tr("Refresh"), partial(self._act, queue.refresh))
        self.stop = push_button(self.tr("Stop refreshing"), partial(self._act, queue.stop))
        self.open = push_button(self.tr("Open workbook"), lambda: self.open_asked.emit(self.job))
        self.edit = push_button(self.tr("Change the columns"), lambda: self.edit_asked.emit(self.job))
        self.settings = push_button(self.tr("Settings…"), lambda: self.settings_asked.emit(self.job))
        self.more = push_button(self.tr("More…"), self._open_menu)
        self._progress = plain_label(role="muted")
        self._lay_out()
        queue.changed.connect(self._fill)
        queue.progressed.connect(self._show_progress)
        self.list.currentItemChanged.connect(self._show_job)
        self.list.itemActivated.connect(lambda: self.open.click())
        self._fill()

    @property
    def job(self) -> Job | None:
        item = self.list.currentItem()
        return self._queue.jobs.get(item.data(0, _OUTPUT)) if item else None

    def select(self, output: str) -> None:
        index = self._order.index(output) if output in self._order else 0
        if item := self.list.topLevelItem(index):
            self.list.setCurrentItem(item)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._order:
            self._fill()

    def _lay_out(self) -> None:
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.setMinimumSectionSize(90)
        self.refresh.setProperty("role", "primary")
        self.report.setMaximumHeight(self.fontMetrics().lineSpacing() * 8 + 10)
        self.report.setProperty("role", "note")
        top = in_a_row(QWidget(), *self._buttons(), self.stop, self._progress, stretch=self._progress)
        in_a_column(self, top, self.list, self.report, stretch=self.list)

    def _buttons(self) -> tuple[QPushButton, ...]:
        return self.refresh, self.open, self.edit, self.settings, self.more

    def _fill(self) -> None:
        item, scrolled = self.list.currentItem(), self.list.verticalScrollBar().value()
        # Out of sight, the selection goes back to the top: the job that ran last.
        chosen = item.data(0, _OUTPUT) if item and self.isVisible() else ""
        # In sight, the lines keep their places, so that none moves away from under the pointer.
        jobs, places = (
            self._queue.jobs,
            {output: n for n, output in enumerate(self._order) if self.isVisible()},
        )
        self._order = sorted(jobs, key=lambda output: places.get(output, -1))
        self.list.blockSignals(True)
        self.list.clear()
        self.list.addTopLevelItems([self._make_item(jobs[output]) for output in self._order])
        self.select(chosen)
        self.list.blockSignals(False)
        self.list.verticalScrollBar().setValue(scrolled)
        if self._queue.current is None:
            self._progress.clear()
        self._show_job()

    def _make_item(self, job: Job) -> QTreeWidgetItem:
        is_busy = self._queue.is_busy(job.output)
        coming = self.tr("Now") if is_busy else _format_time(next_refresh(job)) or self.tr("When you ask")
        rows = f"{job.rows:,}" if job.rows else ""
        name = shorten(job.title)
        verdict, sign = self._describe_verdict(job)
        item = QTreeWidgetItem(
            [name, _format_time(job.checked), rows, verdict, "" if is_busy else job.changes, coming]
        )
        item.setData(0, _OUTPUT, job.output)
        item.setToolTip(0, plain_tip(job.output))
        item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 12))
        if verdict:
            item.setIcon(3, icon(sign, self.palette().text().color().name()))
        return item

    def _describe_verdict(self, job: Job) -> tuple[str, str]:
        """Return a job's verdict, or what it is doing instead, with the name of its icon."""
        busy = "refreshing" if self._queue.is_busy(job.output) else job.verdict
        state = "waiting" if job.output in self._queue.waiting else busy
        words = {
            "waiting": self.tr("Waiting…"),
            "refreshing": self.tr("Refreshing…"),
            "complete": self.tr("Complete"),
            "incomplete": self.tr("Incomplete"),
            "broken": self.tr("The site has changed"),
            "undone": self.tr("Undone"),
            "not saved": self.tr("Not saved"),
        }
        return words.get(state, ""), _ICONS.get(state, "alert-outline")

    def _show_job(self) -> None:
        job = self.job
        report = (job.news or self.tr("It has not been run yet.")) if job else ""
        if job and job.news and self._queue.is_busy(job.output):
            report = self.tr("The refresh before this one: {}").format(report)
        if report != self.report.toPlainText():
            self.report.setPlainText(report)
        for button in self._buttons():
            button.setEnabled(job is not None)
        self.stop.setVisible(job is not None and job.output in (self._queue.current, *self._queue.waiting))
        if job:
            is_workbook = job.output.lower().endswith(".xlsx")
            self.open.setText(self.tr("Open workbook") if is_workbook else self.tr("Open the file"))
            self.open.setEnabled("://" not in job.output)
            self.refresh.setEnabled(not self._queue.is_busy(job.output))

    def _act(self, act: Callable[[str], None]) -> None:
        if job := self.job:
            act(job.output)

    def _show_progress(self, progress: object) -> None:
        self._progress.setText(str(progress))

    def _open_menu(self) -> None:
        menu = QMenu(self)
        menu.aboutToHide.connect(menu.deleteLater)
        self.menu_opening.emit(menu, self.job)
        menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))


def _format_time(time: float | None) -> str:
    if not time:
        return ""
    moment = datetime.fromtimestamp(time)
    near = {-1: tr("Yesterday {:%H:%M}"), 0: tr("Today {:%H:%M}"), 1: tr("Tomorrow {:%H:%M}")}
    return near.get((moment.date() - date.today()).days, tr("{:%d %b %H:%M}")).format(moment)
