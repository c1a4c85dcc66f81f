"""The hidden browser's program, which `core.fetch.browser` starts as a child process and commands."""

import os
import sys
import threading
from collections.abc import Callable
from typing import Any, BinaryIO
from urllib.parse import urlsplit

import msgspec
from PySide6.QtCore import QObject, Qt, QTimer, QUrl, Signal
from PySide6.QtWebEngineCore import QWebEngineLoadingInfo
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QApplication

from pagepluck.core.fetch import (
    BrowserCommand,
    BrowserReply,
    BrowserSetup,
    Call,
    Leave,
    Load,
    LoadFailure,
    LoadFault,
)
from pagepluck.gui.renderer.profile import BrowserProfile, latin_text
from pagepluck.gui.renderer.restricted_page import Resource, RestrictedPage
from pagepluck.gui.startup.chromium import prepare_chromium

_SKIPPED = frozenset(
    (
        Resource.ResourceTypeImage,
        Resource.ResourceTypeFontResource,
        Resource.ResourceTypeMedia,
        Resource.ResourceTypeFavicon,
        Resource.ResourceTypePrefetch,
        Resource.ResourceTypePing,
    )
)
_ABORTED, _TOO_MANY_REDIRECTS = -3, -310
_Domain = QWebEngineLoadingInfo.ErrorDomain
_Status = QWebEngineLoadingInfo.LoadStatus
_IS_NO_PAGE = "window === top && /^(about|chrome-error):/.test(document.URL)"


class HiddenTab(QWebEngineView):
    """One tab of the hidden browser.

    It is shown, on no screen: a page with no view has no size and slow timers.
    """

    def __init__(self, profile: BrowserProfile) -> None:
        super().__init__()
        self.restricted = RestrictedPage(profile, self, _SKIPPED)
        self.failure: LoadFailure | None = None
        self._profile = profile
        self._in_use = self._arrived = self._leaving = False
        self._next: Load | None = None
        self.setPage(self.restricted)
        self.restricted.loadingChanged.connect(self._note_loading)
        self.restricted.renderProcessTerminated.connect(self._note_crash)
        self.restricted.went_offsite.connect(self._note_offsite)
        self.resize(1280, 900)
        self.show()

    def open(self, task: Load) -> None:
        """Load a request.

        A used tab first finishes leaving its page, or that page could be taken for this one.
        """

        def ready() -> None:
            if self._in_use:
                self._next = task
                self._open_next()

        self.failure, self._in_use = None, True
        self._profile.set_cookies(task.cookies, ready)

    def leave(self) -> None:
        self.failure, self._in_use, self._leaving, self._next = None, False, True, None
        self.load(QUrl("about:blank"))

    def discard(self) -> None:
        self._in_use = False
        self.deleteLater()

    def call(self, script: str, done: Callable[[list[str]], object]) -> None:
        if self.failure or self._leaving:
            done([])
        else:
            self.restricted.ask_frames(f"{_IS_NO_PAGE} ? '' : {script}", done)

    def _open_next(self) -> None:
        if not self._leaving and (task := self._next):
            self.failure, self._arrived, self._next = None, False, None
            self.restricted.open(task)

    def _note_loading(self, info: QWebEngineLoadingInfo) -> None:
        status = info.status()
        if self._leaving:
            self._leaving = not (status == _Status.LoadSucceededStatus and info.url().scheme() == "about")
            QTimer.singleShot(0, self, self._open_next)
        elif self.failure and self.failure.fault == "offsite":
            return
        elif status == _Status.LoadSucceededStatus:
            self._arrived = True
        elif info.isDownload() and not self._arrived:
            self.failure = LoadFailure("file")
        elif status == _Status.LoadStoppedStatus and self._is_blank():
            self.failure = LoadFailure("empty")
        elif status == _Status.LoadFailedStatus and info.errorCode() != _ABORTED:
            self.failure = _load_failure(info)

    def _is_blank(self) -> bool:
        return self.url().scheme() in ("", "about") and not self.restricted.is_redirecting

    def _note_offsite(self, url: str) -> None:
        if not self._leaving:
            self.failure = LoadFailure("offsite", url, self.restricted.interceptor.confined_to or "")

    def _note_crash(self) -> None:
        self.failure, self._leaving = LoadFailure("crashed"), False


