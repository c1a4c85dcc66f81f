"""The notice about rows that are taken though the page hides them."""

from functools import partial

from PySide6.QtCore import QObject

from pagepluck.core.i18n import format_rows
from pagepluck.gui.window_frame import Shell


class HiddenRowsNotice(QObject):
    """Counts the hidden rows in the preview, and offers to leave them out."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._state = shell.state
        self._notice = shell.notices.slot("hidden rows", urgency="aside")
        self._told: object = None
        self._state.preview_changed.connect(self._check)

    def _check(self) -> None:
        count = self._state.preview.hidden_count
        told, self._told = self._told, (self._state.page, count)
        if not count:
            self._notice.hide()
        elif told != self._told:
            text = self.tr("Hidden on the page, but taken as they may only be folded away: {}.")
            leave = partial(self._state.edit_level, self.tr("Leave out hidden rows"), hidden_rows="none")
            self._notice.show(text.format(format_rows(count)), {self.tr("Leave them out"): leave})
