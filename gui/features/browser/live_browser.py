"""The live browser of Browse mode."""

import secrets
from concurrent.futures import Future
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtNetwork import QNetworkProxy, QNetworkProxyFactory
from PySide6.QtWebEngineCore import QWebEngineNewWindowRequest
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from pagepluck.core.fetch import BrowserReply, BrowserSetup, Call, CookieJar, Leave, Load, LoadFailure
from pagepluck.gui.main_thread_invoker import MainThreadInvoker
from pagepluck.gui.page_view.desktop_view import DesktopView
from pagepluck.gui.renderer.profile import ISOLATED, BrowserProfile, script_source
from pagepluck.gui.renderer.restricted_page import RestrictedPage
from pagepluck.gui.widgets.layouts import in_a_column


class RecordedPage(RestrictedPage):
    """A live page that reports what the user does in it, and opens new windows in its own place."""

    reported = Signal(str)

    def __init__(self, profile: BrowserProfile, parent: QObject) -> None:
        super().__init__(profile, parent)
        self._token = secrets.token_hex(16)
        profile.add_script(f'({script_source("record.js")})("{self._token}");', ISOLATED)
        self.newWindowRequested.connect(self._open_here)

    def javaScriptConsoleMessage(self, level: object, message: str, line: int, source: str) -> None:
        if message.startswith(self._token):
            self.reported.emit(message.removeprefix(self._token))

    def _open_here(self, request: QWebEngineNewWindowRequest) -> None:
        url = request.requestedUrl()
        if request.isUserInitiated() and url.scheme() in ("http", "https"):
            # `request.openIn(self)` aborts Qt WebEngine. Forms never come here: see same_window.js.
            self.load(url)


class LiveBrowser(QWidget):
    """Holds the web view of Browse mode, which the window's address bar steers."""

    def __init__(self) -> None:
        super().__init__()
        self.view = DesktopView(self)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.view.setAcceptDrops(False)
        # Made after the view, so that it is destroyed after the page that uses it.
        self._profile = BrowserProfile(self)
        self._jar = CookieJar()
        self.page = RecordedPage(self._profile, self.view)
        self.view.setPage(self.page)
        in_a_column(self, self.view, stretch=self.view)
        self._profile.cookies_changed.connect(lambda: self._jar.load(self._profile.take_cookie_changes()))
        self._invoker = MainThreadInvoker(self)

    @property
    def url(self) -> str:
        return self.page.url().toString(QUrl.ComponentFormattingOption.FullyEncoded)

    def open(self, setup: BrowserSetup, load: Load, jar: CookieJar) -> None:
        """Load a request. The browser's cookies go into `jar` as they change."""
        self._jar = jar
        self._profile.present_as(setup.user_agent, setup.proxy)
        if setup.proxy:
            QNetworkProxy.setApplicationProxy(self._profile.proxy)
        else:
            QNetworkProxyFactory.setUseSystemConfiguration(True)
        # This browser has its own storage, and putting items back would undo signing out.
        self._profile.set_cookies(load.cookies, partial(self._load, replace(load, storage={})))

    def _load(self, load: Load) -> None:
        if isValid(self.page):  # The window may have closed while the cookies were set.
            self.page.open(load)

    def ask(self, task: Load | Call | Leave) -> Future[BrowserReply]:
        """Run a call in the page, for a `Tab` in a task's thread."""
        reply: Future[BrowserReply] = Future()
        assert isinstance(task, Call)
        self._invoker.send(partial(self._answer, task, reply))
        return reply

    def _answer(self, task: Call, reply: Future[BrowserReply]) -> None:
        if self.page.renderProcessPid():
            self.page.ask_frames(task.script, lambda answers: reply.set_result(BrowserReply(0, answers)))
        else:
            reply.set_result(BrowserReply(0, failure=LoadFailure("crashed")))
