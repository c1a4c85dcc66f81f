"""Showing findings, each with its example page and its fix: after a run, and beside the preview."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QGridLayout, QPushButton

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request
from pagepluck.gui.background_tasks import ignore
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons, push_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.crawl import Finding

_SHOWN = 12


def _apply_fix(shell: Shell, finding: Finding) -> None:
    assert finding.fix is not None
    shell.state.edit(finding.fix.label, finding.fix.apply(shell.state.recipe))


def _open_example(shell: Shell, finding: Finding) -> None:
    depth = min(finding.depth, len(shell.state.recipe.levels) - 1)
    shell.loader.open_level(Request(finding.example), depth)
    shell.page_room_asked.emit()


class FindingsDialog(Dialog):
    """Lists a run's findings. Fixes are offered only while the run's columns are those in the window."""

    def __init__(self, shell: Shell, findings: Sequence[Finding], *, can_fix: bool) -> None:
        super().__init__(shell.window, tr("To check"), 720)
        self._shell = shell
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(10)
        for row, finding in enumerate(findings[:_SHOWN]):
            grid.addWidget(plain_label(finding.text[:400], wrap=True), row, 0)
            show = push_button(self.tr("Show an example"), partial(self._show, finding))
            grid.addWidget(show, row, 1, Qt.AlignmentFlag.AlignTop)
            if finding.fix and can_fix:
                fix = QPushButton(finding.fix.label, autoDefault=False)
                fix.clicked.connect(partial(self._fix, finding, fix))
                grid.addWidget(fix, row, 2, Qt.AlignmentFlag.AlignTop)
        more = self.tr("These are the first {}; a workbook lists them all.").format(_SHOWN)
        self.note = plain_label(more if findings[_SHOWN:] else "", wrap=True)
        self.stack(grid, self.note, dialog_buttons(self, Button.Close))

    def _show(self, finding: Finding) -> None:
        self.accept()
        _open_example(self._shell, finding)

    def _fix(self, finding: Finding, button: QPushButton, _checked: bool = False) -> None:
        _apply_fix(self._shell, finding)
        button.setEnabled(False)
        self.note.setText(self.tr("The recipe is changed. Run it again to get the new values."))


class PreviewFindings(QObject):
    """Points out the first finding in the preview that the user has not dismissed."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._task = shell.tasks.slot()
        self._notice = shell.notices.slot("finding", until="run", urgency="aside")
        self._dismissed: set[str] = set()
        self._text = ""
        self._notice.dismissed.connect(lambda: self._dismissed.add(self._text))
        shell.state.recipe_replaced.connect(self._dismissed.clear)
        shell.state.preview_changed.connect(self._check)
        shell.state.recipe_changed.connect(self._task.cancel)
        shell.state.recipe_changed.connect(self._notice.hide)

    def _check(self) -> None:
        state = self._shell.state
        if state.page is None or not (state.preview.rows and state.level.columns):
            self._task.cancel()
            return
        from pagepluck.core.preview import preview_findings

        work = partial(preview_findings, [state.page, *state.similar], state.level, state.depth)
        # The preview itself reports a column that cannot be read.
        self._task.compute(work, self._offer, ignore)

    def _offer(self, findings: list[Finding]) -> None:
        shell = self._shell
        finding = next((found for found in findings if found.text not in self._dismissed), None)
        # A run's results have findings of their own, from all of the pages.
        if finding is None or shell.is_page_hidden:
            self._notice.hide()
            return
        self._text = finding.text
        choices = {finding.fix.label: partial(_apply_fix, shell, finding)} if finding.fix else {}
        if shell.state.page and finding.example != shell.state.page.url:
            choices[self.tr("Show an example")] = partial(_open_example, shell, finding)
        self._notice.show(finding.text, choices)
