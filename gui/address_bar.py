"""The address box and the buttons beside it."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QProgressBar

from pagepluck.gui.shell import Shell


class AddressBar(QObject):
    """Shows the page's address in the toolbar, with Back, Forward, Reload and Stop."""

    entered = Signal(str)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._state, self._loader = shell.state, shell.loader
        key = QKeySequence.StandardKey
        self._back = shell.add_action(
            "view", self.tr("&Back"), self._loader.back, icon="arrow-left", shortcut=key.Back
        )
        self._forward = shell.add_action(
            "view", self.tr("&Forward"), self._loader.forward, icon="arrow-right", shortcut=key.Forward
        )
        self._reload = shell.add_action(
            "view", self.tr("&Reload"), self._loader.reload, icon="refresh", shortcut="F5"
        )
        self._stop = shell.add_action(
            "view", self.tr("Stop loading"), self._loader.stop, icon="close", shortcut="Esc"
        )
        shell.add_action("view", self.tr("Go to the &address"), self._focus, shortcut="Ctrl+L")
        self.box = QLineEdit(placeholderText=self.tr("Address of a page, or a file"))
        self.box.setAccessibleName(self.tr("Address"))
        self.box.setAcceptDrops(False)
        self.box.returnPressed.connect(lambda: self.entered.emit(self.box.text()))
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setFixedSize(90, 10)
        shell.add_status(self._busy)
        shell.toolbar.addActions([self._back, self._forward, self._reload, self._stop])
        shell.toolbar.addWidget(self.box)
        self._loader.started.connect(self._started)
        self._loader.ended.connect(lambda: self._show_loading(False))
        self._state.visit_changed.connect(self._follow)
        self._follow()
        self._show_loading(False)

    def _focus(self) -> None:
        self.box.setFocus()
        self.box.selectAll()

    def _started(self, address: str) -> None:
        self.box.setText(address)
        self._show_loading(True)

    def _show_loading(self, loading: bool) -> None:
        self._busy.setVisible(loading)
        self._stop.setVisible(loading)
        self._reload.setVisible(not loading)

    def _follow(self) -> None:
        page = self._state.page
        self.box.setText(page.url if page else "")
        self.box.setCursorPosition(0)
        self._back.setEnabled(bool(self._loader.behind or self._state.depth))
        self._forward.setEnabled(bool(self._loader.ahead))
        self._reload.setEnabled(page is not None)
