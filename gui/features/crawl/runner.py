"""Starting, stopping and resuming runs. The engine is imported when it is first needed."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from pagepluck.core.errors import PluckError
from pagepluck.core.export import public_name
from pagepluck.core.i18n import format_count
from pagepluck.core.recipe import Output, Recipe, for_trial
from pagepluck.core.secrets import secret_wanted_by
from pagepluck.gui.features.crawl.current_job import CurrentJob
from pagepluck.gui.features.crawl.findings_view import FindingsDialog
from pagepluck.gui.features.crawl.results_tab import RunPanel
from pagepluck.gui.features.crawl.start_page_check import StartCheck
from pagepluck.gui.features.crawl.worker_thread import RunThread
from pagepluck.gui.features.crawl.workers_dialog import run_settings
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.crawl import PastRun, PauseMode, Run, Summary

TRIAL_PAGES = 3


class _RunOptions(NamedTuple):
    """The recipe, output and resume settings of a run. With no output it is a trial."""

    recipe: Recipe
    output: str | None
    resume: Path | None = None
    pause_mode: PauseMode = "ask"
    accept: bool = False


class Runner(QObject):
    """Starts, pauses, stops and resumes the window's one run."""

    launched = Signal()
    refreshed = Signal(str, object)
    """A run with an output has ended: the output and the `RefreshResult`. `ended` follows."""
    ended = Signal()

    def __init__(self, shell: Shell, job: CurrentJob, start_check: StartCheck) -> None:
        super().__init__(shell)
        self._unfinished_task = shell.tasks.slot()
        self._unfinished_notice = shell.notices.slot("unfinished run", until="dismissed", urgency="aside")
        self._resume_notice = shell.notices.slot("resume or afresh", until="edit", urgency="prompt")
        self.job, self.start_check = job, start_check
        self.panel = RunPanel()
        self.summary: Summary | None = None
        self._shell = shell
        self._thread: RunThread | None = None
        self._last = _RunOptions(Recipe(), None)
        shell.closing.connect(self._close)
        self.panel.findings.clicked.connect(self._list_findings)

    @property
    def busy(self) -> bool:
        return self._thread is not None

    @property
    def last_recipe(self) -> Recipe:
        return self._last.recipe

    @property
    def output(self) -> str | None:
        """Where the run that is going on saves."""
        return public_name(self._last.output) if self.busy and self._last.output else None

    def start(self, output: str) -> None:
        """Run the window's recipe as the job of this output. An unfinished run of it is offered first."""
        self._shell.when_settled(partial(self._look_for_unfinished, output))

    def trial(self) -> None:
        self._shell.when_settled(lambda: self._launch(_RunOptions(self._shell.state.recipe, None)))

    def resume(self, past: PastRun, output: str | None = None) -> None:
        self._launch(_RunOptions(past.recipe, output or past.output or None, past.path))

    def resume_last(self, pause_mode: PauseMode = "passed") -> None:
        """Resume the last run."""
        if self.summary:
            self._launch(self._last._replace(resume=self.summary.path, pause_mode=pause_mode))

    def save_to(self, output: str) -> None:
        """Resume the last run, for another output."""
        if self.summary:
            if self._last.output and self._last.recipe == self._shell.state.recipe:
                self.job.move(self._last.output, output)
            self._launch(_RunOptions(self._last.recipe, output, self.summary.path))

    def accept(self) -> None:
        """Save the last run's rows, although they look broken or seem to have another key."""
        if self.summary:
            self._launch(self._last._replace(resume=self.summary.path, accept=True))

    def save_again(self, options: Output) -> None:
        """Save the last run's rows with other output settings, which the job keeps."""
        state, order = self._shell.state, self._last
        if self.summary and order.output:
            recipe = order.recipe.but(output=options)
            if state.recipe == order.recipe:
                state.edit(self.tr("Output settings"), recipe)
                self.job.keep(order.output)
            self._launch(order._replace(recipe=recipe, resume=self.summary.path))

    def pause(self, paused: bool) -> None:
        if self._thread and paused:
            self._thread.crawl.pause()
        elif self._thread:
            self._thread.crawl.proceed()

    def stop(self) -> None:
        if self._thread:
            self._thread.crawl.stop()
            self.panel.set_stoppable(False)

    def offer_unfinished(self) -> None:
        self._unfinished_task.start(_list_unfinished_runs, self._offer)

    def _offer(self, runs: list[PastRun]) -> None:
        if not runs or self.busy:
            return
        past = runs[0]
        text = self.tr("A run of {} did not finish. {}").format(
            shorten(past.recipe.start[0], 60), self._describe_kept_rows(past)
        )
        delete = partial(self._shell.tasks.start, past.delete, lambda _: self.offer_unfinished())
        choices = {self.tr("Resume"): partial(self.resume, past), self.tr("Delete it"): delete}
        self._unfinished_notice.show(text, choices)

    def _look_for_unfinished(self, output: str) -> None:
        self.job.keep(output)
        recipe = self._shell.state.recipe
        found = partial(self._start_unless_unfinished, recipe, output)
        self._unfinished_task.start(partial(_list_unfinished_runs, recipe, output), found)

    def _start_unless_unfinished(self, recipe: Recipe, output: str, runs: list[PastRun]) -> None:
        afresh = partial(self._launch, _RunOptions(recipe, output))
        if not runs:
            afresh()
            return
        text = self.tr("The last run of this recipe did not finish. {}").format(
            self._describe_kept_rows(runs[0])
        )
        choices = {self.tr("Resume"): partial(self.resume, runs[0], output), self.tr("Start afresh"): afresh}
        self._unfinished_notice.hide()
        self._resume_notice.show(text, choices, tone="warning")

    def _describe_kept_rows(self, past: PastRun) -> str:
        return format_count(past.rows, self.tr("Its 1 row is kept."), self.tr("Its {} rows are kept."))

    def _launch(self, order: _RunOptions) -> None:
        if self.busy:
            self._shell.error_notice.show(
                self.tr("A run is going on. Let it end, or stop it."), tone="warning"
            )
            return
        self._thread = thread = RunThread(_make_run(order), self)
        self._last, self.summary = order, None
        thread.progressed.connect(self.panel.show_progress)
        thread.finished.connect(self._finish)
        self._unfinished_notice.hide()
        self._resume_notice.hide()
        self.panel.begin(order.recipe.output_columns)
        self._shell.say(self.tr("Running. Rows are kept as they arrive, so you can stop at any time."))
        thread.start()
        self.launched.emit()

    def _finish(self) -> None:
        thread, self._thread = self._thread, None
        if thread is None:
            return
        thread.deleteLater()
        self.summary, order = thread.summary, self._last
        if thread.summary:
            self.panel.show_summary(thread.summary, order.recipe.output, trial=order.output is None)
        else:
            self.panel.show_error(str(secret_wanted_by(thread.error, order.recipe.fetch) or thread.error))
        self._shell.say(self.panel.headline.text())
        QApplication.alert(self._shell.window)
        if order.output:
            self._report_refresh(thread, order.output)
        self.ended.emit()
        if thread.error and not isinstance(thread.error, PluckError):
            raise thread.error

    def _list_findings(self) -> None:
        if self.summary:
            can_fix = not set(self.last_recipe.all_columns).isdisjoint(self._shell.state.recipe.all_columns)
            FindingsDialog(self._shell, self.summary.findings, can_fix=can_fix).open()

    def _report_refresh(self, thread: RunThread, output: str) -> None:
        from pagepluck.core.watch import Refresh, RefreshResult

        if thread.summary and isinstance(thread.crawl, Refresh):
            self.panel.show_changes(result := thread.crawl.result)
        else:
            result = RefreshResult.of_error(thread.error, self._last.recipe)
        self.refreshed.emit(public_name(output), result)

    def _close(self) -> None:
        if thread := self._thread:
            self._thread = None
            thread.crawl.stop(save=False)
            thread.wait()


def _make_run(order: _RunOptions) -> Run:
    from pagepluck.core.crawl import Run
    from pagepluck.core.watch import Refresh

    settings = run_settings()
    options: dict[str, Any] = {
        "workers": settings.workers,
        "cluster": settings.cluster,
        "resume": order.resume or False,
        "live_rows": True,
        "pause_mode": order.pause_mode,
    }
    if order.output is None:
        return Run(for_trial(order.recipe, TRIAL_PAGES), None, max_pages=TRIAL_PAGES, **options)
    return Refresh(order.recipe, order.output, accept=order.accept, **options)


def _list_unfinished_runs(recipe: Recipe | None = None, output: str = "") -> list[PastRun]:
    """Return all unfinished runs, or those of one recipe and output."""
    from pagepluck.core.crawl import job_id, unfinished_runs

    return unfinished_runs(job_id(recipe, output) if recipe else "*")
