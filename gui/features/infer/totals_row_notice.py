"""The notice about a table's totals row."""

from functools import partial

from PySide6.QtCore import QObject

from pagepluck.core.infer import TotalsRow, find_totals_row
from pagepluck.core.recipe import RowRule
from pagepluck.gui.background_tasks import ignore
from pagepluck.gui.widgets.notices import Tone
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class TotalsRowNotice(QObject):
    """Says whether a table's totals row is among the rows, and offers the opposite."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._state = shell.state
        self._task = shell.tasks.slot(until=shell.state.visit_changed)
        self._notice = shell.notices.slot("totals row")
        self._checked_rows: RowRule | None = None
        self._state.recipe_changed.connect(self._check)
        self._state.recipe_replaced.connect(self._forget_rows)

    def _forget_rows(self) -> None:
        self._checked_rows = None

    def _check(self) -> None:
        page, rows = self._state.page, self._state.level.rows
        if page and rows != self._checked_rows:
            self._checked_rows = rows
            self._notice.hide()
            self._task.compute(partial(find_totals_row, page, rows), self._show_notice, ignore)

    def _show_notice(self, row: TotalsRow | None) -> None:
        if row is None or self._state.level.rows != self._checked_rows:
            return
        if row.is_taken:
            text = self.tr("The row “{}” holds totals, so a sum of its columns would count everything twice.")
        else:
            text = self.tr("The row “{}” holds totals, and is left out.")
        change = self.tr("Leave it out") if row.is_taken else self.tr("Keep it")
        choices = {
            change: partial(self._state.edit_level, self.tr("Change the totals row"), rows=row.other_rows)
        }
        tone: Tone = "warning" if row.is_taken else "info"
        self._notice.show(text.format(shorten(row.label, 40)), choices, tone=tone)
