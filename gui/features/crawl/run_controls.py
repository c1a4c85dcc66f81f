"""The buttons, menu entries and Results tab through which the user works a run."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QPushButton

from pagepluck.gui.features.crawl.runner import TRIAL_PAGES, Runner
from pagepluck.gui.widgets.forms import confirm
from pagepluck.gui.widgets.theme import icon
from pagepluck.gui.window_frame import Shell


class RunControls(QObject):
    """Adds the Run buttons, menu entries and Results tab, and enables those that apply."""

    def __init__(self, shell: Shell, runner: Runner) -> None:
        super().__init__(shell)
        self._shell, self._state, self._runner = shell, shell.state, runner
        checked = runner.start_check.before
        self._start_run, self._start_trial = checked(self._run), checked(runner.trial)
        self._starters = (
            shell.add_action("now", self.tr("&Run"), self._start_run, icon="play", shortcut="Ctrl+Return"),
            shell.add_action("now", self.tr("&Trial run"), self._start_trial, shortcut="Ctrl+Shift+Return"),
            shell.add_action("other ways", self.tr("Run to &another file…"), checked(self._run_elsewhere)),
            *self._add_buttons(),
            runner.panel.run_all,
        )
        self._stop = shell.add_action("now", self.tr("&Stop"), runner.stop, icon="stop", shortcut="Ctrl+.")
        self._connect()
        self._enable()

    def _add_buttons(self) -> tuple[QPushButton, QPushButton]:
        trial = QPushButton(self.tr("Trial run"))
        trial.setToolTip(self.tr("Read the first {} pages and save nothing").format(TRIAL_PAGES))
        trial.clicked.connect(self._start_trial)
        run = QPushButton(icon("play-white"), self.tr("Run"))
        run.setProperty("role", "primary")
        run.setToolTip(self.tr("Collect every page and save the rows"))
        run.clicked.connect(self._start_run)
        for button in (trial, run):
            self._shell.toolbar.addWidget(button)
        return trial, run

    def _connect(self) -> None:
        runner, panel = self._runner, self._runner.panel
        panel.run_all.clicked.connect(self._start_run)
        panel.pause.toggled.connect(runner.pause)
        panel.stop.clicked.connect(runner.stop)
        panel.resume.clicked.connect(lambda: runner.resume_last())
        panel.save_as.clicked.connect(self._save_elsewhere)
        panel.open.clicked.connect(self._open_output)
        # Before the buttons are disabled, which would pass the keyboard to the page and so scroll it.
        runner.launched.connect(self._reveal)
        for signal in (runner.launched, runner.ended, self._state.recipe_changed):
            signal.connect(self._enable)
        self._state.recipe_changed.connect(self._return_to_preview)
        self._shell.close_guards.append(self._may_close)

    def _enable(self) -> None:
        recipe, busy = self._state.recipe, self._runner.busy
        for control in self._starters:
            control.setEnabled(bool(recipe.all_columns and recipe.start) and not busy)
        self._stop.setEnabled(busy)

    def _run(self) -> None:
        if job := self._runner.job.find():
            self._runner.start(job.output)
        else:
            self._run_elsewhere()

    def _run_elsewhere(self) -> None:
        if output := self._runner.job.choose_output():
            self._runner.start(output)

    def _save_elsewhere(self) -> None:
        if output := self._runner.job.choose_output():
            self._runner.save_to(output)

    def _saved_file(self) -> Path | None:
        summary = self._runner.summary
        return summary.saved.paths[0] if summary and summary.saved and summary.saved.paths else None

    def _open_output(self) -> None:
        if saved := self._saved_file():
            self._shell.open_file(saved)

    def _reveal(self) -> None:
        self._shell.notices.expire("run")
        self._shell.show_table(self._runner.panel, self.tr("Results"))
        self._runner.panel.results.view.setFocus()

    def _return_to_preview(self) -> None:
        """Return to the preview after an edit, and drop the results when another recipe opens."""
        tables, panel = self._shell.tables, self._runner.panel
        if self._runner.busy:
            return
        if tables.currentWidget() is panel:
            tables.setCurrentIndex(0)
        if self._state.page is None and (index := tables.indexOf(panel)) > 0:
            tables.removeTab(index)

    def _may_close(self) -> bool:
        if not self._runner.busy:
            return True
        question = self.tr("A run is going on. Stop it and close? You can resume it at the next start.")
        return confirm(self._shell.window, question)
