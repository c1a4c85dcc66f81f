"""The dialog and the log entry for an unforeseen error, after which the window stays open."""

import sys
import time
import traceback
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox

from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import PluckError
from pagepluck.gui.window_frame import Shell


class CrashCatcher(QObject):
    """Catches uncaught exceptions, logs them and shows them in a dialog."""

    _caught = Signal(object)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._box = QMessageBox(QMessageBox.Icon.Warning, "PagePluck", "", parent=shell.window)
        self._box.setTextFormat(Qt.TextFormat.PlainText)
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._catch

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        self._caught.emit(error)

    def _show(self, error: BaseException) -> None:
        if isinstance(error, PluckError):
            self._shell.report(error)
            return
        details = "".join(traceback.format_exception(error))
        log = data_folder() / "errors.log"
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                file.write(f"{time.ctime()}\n{details}\n")
        text = self.tr(
            "A fault in PagePluck stopped that step. Your recipe is still here: save it. "
            "To report the fault, send the details, which are also in {}."
        )
        self._box.setText(text.format(log))
        self._box.setDetailedText(details)
        self._box.open()
