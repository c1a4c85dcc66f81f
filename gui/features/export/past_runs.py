"""Looking at a past run's rows again, and saving them again without fetching anything."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from pagepluck.core.export import SaveResult, Table
from pagepluck.core.i18n import format_rows
from pagepluck.core.recipe import Output
from pagepluck.gui.background_tasks import TaskSlot
from pagepluck.gui.features.crawl import Runner
from pagepluck.gui.features.export.past_runs_dialog import PastRunsDialog
from pagepluck.gui.panels.results.table import ResultsTable
from pagepluck.gui.widgets.forms import confirm
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.crawl import PastRun


class PastRunActions(QObject):
    """Shows a past run's rows, and saves them again."""

    _progressed = Signal(int, int)

    def __init__(self, shell: Shell, runner: Runner) -> None:
        super().__init__(shell)
        self._shell, self._runner = shell, runner
        self._open_task = shell.tasks.slot()
        self._notice = shell.notices.slot("saved", until="recipe")
        self._results: ResultsTable | None = None
        self._save_tasks: defaultdict[str, TaskSlot] = defaultdict(shell.tasks.slot)
        self._progressed.connect(self._show_progress)
        shell.close_guards.append(self._may_close)

    def choose(self) -> None:
        dialog = PastRunsDialog(self._shell)
        dialog.opened.connect(lambda past: self._open_task.start(past.table, self._show))
        dialog.saved.connect(self._save)
        dialog.resumed.connect(self._runner.resume)
        dialog.open()

    def _show(self, table: Table) -> None:
        if self._results is None:
            self._results = ResultsTable()
        self._results.start(table.columns, table.language)
        self._results.show_table(table)
        self._shell.show_table(self._results, self.tr("Past run"))

    def _save(self, past: PastRun, output: str, options: Output) -> None:
        task = self._save_tasks[output]
        if task.busy:
            return

        def work() -> SaveResult:
            from pagepluck.core.jobs import save_job_rows

            recipe = past.recipe.but(output=options)
            return save_job_rows(
                past.table(), recipe, output, lambda rows: self._progressed.emit(rows, past.rows)
            )[0]

        task.start(work, self._report_saved)

    def _show_progress(self, rows: int, total: int) -> None:
        self._shell.say(self.tr("Saving: {:,} of {:,} rows").format(rows, total))

    def _report_saved(self, saved: SaveResult) -> None:
        rows = format_rows(saved.rows)
        text = (
            self.tr("Saved {} to {}.").format(rows, saved.target)
            if saved.rows
            else self.tr("No rows to save.")
        )
        choices = {self.tr("Open it"): partial(self._shell.open_file, path) for path in saved.paths[:1]}
        self._shell.say("")
        self._notice.show(" ".join((text, *saved.notes)), choices)

    def _may_close(self) -> bool:
        if not any(task.busy for task in self._save_tasks.values()):
            return True
        question = self.tr("A past run is still being saved. Close without it?")
        return confirm(self._shell.window, question)
