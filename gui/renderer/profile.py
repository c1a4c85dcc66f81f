"""An off-the-record browser profile that injects PagePluck's scripts and syncs cookies both ways."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from urllib.parse import unquote, urlsplit

from PySide6.QtCore import QByteArray, QDateTime, QObject, QUrl, Signal
from PySide6.QtNetwork import QNetworkCookie, QNetworkProxy
from PySide6.QtWebEngineCore import QWebEngineProfile, QWebEngineScript

from pagepluck.core.fetch import PRODUCT, Cookie

ISOLATED = QWebEngineScript.ScriptWorldId.ApplicationWorld
_ISOLATED_SCRIPTS = ("unmarked_grids.js", "grids.js", "grid_columns.js", "snapshot.js", "page.js")
_MARKER_HOST = "pagepluck.invalid"
_LONG_AGO = 1


class BrowserProfile(QWebEngineProfile):
    cookies_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._own_agent = f"{self.httpUserAgent()} {PRODUCT}"
        self._changes: dict[tuple[str, str, str], Cookie] = {}
        self._held: set[tuple[str, str, str]] = set()
        self._when_set: dict[str, Callable[[], object]] = {}
        self._markers = 0
        self.proxy = QNetworkProxy()
        self.setPersistentPermissionsPolicy(QWebEngineProfile.PersistentPermissionsPolicy.AskEveryTime)
        self.add_script(script_source("activity.js"), QWebEngineScript.ScriptWorldId.MainWorld)
        self.add_script(script_source("same_window.js"), QWebEngineScript.ScriptWorldId.MainWorld)
        self.add_script("".join(map(script_source, _ISOLATED_SCRIPTS)), ISOLATED)
        self.cookieStore().cookieAdded.connect(lambda cookie: self._note(_from_qt(cookie), added=True))
        self.cookieStore().cookieRemoved.connect(lambda cookie: self._note(_from_qt(cookie), added=False))

    def present_as(self, user_agent: str | None, proxy: str | None) -> None:
        self.setHttpUserAgent(user_agent or self._own_agent)
        self.proxy = _proxy(proxy) if proxy else QNetworkProxy()

    def add_script(self, source: str, world: QWebEngineScript.ScriptWorldId) -> None:
        self.scripts().insert(early_script(source, world))

    def set_cookies(self, cookies: Iterable[Cookie], then: Callable[[], object]) -> None:
        """Set cookies, and call `then` once they are stored.

        The store works in order, so the arrival of a last marker cookie shows that all are in.
        """
        self._markers += 1
        self._when_set[str(self._markers)] = then
        for cookie in (*cookies, Cookie("marker", str(self._markers), _MARKER_HOST)):
            origin = f"{'https' if cookie.secure else 'http'}://{cookie.domain.lstrip('.')}"
            self.cookieStore().setCookie(_to_qt(cookie), QUrl(origin))

    def take_cookie_changes(self) -> list[Cookie]:
        changes, self._changes = self._changes, {}
        return list(changes.values())

    def _note(self, cookie: Cookie, *, added: bool) -> None:
        key = (cookie.name, cookie.domain, cookie.path)
        if cookie.domain == _MARKER_HOST:
            self._when_set.pop(cookie.value, lambda: None)()
        # Qt WebEngine reports a cookie that is set again to the same value as removed twice.
        elif added or key not in self._held:
            self._held.add(key)
            self._changes[key] = cookie
        else:
            self._held.remove(key)
            self._changes[key] = cookie._replace(expires=_LONG_AGO)
        self.cookies_changed.emit()


def early_script(source: str, world: QWebEngineScript.ScriptWorldId) -> QWebEngineScript:
    """Build a script that runs in every frame, before the frame's own."""
    script = QWebEngineScript()
    script.setSourceCode(source)
    script.setWorldId(world)
    script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
    script.setRunsOnSubFrames(True)
    return script


def script_source(name: str) -> str:
    return files("pagepluck.resources").joinpath("browsing", name).read_text(encoding="utf-8")


def _proxy(address: str) -> QNetworkProxy:
    parts = urlsplit(address)
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    return QNetworkProxy(
        QNetworkProxy.ProxyType.HttpProxy, parts.hostname or "", parts.port or 80, user, password
    )


def latin_text(data: QByteArray) -> str:
    """Decode a header or cookie as one character a byte."""
    return bytes(data.data()).decode("latin-1")


def latin_bytes(text: str) -> bytes:
    return text.encode("latin-1", "replace")


def _from_qt(cookie: QNetworkCookie) -> Cookie:
    name, value = latin_text(cookie.name()), latin_text(cookie.value())
    expires = None if cookie.isSessionCookie() else cookie.expirationDate().toSecsSinceEpoch()
    return Cookie(
        name, value, cookie.domain(), cookie.path(), cookie.isSecure(), expires, None, cookie.isHttpOnly()
    )


def _to_qt(cookie: Cookie) -> QNetworkCookie:
    made = QNetworkCookie(latin_bytes(cookie.name), latin_bytes(cookie.value))
    made.setHttpOnly(cookie.http_only)
    # With a domain set, Chromium would give the cookie to subdomains too.
    if cookie.domain.startswith("."):
        made.setDomain(cookie.domain)
    made.setPath(cookie.path)
    made.setSecure(cookie.secure)
    if cookie.expires is not None:
        made.setExpirationDate(QDateTime.fromSecsSinceEpoch(cookie.expires))
    return made
