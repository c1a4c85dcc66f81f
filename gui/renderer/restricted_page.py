"""A web page that runs untrusted scripts with no local files, windows, dialogs, downloads or devices."""

import hashlib
import json
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QByteArray, QObject, QTimer, QUrl, Signal
from PySide6.QtNetwork import QAuthenticator, QNetworkProxy
from PySide6.QtWebEngineCore import (
    QWebEngineCertificateError,
    QWebEngineFrame,
    QWebEngineHttpRequest,
    QWebEnginePage,
    QWebEngineSettings,
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
)

from pagepluck.core.document import is_related_site, origin_of
from pagepluck.core.fetch import MOST_REDIRECTS, Load, ScopedHeaders, trusted_certificates
from pagepluck.gui.renderer.profile import ISOLATED, BrowserProfile, early_script, latin_bytes, script_source
from pagepluck.gui.renderer.script_answers import freeing_answer

Resource = QWebEngineUrlRequestInfo.ResourceType
_Setting = QWebEngineSettings.WebAttribute
_SCHEMES = frozenset(("http", "https", "ws", "wss", "about", "blob", "data"))
_SWITCHED_OFF = (
    _Setting.JavascriptCanOpenWindows,
    _Setting.LocalContentCanAccessFileUrls,
    _Setting.NavigateOnDropEnabled,
    _Setting.PdfViewerEnabled,
    _Setting.ScreenCaptureEnabled,
    _Setting.AutoLoadIconsForPage,
)
_CHECK_INTERVAL_MS = 50
_FRAME_TIMEOUT_MS = 3000


class RequestInterceptor(QWebEngineUrlRequestInterceptor):
    """Blocks a page's forbidden requests, and adds the recipe's headers to those for its own site."""

    def __init__(self, parent: QObject, skipped: frozenset[Resource]) -> None:
        super().__init__(parent)
        self.headers = ScopedHeaders()
        self.own_file = QUrl()
        """The one local file that may be loaded, and only as the page itself."""
        self.confined_to: str | None = None
        self._skipped = skipped

    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        url, kind = info.requestUrl(), info.resourceType()
        if kind in self._skipped or not self.allows(url, kind == Resource.ResourceTypeMainFrame):
            info.block(True)
            return
        if _origin(url) in self.headers.origins:
            is_page = kind == Resource.ResourceTypeMainFrame
            for name, value in self.headers.values.items():
                if is_page or name not in self.headers.page_only:
                    info.setHttpHeader(latin_bytes(name), latin_bytes(value))

    def allows(self, url: QUrl, is_page: bool) -> bool:
        if url.isLocalFile():
            return is_page and url.toLocalFile() == self.own_file.toLocalFile()
        return url.scheme() in _SCHEMES and not (is_page and self.is_offsite(url))

    def is_offsite(self, url: QUrl) -> bool:
        is_web = url.scheme() in ("http", "https")
        return is_web and self.confined_to is not None and not is_related_site(self.confined_to, _origin(url))


