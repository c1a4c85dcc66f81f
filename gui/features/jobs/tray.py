"""The tray icon, which is there while any job has a schedule."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from pagepluck.gui.features.jobs.refresh_queue import RefreshQueue
from pagepluck.gui.widgets.forms import ask
from pagepluck.gui.widgets.theme import application_icon
from pagepluck.gui.window_frame import Shell

# Linux desktops read a notification as markup, and its words come from a page.
_AS_TEXT = str.maketrans("<>&", "‹›＆")


class JobTray(QObject):
    """Shows notifications, and offers to keep the window running when it is closed."""

    opened = Signal()

    def __init__(self, shell: Shell, queue: RefreshQueue) -> None:
        super().__init__(shell)
        self._window, self._queue = shell.window, queue
        self._quitting = False
        self.icon = QSystemTrayIcon(application_icon(), self)
        self.icon.setToolTip(self.tr("PagePluck is refreshing jobs on a schedule"))
        self.icon.setContextMenu(self._menu())
        self.icon.messageClicked.connect(self._open)
        self.icon.activated.connect(self._activated)
        queue.changed.connect(lambda: self.icon.setVisible(any(job.every for job in queue.jobs.values())))
        shell.close_guards.append(self._may_close)
        shell.closing.connect(self.icon.hide)

    def show_message(self, title: str, text: str, *, trouble: bool) -> None:
        sign = QSystemTrayIcon.MessageIcon.Warning if trouble else QSystemTrayIcon.MessageIcon.Information
        self.icon.showMessage(title, text[:250].translate(_AS_TEXT), sign)

    def _menu(self) -> QMenu:
        menu = QMenu(self._window)
        menu.addAction(self.tr("Open PagePluck"), self._open)
        menu.addAction(self.tr("Refresh now"), self._refresh_all)
        menu.addSeparator()
        menu.addAction(self.tr("Quit"), self._quit)
        return menu

    def _activated(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._open()

    def _open(self) -> None:
        self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowMinimized)
        self._window.show()
        self._window.raise_()
        self._window.activateWindow()
        self.opened.emit()

    def _refresh_all(self) -> None:
        for job in self._queue.jobs.values():
            if job.every:
                self._queue.refresh(job.output)

    def _quit(self) -> None:
        self._window.show()
        self._quitting = True
        self._window.close()
        self._quitting = False

    def _may_close(self) -> bool:
        if self._quitting or not (self._queue.needs_window and QSystemTrayIcon.isSystemTrayAvailable()):
            return True
        text = self.tr("Some jobs refresh only while PagePluck runs. Keep it running in the tray?")
        answer = ask(self._window, text, keep=self.tr("Keep it running"), give_up=self.tr("Quit"))
        if answer == "keep":
            self._window.hide()
        return answer == "give up"
