"""The Results tab: a run's progress and controls above its rows, and at the end its summary."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QPushButton, QSizePolicy, QWidget

from pagepluck.core.recipe import Column, Output
from pagepluck.gui.features.crawl.failures_dialog import FailuresDialog
from pagepluck.gui.panels.results.table import ResultsTable
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.widgets.theme import colours, icon

if TYPE_CHECKING:
    from pagepluck.core.crawl import Progress, Summary
    from pagepluck.core.watch import RefreshResult

_STEPS = 1000
_CHANGES_SHOWN = 3


class RunPanel(QWidget):
    """Shows a run's progress, its rows and its summary."""

    def __init__(self) -> None:
        super().__init__()
        self.headline = plain_label(role="heading")
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedSize(180, 10)
        self.bar.setStyleSheet(f"selection-background-color: {colours().accent}")
        self.pause = QPushButton(icon("pause"), self.tr("Pause"))
        self.pause.setCheckable(True)
        self.stop = QPushButton(icon("stop"), self.tr("Stop"))
        self.failed_pages = QPushButton(icon("alert-outline"), self.tr("Failed pages…"))
        self.findings = QPushButton(icon("lightbulb-on-outline"), "")
        self.resume = QPushButton(icon("reload"), "")
        self.save_as = QPushButton(self.tr("Save elsewhere…"))
        self.run_all = QPushButton(self.tr("Run everything…"))
        self.job_settings = QPushButton(self.tr("Job settings…"))
        self.job_settings.setToolTip(
            self.tr("Keep old rows, list changes, refresh on a schedule, send alerts")
        )
        self.open = QPushButton()
        self.remarks = plain_label(wrap=True)
        self.remarks.setContentsMargins(8, 0, 8, 4)
        self.remarks.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.results = ResultsTable()
        self._controls = (self.bar, self.pause, self.stop)
        self._offers = (
            self.failed_pages,
            self.findings,
            self.resume,
            self.save_as,
            self.run_all,
            self.job_settings,
            self.open,
        )
        self._summary: Summary | None = None
        self._columns: Sequence[Column] | None = None
        self._lay_out()
        self.pause.toggled.connect(self._update_pause_button)
        self.failed_pages.clicked.connect(self._list_failures)

    def begin(self, columns: Sequence[Column]) -> None:
        self.headline.setText(self.tr("Starting…"))
        self.bar.setRange(0, 0)
        self.pause.setChecked(False)
        self._show(*self._controls)
        self.set_stoppable(True)
        self.results.start(columns, None)
        self._columns = columns

    def set_stoppable(self, stoppable: bool) -> None:
        self.pause.setEnabled(stoppable)
        self.stop.setEnabled(stoppable)

    def show_progress(self, progress: Progress) -> None:
        self.headline.setText(str(progress))
        done = progress.pages + progress.failed
        left = progress.known if progress.left is None and progress.phase == "paused" else progress.left
        if left is None or progress.phase == "saving":
            self.bar.setRange(0, 0)
        else:
            self.bar.setRange(0, _STEPS)
            self.bar.setValue(_STEPS * done // max(1, done + left))
        if progress.phase == "saving":
            self.set_stoppable(False)
        if progress.new_rows:
            if self._columns:
                # The page's language, which decides how numbers and dates read, comes with the first rows.
                self.results.start(self._columns, progress.language)
                self._columns = None
            self.results.add_rows(progress.new_rows)

    def show_summary(self, summary: Summary, options: Output, *, trial: bool) -> None:
        from pagepluck.core.preview import only_saved_rows

        self._summary = summary
        self.headline.setText(
            self.tr("Trial run. {}").format(summary.headline) if trial else summary.headline
        )
        paths = summary.saved.paths if summary.saved else ()
        is_workbook = bool(paths) and paths[0].suffix.lower() == ".xlsx"
        self.open.setText(self.tr("Open the workbook") if is_workbook else self.tr("Open the file"))
        unsaved = summary.problem and summary.rows and not (summary.saved or summary.halt)
        self.resume.setText(self._resume_text(summary))
        self.findings.setText(self.tr("To check ({})…").format(len(summary.findings)))
        offered = {
            self.failed_pages: summary.failures,
            self.findings: summary.findings,
            self.resume: summary.can_resume and not trial,
            self.save_as: unsaved and not trial,
            self.run_all: trial and summary.rows,
            self.job_settings: summary.saved,
            self.open: paths,
        }
        self._show(*(button for button, wanted in offered.items() if wanted))
        first = [failure.reason for failure in summary.failures[:1]]
        saved = [self.tr("Saved to {}").format(summary.saved.target)] if summary.saved else []
        if trial and (options.filters or options.unique):
            saved = [self.tr("The table shows only the rows that your filter would save.")]
        self._set_remarks([*first, *summary.remarks, *(found.text for found in summary.findings[:2]), *saved])
        self.results.show_table(only_saved_rows(summary.table, options))

    def show_changes(self, result: RefreshResult) -> None:
        """Add the first few changes to the summary that is shown."""
        if (changes := result.changes).total:
            listed = " · ".join(map(str, changes.listed[:_CHANGES_SHOWN]))
            lines = self.remarks.text().splitlines()
            # What is missing matters more than what changed.
            place = len(lines) if self._summary and not self._summary.complete else 0
            lines.insert(
                place, self.tr("{}: {}").format(changes.counts_text, listed) if changes.total > 1 else listed
            )
            self._set_remarks(lines)

    def show_error(self, message: str) -> None:
        self.headline.setText(self.tr("The run could not go on."))
        self._show()
        self._set_remarks([message])

    def _resume_text(self, summary: Summary) -> str:
        if summary.stopped:
            return self.tr("Continue") if summary.halt else self.tr("Resume")
        if summary.failures:
            return self.tr("Retry failed pages")
        return self.tr("Save again") if summary.problem else self.tr("Read the list again")

    def _set_remarks(self, lines: list[str]) -> None:
        self.remarks.setText("\n".join(line[:600] for line in lines if line))
        self.remarks.setVisible(bool(lines))

    def _show(self, *shown: QWidget) -> None:
        for widget in (*self._controls, *self._offers, self.remarks):
            widget.setVisible(widget in shown)

    def _update_pause_button(self, paused: bool) -> None:
        self.pause.setText(self.tr("Continue") if paused else self.tr("Pause"))
        self.pause.setIcon(icon("play" if paused else "pause"))

    def _list_failures(self) -> None:
        if self._summary:
            FailuresDialog(self._summary.failures, self).open()

    def _lay_out(self) -> None:
        for button in (self.open, self.run_all):
            button.setProperty("role", "primary")
        top = in_a_row(QWidget(), self.headline, *self._controls, *self._offers, stretch=self.headline)
        in_a_column(self, top, self.remarks, self.results, stretch=self.results)