class RestrictedPage(QWebEnginePage):
    dialog_blocked = Signal(str)
    """The page tried to show a dialog with this text."""
    went_offsite = Signal(str)
    """The page tried to go to this address, off the site that it is confined to."""

    def __init__(
        self, profile: BrowserProfile, parent: QObject, skipped: frozenset[Resource] = frozenset()
    ) -> None:
        super().__init__(profile, parent)
        self.interceptor = RequestInterceptor(self, skipped)
        self.is_redirecting = self._on_own_site = False
        self._fresh_loads = 0
        self.setUrlRequestInterceptor(self.interceptor)
        self.setAudioMuted(True)
        self.certificateError.connect(_judge_certificate)
        self.permissionRequested.connect(lambda permission: permission.deny())
        self.proxyAuthenticationRequired.connect(lambda url, login, host: _sign_in(profile.proxy, login))
        settings = self.settings()
        # For a page that declares none, Chromium detects every common encoding but this one.
        settings.setDefaultTextEncoding("utf-8")
        settings.setUnknownUrlSchemePolicy(
            QWebEngineSettings.UnknownUrlSchemePolicy.DisallowUnknownUrlSchemes
        )
        for setting in _SWITCHED_OFF:
            settings.setAttribute(setting, False)

    def open(self, task: Load) -> None:
        request, self.interceptor.headers = task.request, task.headers
        self.interceptor.confined_to = task.confined_to
        self.scripts().clear()
        if task.storage:
            given = json.dumps([origin_of(request.url), task.storage])
            self.scripts().insert(early_script(f"({script_source('storage.js')})(...{given});", ISOLATED))
        url = QUrl.fromEncoded(request.url.encode())
        self.interceptor.own_file, self._fresh_loads = url, 0
        sent = QWebEngineHttpRequest(url)
        if request.body is not None:
            sent.setMethod(QWebEngineHttpRequest.Method.Post)
            sent.setPostData(QByteArray(request.body))
            sent.setHeader(b"Content-Type", latin_bytes(request.content_type or "application/octet-stream"))
        if request.referer:
            sent.setHeader(b"Referer", latin_bytes(request.referer))
        self.load(sent)

    def ask_frames(self, script: str, done: Callable[[list[str]], object]) -> None:
        """Run a script in every frame and pass on the answers, the top frame's first.

        There are none if the page was left meanwhile.
        """
        _FramesCall(self, script, done)

    def acceptNavigationRequest(
        self, url: QUrl | str, kind: QWebEnginePage.NavigationType, is_page: bool
    ) -> bool:
        url, own = QUrl(url), self.interceptor.headers
        if is_page and self.interceptor.is_offsite(url):
            self.went_offsite.emit(url.toString())
            return False
        if is_page and own.values:
            was_own, self._on_own_site = self._on_own_site, _origin(url) in own.origins
            if was_own != self._on_own_site and kind == QWebEnginePage.NavigationType.NavigationTypeRedirect:
                # Qt WebEngine carries headers along a redirect to any site, so that one is loaded afresh.
                self._fresh_loads += 1
                self.is_redirecting = self._fresh_loads <= MOST_REDIRECTS
                if self.is_redirecting:
                    QTimer.singleShot(0, self, lambda: self.load(url))
                return False
            self.is_redirecting = False
        return self.interceptor.allows(url, is_page)

    def javaScriptAlert(self, origin: QUrl | str, message: str) -> None:
        self.dialog_blocked.emit(message)

    def javaScriptConfirm(self, origin: QUrl | str, message: str) -> bool:
        self.dialog_blocked.emit(message)
        return False

    def javaScriptPrompt(self, origin: QUrl | str, message: str, default: str) -> tuple[bool, str]:
        self.dialog_blocked.emit(message)
        return False, ""

    def javaScriptConsoleMessage(self, level: object, message: str, line: int, source: str) -> None:
        """Drop the page's log."""

    def chooseFiles(self, mode: object, old: object, types: object) -> list[str]:
        return []


class _FramesCall(QObject):
    """Runs one script in all frames. A frame that hangs or vanishes does not hold up the rest."""

    def __init__(self, page: RestrictedPage, script: str, done: Callable[[list[str]], object]) -> None:
        super().__init__(page)
        self._frames = [(frame, frame.url()) for frame in _frames(page.mainFrame())]
        self._answers: dict[int, str] = {}
        self._done: Callable[[list[str]], object] | None = done
        self._checks = 0
        self.startTimer(_CHECK_INTERVAL_MS)
        page.runJavaScript(script, ISOLATED, freeing_answer(partial(self._take, 0)))
        for place, (frame, _) in enumerate(self._frames[1:], 1):
            frame.runJavaScript(script, ISOLATED, freeing_answer(partial(self._take, place)))

    def timerEvent(self, event: object) -> None:
        """Give up on the frames that have gone elsewhere, which never answer."""
        self._checks += 0 in self._answers
        for place, (frame, url) in enumerate(self._frames):
            gone = not frame.isValid() or frame.url() != url
            if place not in self._answers and (gone or self._checks * _CHECK_INTERVAL_MS > _FRAME_TIMEOUT_MS):
                self._take(place, "")

    def _take(self, place: int, answer: str) -> None:
        self._answers[place] = answer
        if len(self._answers) == len(self._frames) and (done := self._done):
            self._done = None
            done([text for _, text in sorted(self._answers.items()) if text] if self._answers[0] else [])
            self.deleteLater()


def _judge_certificate(error: QWebEngineCertificateError) -> None:
    shown = [hashlib.sha256(own.toDer().data()).hexdigest() for own in error.certificateChain()[:1]]
    if trusted_certificates().get(_origin(error.url())) in shown:
        error.acceptCertificate()
    else:
        error.rejectCertificate()


def _sign_in(proxy: QNetworkProxy, login: QAuthenticator) -> None:
    if proxy.user():
        login.setUser(proxy.user())
        login.setPassword(proxy.password())


def _origin(url: QUrl) -> str:
    return origin_of(url.toString(QUrl.ComponentFormattingOption.FullyEncoded))


def _frames(frame: QWebEngineFrame) -> Iterator[QWebEngineFrame]:
    yield frame
    for child in frame.children():
        yield from _frames(child)
