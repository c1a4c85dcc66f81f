"""The list of past runs."""

from __future__ import annotations

from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from pagepluck.core.errors import PluckError
from pagepluck.core.export import scheme_of
from pagepluck.core.i18n import format_count, tr
from pagepluck.core.recipe import Output
from pagepluck.gui.features.export.database_dialog import DatabaseDialog
from pagepluck.gui.widgets.forms import Dialog, confirm, push_button, side_by_side
from pagepluck.gui.widgets.output_chooser import choose_output
from pagepluck.gui.widgets.text import plain_label, plain_tip
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.crawl import PastRun


class PastRunsDialog(Dialog):
    """Lists past runs, to show, save, resume or delete one."""

    resumed = Signal(object)
    opened = Signal(object)
    saved = Signal(object, str, object)
    """A run, where to save it, and its output settings."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Past runs"))
        self._task = shell.tasks.slot(until=self.finished)
        self.resize(940, 440)
        self._shell = shell
        self._runs: list[PastRun] = []
        self.list = QTreeWidget()
        self.keeping = plain_label(role="muted", wrap=True)
        self.problem = plain_label(role="error", wrap=True)
        self._open = push_button(self.tr("Show the rows"), self._show_rows)
        self._save = push_button(self.tr("Save as…"), self._save_as)
        self._send = push_button(self.tr("Save to a database…"), self._save_to_database)
        self._resume = push_button(self.tr("Resume"), self._resume_run)
        self._delete = push_button(self.tr("Delete"), self._ask_to_delete)
        self._lay_out()
        self.list.currentItemChanged.connect(self._enable)
        self.list.itemActivated.connect(self._show_rows)
        self._enable()
        self._refresh()

    @property
    def _chosen(self) -> PastRun:
        return self._runs[self.list.currentIndex().row()]

    def _lay_out(self) -> None:
        titles = (self.tr("Started"), self.tr("Site"), self.tr("Saved to"), self.tr("Rows"), self.tr("State"))
        self.list.setHeaderLabels([*titles, self.tr("On disk")])
        self.list.setRootIsDecorated(False)
        self._open.setProperty("role", "primary")
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        for column in (1, 2):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        buttons = side_by_side(self._open, self._save, self._send, self._resume, self._delete)
        buttons.addWidget(push_button(self.tr("Close"), self.reject))
        self.problem.hide()
        self.stack(self.list, self.keeping, self.problem, buttons)

    def _refresh(self, deleting: PastRun | None = None) -> None:
        def read() -> list[PastRun]:
            from pagepluck.core.crawl import past_runs

            if deleting:
                deleting.delete()
            return past_runs()

        self._task.start(read, self._fill, self._show_error)

    def _fill(self, runs: list[PastRun]) -> None:
        from pagepluck.core.crawl import KEPT_BYTES, KEPT_DAYS, KEPT_RUNS

        self.list.clear()
        self._runs = runs
        self.list.addTopLevelItems([self._item(run) for run in runs])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        keeping = self.tr(
            "Runs are kept for {} days, up to {} runs or {} GB. An unfinished run stays until it is finished "
            "or deleted. Saved files are never deleted."
        )
        self.keeping.setText(keeping.format(KEPT_DAYS, KEPT_RUNS, KEPT_BYTES // 2**30))
        self.problem.hide()
        self._enable()

    def _item(self, run: PastRun) -> QTreeWidgetItem:
        output = run.output if scheme_of(run.output) else Path(run.output).name
        failed = format_count(run.failed, self.tr("1 page failed"), self.tr("{} pages failed"))
        state = self.tr("Unfinished") if not run.finished else failed if run.failed else self.tr("Complete")
        started = f"{datetime.fromtimestamp(run.started):%Y-%m-%d %H:%M}"
        size = QLocale().formattedDataSize(run.size, 1, QLocale.DataSizeFormat.DataSizeTraditionalFormat)
        site = "".join(run.recipe.start[:1])
        item = QTreeWidgetItem([started, site, output or self.tr("Trial run"), f"{run.rows:,}", state, size])
        item.setToolTip(1, plain_tip(site))
        item.setToolTip(2, plain_tip(run.output))
        return item

    def _enable(self) -> None:
        run = self._chosen if self.list.currentIndex().isValid() and self._runs else None
        for button in (self._open, self._save, self._send, self._delete):
            button.setEnabled(run is not None)
        self._resume.setEnabled(bool(run and run.output and (run.failed or not run.finished)))
        self._resume.setText(
            self.tr("Retry failed pages") if run and run.finished and run.failed else self.tr("Resume")
        )

    def _show_error(self, error: PluckError) -> None:
        self.problem.setText(str(error))
        self.problem.show()

    def _show_rows(self) -> None:
        self.opened.emit(self._chosen)
        self.accept()

    def _save_as(self) -> None:
        run = self._chosen
        name = run.output if run.output and not scheme_of(run.output) else "results.xlsx"
        if output := choose_output(self, name):
            self._save_to(run, output, run.recipe.output)

    def _save_to_database(self) -> None:
        dialog = DatabaseDialog(self._shell, self, self._chosen.recipe, self.tr("Save"))
        dialog.chosen.connect(partial(self._save_to, self._chosen))
        dialog.open()

    def _save_to(self, run: PastRun, output: str, options: Output) -> None:
        self.saved.emit(run, output, options)
        self.accept()

    def _resume_run(self) -> None:
        self.resumed.emit(self._chosen)
        self.accept()

    def _ask_to_delete(self) -> None:
        question = self.tr("Delete this run's rows from PagePluck? Files that were saved from it stay.")
        if confirm(self, question):
            self._refresh(self._chosen)
