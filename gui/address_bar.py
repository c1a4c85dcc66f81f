"""The address box and the buttons beside it."""

from PySide6.QtCore import QEvent, QObject, QUrl, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWebEngineCore import QWebEnginePage
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QLineEdit, QProgressBar

from pagepluck.gui.window_frame import Shell

_HISTORY_ACTIONS = QWebEnginePage.WebAction.Back, QWebEnginePage.WebAction.Forward


class _AddressBox(QLineEdit):
    """A box that leaves the keys for Undo and Redo to the recipe, unless something is being typed in it."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo
            if any(map(event.matches, keys)) and not (self.isUndoAvailable() or self.isRedoAvailable()):
                return False
        return super().event(event)


class AddressBar(QObject):
    """Shows the page's address in the toolbar, with Back, Forward, Reload and Stop."""

    entered = Signal(str)
    jumped = Signal()
    """The user sent the live browser back or forward, which no step can repeat."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._state, self._loader = shell.state, shell.loader
        self._browser: QWebEngineView | None = None
        key = QKeySequence.StandardKey
        self._back = shell.add_action(
            "view", self.tr("&Back"), self._go_back, icon="arrow-left", shortcut=key.Back
        )
        self._forward = shell.add_action(
            "view", self.tr("&Forward"), self._go_forward, icon="arrow-right", shortcut=key.Forward
        )
        self._reload = shell.add_action(
            "view",
            self.tr("&Reload"),
            lambda: (self._browser or self._loader).reload(),
            icon="refresh",
            shortcut="F5",
        )
        self._stop = shell.add_action(
            "view", self.tr("Stop loading"), self._loader.stop, icon="close", shortcut="Esc"
        )
        shell.add_action("view", self.tr("Go to the &address"), self._focus, shortcut="Ctrl+L")
        self.box = _AddressBox(placeholderText=self.tr("Address of a page, or a file"))
        self.box.setAccessibleName(self.tr("Address"))
        self.box.setAcceptDrops(False)
        self.box.returnPressed.connect(lambda: self.entered.emit(self.box.text()))
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.setFixedSize(90, 10)
        shell.add_status(self._busy)
        shell.toolbar.addActions([self._back, self._forward, self._reload, self._stop])
        shell.toolbar.addWidget(self.box)
        self._loader.started.connect(self._on_load_started)
        self._loader.ended.connect(lambda: self._show_loading(False))
        self._state.visit_changed.connect(self._update)
        self._update()
        self._show_loading(False)

    def follow_browser(self, browser: QWebEngineView | None) -> None:
        """Show and steer the live browser of Browse mode, or with None the picked page again."""
        if browser is self._browser:
            return
        if self._browser:
            for signal in _signals_of(self._browser):
                signal.disconnect(self._update)
        self._browser = browser
        if browser:
            for signal in _signals_of(browser):
                signal.connect(self._update)
        self._update()

    def _go_back(self) -> None:
        if self._browser:
            self.jumped.emit()
        (self._browser or self._loader).back()

    def _go_forward(self) -> None:
        if self._browser:
            self.jumped.emit()
        (self._browser or self._loader).forward()

    def _focus(self) -> None:
        self.box.setFocus()
        self.box.selectAll()

    def _on_load_started(self, address: str) -> None:
        self.box.setText(address)
        self._show_loading(True)

    def _show_loading(self, loading: bool) -> None:
        self._busy.setVisible(loading)
        self._stop.setVisible(loading)
        self._reload.setVisible(not loading)

    def _update(self) -> None:
        page, browser = self._state.page, self._browser
        address = page.url if page else ""
        if browser and browser.url().scheme() in ("http", "https", "file"):
            address = browser.url().toString(QUrl.ComponentFormattingOption.FullyEncoded)
        if not (browser and self.box.hasFocus() and self.box.isModified()):
            self.box.setText(address)
            self.box.setCursorPosition(0)
        can_navigate = [self._loader.can_go_back, bool(self._loader.ahead)]
        if browser:
            can_navigate = [browser.pageAction(action).isEnabled() for action in _HISTORY_ACTIONS]
        self._back.setEnabled(can_navigate[0])
        self._forward.setEnabled(can_navigate[1])
        self._reload.setEnabled(bool(page or browser))


def _signals_of(browser: QWebEngineView) -> list[SignalInstance]:
    return [browser.urlChanged, *(browser.pageAction(action).changed for action in _HISTORY_ACTIONS)]
