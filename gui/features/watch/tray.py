"""The tray icon, which is there while any watch has a schedule."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from pagepluck.gui.features.watch.watcher import Watcher
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.forms import ask
from pagepluck.gui.widgets.theme import application_icon

# Linux desktops read a notification as markup, and its words come from a page.
_AS_TEXT = str.maketrans("<>&", "‹›＆")


class WatchTray(QObject):
    opened = Signal()

    def __init__(self, shell: Shell, watcher: Watcher) -> None:
        super().__init__(shell)
        self._window, self._watcher = shell.window, watcher
        self._quitting = False
        self.icon = QSystemTrayIcon(application_icon(), self)
        self.icon.setToolTip(self.tr("PagePluck is watching for changes"))
        self.icon.setContextMenu(self._menu())
        self.icon.messageClicked.connect(self._open)
        self.icon.activated.connect(self._activated)
        watcher.changed.connect(lambda: self.icon.setVisible(watcher.is_scheduled))
        shell.close_guards.append(self._may_close)
        shell.closing.connect(self.icon.hide)

    def tell(self, title: str, text: str, *, trouble: bool) -> None:
        sign = QSystemTrayIcon.MessageIcon.Warning if trouble else QSystemTrayIcon.MessageIcon.Information
        self.icon.showMessage(title, text[:250].translate(_AS_TEXT), sign)

    def _menu(self) -> QMenu:
        menu = QMenu(self._window)
        menu.addAction(self.tr("Open PagePluck"), self._open)
        menu.addAction(self.tr("Check now"), self._check_all)
        menu.addSeparator()
        menu.addAction(self.tr("Stop watching and quit"), self._quit)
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

    def _check_all(self) -> None:
        for output in self._watcher.entries:
            self._watcher.check(output)

    def _quit(self) -> None:
        self._window.show()
        self._quitting = True
        self._window.close()
        self._quitting = False

    def _may_close(self) -> bool:
        if self._quitting or not (self._watcher.is_scheduled and QSystemTrayIcon.isSystemTrayAvailable()):
            return True
        text = self.tr("PagePluck checks for changes only while it runs. Keep it running in the tray?")
        answer = ask(self._window, text, keep=self.tr("Keep watching"), give_up=self.tr("Quit"))
        if answer == "keep":
            self._window.hide()
        return answer == "give up"
