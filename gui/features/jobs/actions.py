"""The menu entries and list buttons that set up, undo and remove a job."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from pagepluck.core.errors import PluckError
from pagepluck.core.export import public_name
from pagepluck.core.inputs import save_edited
from pagepluck.core.jobs import Job
from pagepluck.core.recipe import Recipe
from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.features.jobs.job_list import JobList
from pagepluck.gui.features.jobs.refresh_queue import RefreshQueue
from pagepluck.gui.widgets.forms import confirm
from pagepluck.gui.window_frame import Shell


class JobActions(QObject):
    """Acts on the open recipe's job from the Run menu, and on any job from a list."""

    outdated = Signal(str)
    """What was said of this output's last refresh no longer holds: it was undone, or the job removed."""

    def __init__(self, shell: Shell, queue: RefreshQueue, runner: Runner) -> None:
        super().__init__(shell)
        self._shell, self._state, self._queue = shell, shell.state, queue
        self._runner, self._current = runner, runner.job
        self._tab: JobList | None = None
        self._notice = shell.notices.slot("job", until="recipe")
        self._undone = ""
        """The output of which that notice speaks."""
        queue.started.connect(self._drop_undo_notice)
        queue.refreshed.connect(lambda _, outcome: None if outcome.was_due else self._notice.hide())
        runner.launched.connect(self._notice.hide)
        shell.add_action(
            "other ways",
            self.tr("&Job settings…"),
            runner.start_check.before(self._set_up_current),
            icon="calendar-clock",
            needs=lambda recipe: recipe.all_columns and recipe.start,
        ).setToolTip(self.tr("Keep old rows, list changes, refresh on a schedule, send alerts"))
        self._undo = shell.add_action(
            "records", self.tr("&Undo last refresh"), self._undo_current, icon="undo"
        )
        shell.add_action("records", self.tr("&All jobs"), self.show_list, icon="format-list-checks")
        shell.menus["run"].aboutToShow.connect(
            lambda: self._undo.setEnabled(self._can_undo(self._current.find()))
        )
        self._state.recipe_replaced.connect(lambda: shell.tables.setCurrentIndex(0))
        runner.panel.job_settings.clicked.connect(runner.start_check.before(self._set_up_current))

    def make_list(self) -> JobList:
        listing = JobList(self._queue)
        listing.open_asked.connect(lambda job: self._shell.open_file(job.output))
        listing.edit_asked.connect(self.show_site)
        listing.settings_asked.connect(self.set_up)
        listing.menu_opening.connect(self._fill_menu)
        return listing

    def show_list(self, output: str = "") -> None:
        """Show the jobs in a tab, unless the start screen lists them."""
        if self._state.page or self._state.recipe.all_columns:
            self._tab = self._tab or self.make_list()
            self._tab.select(output)
            self._shell.show_table(self._tab, self.tr("Jobs"))

    def show_site(self, job: Job) -> None:
        was_open = self._is_open(job)
        if self._current.open(job):
            self._shell.tables.setCurrentIndex(0)
            if was_open:
                self._shell.loader.open_start()

    def set_up(self, job: Job) -> None:
        """Open a job's settings, without opening its recipe."""
        from pagepluck.gui.features.jobs.job_dialog import JobDialog

        is_open = not job.recipe or self._is_open(job)
        recipe = self._state.recipe if is_open else Recipe.load(job.recipe)
        preview = self._state.preview
        rows = (
            [row.raw for row in preview.rows[:200]]
            if is_open and preview.columns == recipe.all_columns
            else []
        )
        language = preview.rows[0].page.language if rows else None
        dialog = JobDialog(self._shell, job, recipe, rows, language, partial(self.store_recipe, job))
        dialog.stored.connect(self._queue.reload)
        dialog.refresh_asked.connect(partial(self.refresh, job.output, in_front=is_open))
        dialog.open()

    def store_recipe(self, job: Job, recipe: Recipe) -> Job:
        """Save a job's changed recipe, through the window if it is the open one."""
        if job.recipe and not self._is_open(job):
            if recipe != Recipe.load(job.recipe):
                save_edited(recipe, job.recipe)
            return job
        self._state.edit(self.tr("Job settings"), recipe)
        if (kept := self._current.keep(job.output)) is None:
            raise PluckError(self.tr("The recipe could not be saved. Use File > Save recipe as."))
        return kept

    def refresh(self, output: str, *, in_front: bool) -> None:
        """Refresh a job as Run does, with its rows in view, or else in the background."""
        if in_front:
            self._runner.start(output)
        else:
            self._queue.refresh(output)

    def _is_open(self, job: Job) -> bool:
        current = self._current.find()
        return current is not None and current.recipe == job.recipe

    def _set_up_current(self) -> None:
        if job := self._current.find():
            self.set_up(job)
        elif output := self._current.choose_output():
            self.set_up(Job("", public_name(output), name=Path(output).stem))

    def _fill_menu(self, menu: QMenu, job: Job) -> None:
        menu.addAction(self.tr("Undo last refresh"), partial(self._undo_refresh, job)).setEnabled(
            self._can_undo(job)
        )
        if "://" not in job.output:
            menu.addAction(
                self.tr("Open its folder"), partial(self._shell.open_file, Path(job.output).parent)
            )
        menu.addAction(self.tr("Remove from the list…"), partial(self._remove, job))

    def _can_undo(self, job: Job | None) -> bool:
        from pagepluck.core.jobs import can_undo

        return job is not None and not self._queue.is_busy(job.output) and can_undo(job.output)

    def _undo_current(self) -> None:
        if job := self._current.find():
            self._undo_refresh(job)

    def _undo_refresh(self, job: Job) -> None:
        from pagepluck.core.watch import undo_job

        def report(notes: list[str]) -> None:
            text = self.tr("{} is as it was before the last refresh.").format(Path(job.output).name)
            self._undone = job.output
            self._notice.show(
                " ".join((text, *notes)), {self.tr("Open it"): partial(self._shell.open_file, job.output)}
            )
            self.outdated.emit(job.output)
            self._queue.reload()

        self._shell.tasks.start(partial(undo_job, job.output), report)

    def _drop_undo_notice(self, output: str | None) -> None:
        if output == self._undone:
            self._notice.hide()

    def _remove(self, job: Job) -> None:
        from pagepluck.core.watch import withdraw_job

        question = self.tr("Remove this job, with its schedule and its alerts? Its workbook stays.")
        if confirm(self._shell.window, question):
            self._queue.stop(job.output)
            self._drop_undo_notice(job.output)
            self.outdated.emit(job.output)
            removal = self._shell.tasks.slot()
            removal.start(partial(withdraw_job, job))
            self._shell.tasks.after([removal], self._queue.reload)
