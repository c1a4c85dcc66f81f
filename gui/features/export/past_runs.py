"""Looking at a past run's rows again, and saving them again without fetching anything."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from pagepluck.core.export import SaveResult, Table, save
from pagepluck.core.i18n import format_rows
from pagepluck.core.recipe import Output
from pagepluck.gui.features.export.past_runs_dialog import PastRunsDialog
from pagepluck.gui.panels.results.table import ResultsTable
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.forms import confirm


class PastRunActions(QObject):
    _progressed = Signal(int, int)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._results: ResultsTable | None = None
        self._saving: set[str] = set()
        self._progressed.connect(self._show_progress)
        shell.close_guards.append(self._may_close)

    def choose(self) -> None:
        dialog = PastRunsDialog(self._shell)
        dialog.opened.connect(lambda past: self._shell.jobs.start("open run", past.table, self._show))
        dialog.saved.connect(lambda past, output, options: self.save(past.table, past.rows, output, options))
        dialog.open()

    def _show(self, table: Table) -> None:
        if self._results is None:
            self._results = ResultsTable()
            self._shell.tables.addTab(self._results, self.tr("Past run"))
        self._results.start(table.columns, table.language)
        self._results.show_table(table)
        self._shell.tables.setCurrentWidget(self._results)

    def save(self, table: Callable[[], Table], total: int, output: str, options: Output) -> None:
        key = f"saving {output}"
        if self._shell.jobs.busy(key):
            return

        def work() -> SaveResult:
            return save(table(), output, options, lambda rows: self._progressed.emit(rows, total))

        self._saving.add(key)
        self._shell.jobs.start(key, work, self._tell)

    def _show_progress(self, rows: int, total: int) -> None:
        self._shell.say(self.tr("Saving: {:,} of {:,} rows").format(rows, total))

    def _tell(self, saved: SaveResult) -> None:
        rows = format_rows(saved.rows)
        text = (
            self.tr("Saved {} to {}.").format(rows, saved.target)
            if saved.rows
            else self.tr("No rows to save.")
        )
        choices = {self.tr("Open it"): partial(self._shell.open_file, path) for path in saved.paths[:1]}
        self._shell.say("")
        self._shell.notify("saved", " ".join((text, *saved.notes)), choices, lasting=True)

    def _may_close(self) -> bool:
        if not any(map(self._shell.jobs.busy, self._saving)):
            return True
        question = self.tr("A past run is still being saved. Close without it?")
        return confirm(self._shell.window, question)
