"""Refreshing jobs in the background, one at a time, when they are due or asked for."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from pagepluck.core.errors import PluckError
from pagepluck.core.jobs import Job, list_jobs
from pagepluck.core.watch import is_due
from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.watch import JobOutcome, JobRefresh

_POLL_MS = 30_000
"""The list is read again this often: the clock may have jumped, or another process refreshed a job."""


class RefreshQueue(QObject):
    """Holds the list of jobs, and refreshes those that are due or asked for."""

    changed = Signal()
    started = Signal(str)
    progressed = Signal(object)
    refreshed = Signal(str, object)
    """The job's output, and the `JobOutcome`."""

    def __init__(self, shell: Shell, runner: Runner) -> None:
        super().__init__(shell)
        self.jobs: dict[str, Job] = {}
        """By output, the last refreshed first."""
        self.waiting: dict[str, JobRefresh] = {}
        self.current: str | None = None
        self._shell, self._runner = shell, runner
        self._refresh: JobRefresh | None = None
        self._stuck: set[str] = set()
        """Jobs that cannot even record a refresh, and so would be due for ever."""
        self._read_task, self._refresh_task = shell.tasks.slot(), shell.tasks.slot()
        self._poll = QTimer(self, interval=_POLL_MS)
        for signal in (self._poll.timeout, runner.launched, runner.ended, runner.job.listed):
            signal.connect(self.reload)
        shell.closing.connect(self._close)
        self._poll.start()
        self.reload()

    @property
    def needs_window(self) -> bool:
        """Whether some job's schedule holds only while the window is open."""
        return any(job.every and not job.while_closed for job in self.jobs.values())

    def reload(self) -> None:
        self._read_task.start(list_jobs, self._set_jobs, self._stop_polling)

    def is_busy(self, output: str) -> bool:
        """Whether the job is being refreshed, here or by Run, or waits for its turn."""
        return output in (self.current, self._runner.output, *self.waiting)

    def refresh(self, output: str, *, accept: bool = False, if_due: bool = False) -> None:
        from pagepluck.core.watch import JobRefresh

        if not self.is_busy(output):
            self.waiting[output] = JobRefresh(output, accept=accept, if_due=if_due)
            self._start_next()

    def stop(self, output: str) -> None:
        if self.waiting.pop(output, None):
            self.changed.emit()
        elif self._refresh and output == self.current:
            self._refresh.stop()

    def _set_jobs(self, jobs: list[Job]) -> None:
        self.jobs = {job.output: job for job in sorted(jobs, key=lambda job: -job.checked)}
        self.changed.emit()
        for job in jobs:
            if is_due(job) and job.output not in self._stuck:
                self.refresh(job.output, if_due=True)

    def _stop_polling(self, error: PluckError) -> None:
        self._poll.stop()
        self._shell.report(error)

    def _start_next(self) -> None:
        if not self._refresh_task.busy and self.waiting:
            self.current = output = next(iter(self.waiting))
            self._refresh = self.waiting.pop(output)
            work = partial(self._refresh.execute, self.progressed.emit)
            self._refresh_task.start(work, partial(self._finish, output), partial(self._fail, output))
            self._shell.tasks.after([self._refresh_task], self._start_next_or_rest)
            self.started.emit(output)
        self.changed.emit()

    def _start_next_or_rest(self) -> None:
        if not self._refresh_task.busy:
            self.current = self._refresh = None
            self._start_next()

    def _finish(self, output: str, outcome: JobOutcome | None) -> None:
        self.current = None
        if outcome:
            self.reload()
            self.refreshed.emit(output, outcome)

    def _fail(self, output: str, error: PluckError) -> None:
        self._stuck.add(output)
        self._shell.report(error)

    def _close(self) -> None:
        self._poll.stop()
        self.waiting.clear()
        if self._refresh:
            self._refresh.stop()
