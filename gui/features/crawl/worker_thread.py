"""The worker thread of a run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QThread, Signal

if TYPE_CHECKING:
    from pagepluck.core.crawl import Run, Summary


class RunThread(QThread):
    """Executes a run. When it has finished, it has a `summary` or an `error`."""

    progressed = Signal(object)

    def __init__(self, crawl: Run, parent: QObject) -> None:
        super().__init__(parent)
        self.crawl = crawl
        self.summary: Summary | None = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.summary = self.crawl.execute(self.progressed.emit)
        except Exception as error:
            self.error = error
