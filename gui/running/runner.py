"""Starting, stopping and resuming runs. The engine is imported when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QMessageBox, QPushButton

from pagepluck.core.errors import EditedOutput, PluckError
from pagepluck.core.recipe.edits import for_trial
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.gui.running.panel import RunPanel
from pagepluck.gui.running.settings_dialog import run_settings
from pagepluck.gui.running.thread import RunThread
from pagepluck.gui.saving.destination import choose_output
from pagepluck.gui.saving.growing import ask_about_edits
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.theme import icon
from pagepluck.gui.widgets.words import counted, shortened

if TYPE_CHECKING:
    from pagepluck.core.crawl.engine.barring import AtBarrier
    from pagepluck.core.crawl.run import Run
    from pagepluck.core.crawl.stored.history import PastRun
    from pagepluck.core.crawl.summary import Summary

TRIAL_PAGES = 3
_OFFER = "unfinished run"


class Runner(QObject):
    ended = Signal()
    launched = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.panel = RunPanel()
        self.summary: Summary | None = None
        self.run_button = QPushButton(icon("play", "white"), self.tr("Run"))
        self.trial_button = QPushButton(self.tr("Trial run"))
        self._shell = shell
        self._thread: RunThread | None = None
        self._last: Run | None = None
        self._again: Callable[[], None] = lambda: None
        self._run = shell.add_action(
            "now", self.tr("&Run…"), self.ask_and_start, icon="play", shortcut="Ctrl+Return"
        )
        self._trial = shell.add_action("now", self.tr("&Trial run"), self.trial, shortcut="Ctrl+Shift+Return")
        self._stop = shell.add_action("now", self.tr("&Stop"), self.stop, icon="stop", shortcut="Ctrl+.")
        self._add_buttons()
        self._connect()
        self._enable()

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def ask_and_start(self) -> None:
        if output := self._choose_output():
            self.start(output)

    def start(self, output: str) -> None:
        """Run the window's recipe. If an unfinished run would do the same, the user chooses first."""
        self._shell.when_settled(partial(self._look_for_unfinished, output))

    def _look_for_unfinished(self, output: str) -> None:
        recipe = self._shell.state.recipe
        found = partial(self._start_unless_unfinished, recipe, output)
        self._shell.jobs.start(_OFFER, partial(_unfinished, recipe, output), found)

    def trial(self) -> None:
        self._shell.when_settled(lambda: self._launch(self._shell.state.recipe, None))

    def resume(self, past: PastRun, output: str | None = None) -> None:
        self._launch(past.recipe, output or past.output or None, past.path)

    def stop(self) -> None:
        if self._thread:
            self._thread.job.stop()
            self.panel.set_stoppable(False)

    def offer_unfinished(self) -> None:
        self._shell.jobs.start(_OFFER, _unfinished, self._offer)

    def _offer(self, runs: list[PastRun]) -> None:
        if not runs or self.busy:
            return
        past = runs[0]
        text = self.tr("A run of {} did not finish. {}").format(
            shortened(past.recipe.start[0], 60), self._kept(past)
        )
        delete = partial(self._shell.jobs.start, "delete run", past.delete, lambda _: self.offer_unfinished())
        choices = {self.tr("Resume"): partial(self.resume, past), self.tr("Delete it"): delete}
        self._shell.notify(_OFFER, text, choices, lasting=True)

    def _start_unless_unfinished(self, recipe: Recipe, output: str, runs: list[PastRun]) -> None:
        afresh = partial(self._launch, recipe, output)
        if not runs:
            afresh()
            return
        text = self.tr("The last run of this recipe did not finish. {}").format(self._kept(runs[0]))
        choices = {self.tr("Resume"): partial(self.resume, runs[0], output), self.tr("Start afresh"): afresh}
        self._shell.notify(_OFFER, text, choices, tone="warning", lasting=True)

    def _kept(self, past: PastRun) -> str:
        return counted(past.rows, self.tr("Its 1 row is kept."), self.tr("Its {} rows are kept."))

    def _launch(
        self, recipe: Recipe, output: str | None, resume: Path | None = None, at_barrier: AtBarrier = "ask"
    ) -> None:
        from pagepluck.core.crawl.run import Run

        if self.busy:
            self._shell.notify("error", self.tr("A run is going on. Let it end, or stop it."), tone="warning")
            return
        self._again = partial(self._launch, recipe, output, resume, at_barrier)
        limit = TRIAL_PAGES if output is None else None
        self._last = Run(
            for_trial(recipe, limit) if limit else recipe,
            output,
            max_pages=limit,
            resume=resume or False,
            live_rows=True,
            at_barrier=at_barrier,
            **run_settings()._asdict(),
        )
        self._thread = thread = RunThread(self._last, self)
        thread.progressed.connect(self.panel.show_progress)
        thread.finished.connect(self._finish)
        self.summary = None
        self._shell.dismiss(_OFFER)
        self.panel.begin(recipe.all_columns)
        self._reveal()
        self._shell.say(self.tr("Running. Rows are kept as they arrive, so you can stop at any time."))
        self._enable()
        thread.start()
        self.launched.emit()

    def _finish(self) -> None:
        thread, self._thread = self._thread, None
        if thread is None:
            return
        thread.deleteLater()
        self.summary = thread.summary
        self._enable()
        if thread.summary:
            self.panel.show_summary(thread.summary, trial=thread.job.output is None)
            self.panel.results.show_table(thread.summary.table)
        else:
            self.panel.show_error(str(thread.error))
        if isinstance(thread.error, EditedOutput) and (output := thread.job.output):
            ask_about_edits(self._shell, thread.error, Path(output), self._again)
        self._shell.say(self.panel.headline.text())
        QApplication.alert(self._shell.window)
        self.ended.emit()
        if thread.error and not isinstance(thread.error, PluckError):
            raise thread.error

    @property
    def last_recipe(self) -> Recipe:
        return self._last.recipe if self._last else self._shell.state.recipe

    def go_on(self, at_barrier: AtBarrier = "passed") -> None:
        """Resume the last run."""
        if self._last and self.summary:
            output = self._last.output
            self._launch(self._last.recipe, str(output) if output else None, self.summary.path, at_barrier)

    def _save_elsewhere(self) -> None:
        if self.summary and (output := self._choose_output()):
            self._launch(self.last_recipe, output, self.summary.path)

    def _choose_output(self) -> str | None:
        adding = self._shell.state.recipe.output.add_new
        return choose_output(self._shell.window, self._suggested_name(), adding=adding)

    def _suggested_name(self) -> str:
        state = self._shell.state
        if (
            self._last
            and self._last.recipe.start == state.recipe.start
            and self.summary
            and self.summary.saved
        ):
            return str(next(iter(self.summary.saved.paths), "results.xlsx"))
        site = QUrl.fromUserInput(state.recipe.start[0]).host().removeprefix("www.").partition(".")[0]
        return f"{state.path.stem if state.path else site if site[:1].isalpha() else 'results'}.xlsx"

    def _open_output(self) -> None:
        if self.summary and self.summary.saved:
            path = self.summary.saved.paths[0]
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
                text = self.tr("No program on this computer opens {}. The file is saved there.").format(path)
                self._shell.notify("error", text, tone="warning")

    def _may_close(self) -> bool:
        if not self.busy:
            return True
        question = self.tr("A run is going on. Stop it and close? You can resume it at the next start.")
        yes, no = QMessageBox.StandardButton.Yes, QMessageBox.StandardButton.No
        box = QMessageBox(QMessageBox.Icon.Question, "PagePluck", question, yes | no, self._shell.window)
        answer = box.exec()
        box.deleteLater()
        return answer == yes

    def _close(self) -> None:
        if thread := self._thread:
            self._thread = None
            thread.job.stop(save=False)
            thread.wait()

    def _reveal(self) -> None:
        tables = self._shell.tables
        if tables.indexOf(self.panel) < 0:
            tables.addTab(self.panel, self.tr("Results"))
        tables.setCurrentWidget(self.panel)

    def _make_way(self) -> None:
        """After a run, the next edit is to be seen in the preview. Another recipe starts with no results."""
        tables = self._shell.tables
        if self.busy:
            return
        if tables.currentWidget() is self.panel:
            tables.setCurrentIndex(0)
        if self._shell.state.page is None and (place := tables.indexOf(self.panel)) > 0:
            tables.removeTab(place)

    def _enable(self) -> None:
        recipe = self._shell.state.recipe
        ready = bool(recipe.all_columns and recipe.start) and not self.busy
        for control in (self._run, self._trial, self.run_button, self.trial_button):
            control.setEnabled(ready)
        self.panel.run_all.setEnabled(ready)
        self._stop.setEnabled(self.busy)

    def _add_buttons(self) -> None:
        self.run_button.setProperty("role", "primary")
        self.run_button.setToolTip(self.tr("Collect every page and save the rows"))
        self.trial_button.setToolTip(self.tr("Read the first {} pages and save nothing").format(TRIAL_PAGES))
        for button in (self.trial_button, self.run_button):
            self._shell.toolbar.addWidget(button)

    def _connect(self) -> None:
        shell, panel = self._shell, self.panel
        for button, act in (
            (self.run_button, self.ask_and_start),
            (self.trial_button, self.trial),
            (panel.run_all, self.ask_and_start),
            (panel.stop, self.stop),
            (panel.open, self._open_output),
            (panel.resume, self.go_on),
            (panel.save_as, self._save_elsewhere),
        ):
            button.clicked.connect(lambda _=False, act=act: act())
        panel.pause.toggled.connect(self._pause)
        shell.state.recipe_changed.connect(self._enable)
        shell.state.recipe_changed.connect(self._make_way)
        shell.close_guards.append(self._may_close)
        shell.closing.connect(self._close)

    def _pause(self, paused: bool) -> None:
        if self._thread:
            (self._thread.job.pause if paused else self._thread.job.proceed)()


def _unfinished(recipe: Recipe | None = None, output: str = "") -> list[PastRun]:
    """All unfinished runs, or those of one recipe and output."""
    from pagepluck.core.crawl.stored import history

    return history.unfinished_runs(history.job_of(recipe, output) if recipe else "*")
