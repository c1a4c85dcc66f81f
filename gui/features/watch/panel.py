"""The list of watches, and what each found at its last check."""

from datetime import datetime
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QPlainTextEdit, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from pagepluck.core.i18n import tr
from pagepluck.core.jobs import Job
from pagepluck.gui.features.watch.intervals import intervals
from pagepluck.gui.features.watch.watcher import Watcher
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row, split
from pagepluck.gui.widgets.text import plain_label, plain_tip
from pagepluck.gui.widgets.theme import icon


class WatchPanel(QWidget):
    def __init__(self, watcher: Watcher) -> None:
        super().__init__()
        self._watcher = watcher
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(
            [self.tr("Saved in"), self.tr("Checks"), self.tr("Last check"), self.tr("Next check")]
        )
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.news = QPlainTextEdit()
        self.news.setReadOnly(True)
        self.news.setAccessibleName(self.tr("The last check"))
        self.news.setPlaceholderText(
            self.tr("Click what you want in a page, then choose Run > Watch for changes.")
        )
        self.check = QPushButton(self.tr("Check now"))
        self.stop = QPushButton(self.tr("Stop the check"))
        self.open = QPushButton(self.tr("Open the file"))
        self.change = QPushButton(self.tr("Settings…"))
        self.remove = QPushButton(self.tr("Stop watching"))
        self._progress = plain_label(role="muted")
        self._lay_out()
        watcher.changed.connect(self._list_entries)
        watcher.progressed.connect(self._show_progress)
        self.list.currentItemChanged.connect(self._show_entry)
        self._list_entries()

    @property
    def entry(self) -> Job | None:
        item = self.list.currentItem()
        return self._watcher.entries.get(item.data(0, Qt.ItemDataRole.UserRole)) if item else None

    def select(self, output: str) -> None:
        place = list(self._watcher.entries).index(output) if output in self._watcher.entries else 0
        if item := self.list.topLevelItem(place):
            self.list.setCurrentItem(item)

    def _lay_out(self) -> None:
        buttons = self.check, self.stop, self.open, self.change, self.remove
        top = in_a_row(QWidget(), *buttons, self._progress, stretch=self._progress)
        below = split("", Qt.Orientation.Horizontal, {self.list: 47, self.news: 53})
        in_a_column(self, top, below, stretch=below)

    def _list_entries(self) -> None:
        chosen = self.entry
        self.list.clear()
        self.list.addTopLevelItems([self._item(entry) for entry in self._watcher.entries.values()])
        self.select(chosen.output if chosen else "")
        self._progress.setText(self.tr("Checking…") if self._watcher.current else "")
        self._show_entry()

    def _item(self, entry: Job) -> QTreeWidgetItem:
        watcher = self._watcher
        is_due = entry.output == watcher.current or entry.output in watcher.waiting
        coming = self.tr("Now") if is_due else _when(watcher.next_time(entry))
        item = QTreeWidgetItem(
            [Path(entry.output).name, intervals().get(entry.every, ""), _when(entry.checked), coming]
        )
        item.setData(0, Qt.ItemDataRole.UserRole, entry.output)
        item.setToolTip(0, plain_tip(entry.output))
        item.setIcon(0, icon("alert-outline" if entry.trouble else "eye-outline"))
        return item

    def _show_entry(self) -> None:
        entry = self.entry
        is_current = entry is not None and entry.output == self._watcher.current
        self.news.setPlainText((entry.news or self.tr("It has not been checked yet.")) if entry else "")
        self.check.setVisible(not is_current)
        self.stop.setVisible(is_current)
        for button in (self.check, self.open, self.change, self.remove):
            button.setEnabled(entry is not None)

    def _show_progress(self, progress: object) -> None:
        self._progress.setText(self.tr("Checking: {}").format(progress))


def _when(time: float | None) -> str:
    return tr("{:%d %b %H:%M}").format(datetime.fromtimestamp(time)) if time else ""