class HiddenBrowser(QObject):
    """Reads commands from a pipe, runs each in its tab, and writes the replies."""

    _command_read = Signal(object)

    def __init__(self, parent: QObject, setup: BrowserSetup, commands: BinaryIO, replies: BinaryIO) -> None:
        super().__init__(parent)
        self._replies = replies
        self._profile = BrowserProfile(self)
        self._profile.present_as(setup.user_agent, setup.proxy)
        self._tabs: dict[int, HiddenTab] = {}
        self._command_read.connect(self._run_command, Qt.ConnectionType.QueuedConnection)
        threading.Thread(target=self._read_commands, args=(commands,), daemon=True).start()

    def _read_commands(self, commands: BinaryIO) -> None:
        for line in commands:
            self._command_read.emit(msgspec.json.decode(line, type=BrowserCommand))
        # Nothing is on disk, and Chromium's own processes end with this one.
        os._exit(0)

    def _run_command(self, command: BrowserCommand) -> None:
        if command.tab not in self._tabs:
            self._tabs[command.tab] = HiddenTab(self._profile)
        tab = self._tabs[command.tab]

        def reply(answers: list[str]) -> None:
            answer = BrowserReply(command.number, answers, self._profile.take_cookie_changes(), tab.failure)
            self._replies.write(msgspec.json.encode(answer) + b"\n")
            self._replies.flush()

        match command.task:
            case Load() as task:
                tab.open(task)
                reply([])
            case Call(script):
                tab.call(script, reply)
            case Leave(keep):
                if keep:
                    tab.leave()
                else:
                    self._tabs.pop(command.tab).discard()
                reply([])


def _load_failure(info: QWebEngineLoadingInfo) -> LoadFailure:
    url, code = info.url().toString(), info.errorCode()
    if info.errorDomain() == _Domain.HttpStatusCodeDomain:
        return LoadFailure("status", url, status=code, headers=_headers(info))
    # With the sandbox on, a crash may be heard of first as a load that failed for no reason.
    if not info.errorString():
        return LoadFailure("crashed")
    fault: LoadFault = "certificate" if info.errorDomain() == _Domain.CertificateErrorDomain else "network"
    return LoadFailure("redirects" if code == _TOO_MANY_REDIRECTS else fault, url, info.errorString())


def _headers(info: QWebEngineLoadingInfo) -> dict[str, str]:
    headers: Any = info.responseHeaders()
    return {latin_text(name).title(): latin_text(values[0]) for name, values in headers.items()}


def _proxy_flags(proxy: str | None) -> list[str]:
    """Return Chromium's flags for a proxy, which it would otherwise bypass for loopback addresses."""
    if proxy is None:
        return []
    parts = urlsplit(proxy)
    return [
        f"--proxy-server={parts.scheme}://{parts.netloc.rpartition('@')[2]}",
        "--proxy-bypass-list=<-loopback>",
    ]


def main() -> None:
    # Only replies may reach the pipe; whatever a library prints goes to the log.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    setup = msgspec.json.decode(sys.stdin.buffer.readline(), type=BrowserSetup)
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    # The second flag lets a page's address change more than 20 times a second.
    prepare_chromium("--disable-gpu", "--disable-ipc-flooding-protection", *_proxy_flags(setup.proxy))
    application = QApplication(["PagePluck"])
    application.setQuitOnLastWindowClosed(False)
    HiddenBrowser(application, setup, sys.stdin.buffer, replies)
    application.exec()


if __name__ == "__main__":
    main()
