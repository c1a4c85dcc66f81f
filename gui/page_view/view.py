"""The page view."""

import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from PySide6.QtCore import QFile, QPoint, Qt, QTimer, QUrl, Signal
from PySide6.QtWebChannel import QWebChannel
from PySide6.QtWebEngineCore import QWebEnginePage, QWebEngineScript, QWebEngineSettings

from pagepluck.core.document import Node, element_of
from pagepluck.core.infer import Click
from pagepluck.gui.page_view.desktop_view import DesktopView
from pagepluck.gui.page_view.web_channel_bridge import PickerBridge
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.theme import COLUMN_COLOURS

WORLD = int(QWebEngineScript.ScriptWorldId.ApplicationWorld)
# The end of an earlier load may be reported late, so the blank page says which one it is.
_BLANK_SERIAL = "document.documentElement.dataset.blank"
_SLICE = 500_000


class PageView(DesktopView):
    """Shows a copy of the page with no scripts, marks its rows and columns, and reports clicks."""

    clicked = Signal(object)
    asked = Signal(object, QPoint)
    """A right click: the `Click`, and where on the screen."""
    moved = Signal(str)
    """An arrow key or Enter."""

    def __init__(self, state: WindowState) -> None:
        super().__init__()
        self.ready = False
        self._state = state
        self._written = True
        self._styled = True
        self._revealed: Node | None = None
        self._bridge = PickerBridge(self)
        self.setPage(_StaticPage(self, self._bridge))
        self.setAccessibleName(self.tr("Page"))
        self.setAcceptDrops(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.loadFinished.connect(lambda: self.page().runJavaScript(_BLANK_SERIAL, WORLD, self._write))
        events = self._bridge.events
        events.started.connect(self._started)
        events.hovered.connect(state.hover)
        events.clicked.connect(self._clicked)
        events.asked.connect(
            lambda click, at: self.asked.emit(click, self.mapToGlobal(at * self.zoomFactor()))
        )
        events.moved.connect(self.moved)
        state.visit_changed.connect(self._load)
        state.node_changed.connect(self._mark_current)
        state.hover_changed.connect(lambda: self._mark("hover", [(state.hovered, "")]))
        state.reveal.connect(self._reveal)
        state.selector_result_changed.connect(self._mark_matches)
        state.preview_changed.connect(self._mark_columns)

    def hide_cover(self, node: Node) -> None:
        self._call("hide", self._number(node))

    def use_styles(self, wanted: bool) -> None:
        self._styled = wanted
        self._call("useStyles", wanted)

    def _reveal(self, node: Node | None) -> None:
        """Scroll to a node, now or as soon as the page has been written."""
        self._revealed = node
        self._call("reveal", self._number(node))

    def _load(self) -> None:
        self.ready, self._revealed = False, None
        self._bridge.serial += 1
        self._bridge.page = page = self._state.page
        self._written = page is None
        # setHtml fails from about 0.9 MB, so it only sets the address, and the page is written in afterwards.
        self.setHtml(
            f"<!doctype html><html data-blank={self._bridge.serial}>", QUrl(page.url if page else "")
        )

    def _write(self, serial: object) -> None:
        visit = self._state.visit
        if self._written or serial != str(self._bridge.serial) or visit is None:
            return
        self._written = True
        self._send(self._bridge.serial, visit.display_copy, 0)

    def _send(self, serial: int, html: str, start: int) -> None:
        """Write the page in slices: handing over megabytes at once would stall the window."""
        if serial != self._bridge.serial:
            return
        end = start + _SLICE
        script = f"(window.slices ??= []).push({json.dumps(html[start:end])});"
        if end < len(html):
            QTimer.singleShot(0, self, lambda: self._send(serial, html, end))
        else:
            drawing = self.tr(
                "A drawing made by the page's scripts. It has no text to pick. Browse shows it."
            )
            script += "document.open(); document.write(slices.splice(0).join('')); document.close();"
            script += f"{_picker()}(...{json.dumps([COLUMN_COLOURS, serial, drawing])});"
        self.page().runJavaScript(f"{script} undefined", WORLD)

    def _started(self) -> None:
        self.ready = True
        self.use_styles(self._styled)
        self._mark_columns()
        self._mark_matches()
        self._reveal(self._revealed)
        self._mark_current()

    def _clicked(self, click: Click) -> None:
        self.setFocus()
        self.clicked.emit(click)

    def _mark_current(self) -> None:
        self._mark("current", [(self._state.node, "")])
        self._call("reveal", self._number(self._state.node))

    def _mark_matches(self) -> None:
        self._mark("match", ((match.node, "") for match in self._state.selector_result.matches))

    def _mark_columns(self) -> None:
        preview, page, first = self._state.preview, self._state.page, self._state.columns_above
        rows = [row for row in preview.rows if row.page is page]
        colours = [str((first + index) % len(COLUMN_COLOURS)) for index in range(len(preview.columns))]
        self._mark("row", [(row.element, "") for row in rows if row.element is not row.page.root])
        self._mark("next", [(button, "") for button in preview.next_buttons])
        # Backwards, so that a node in several columns has the colour of the first.
        self._mark("column", [(node, colours[index]) for row in rows for index, node in row.located][::-1])

    def _mark(self, kind: str, nodes: Iterable[tuple[Node | None, str]]) -> None:
        self._call("mark", kind, [(self._number(node), value) for node, value in nodes if node is not None])

    def _number(self, node: Node | None) -> int:
        page = self._bridge.page
        element = None if node is None else element_of(node)
        return page.numbers.get(element, -1) if page and element is not None else -1

    def _call(self, name: str, *arguments: object) -> None:
        if self.ready:
            self.page().runJavaScript(f"pluck.{name}(...{json.dumps(arguments)})", WORLD)


class _StaticPage(QWebEnginePage):
    """A web page that runs none of the site's scripts and goes nowhere by itself."""

    def __init__(self, view: PageView, bridge: PickerBridge) -> None:
        super().__init__(view)
        setting = QWebEngineSettings.WebAttribute
        for off in (setting.JavascriptEnabled, setting.NavigateOnDropEnabled, setting.DnsPrefetchEnabled):
            self.settings().setAttribute(off, False)
        # A page saved on disk still takes its styles and pictures from its site.
        self.settings().setAttribute(setting.LocalContentCanAccessRemoteUrls, True)
        channel = QWebChannel(self)
        channel.registerObject("bridge", bridge)
        self.setWebChannel(channel, WORLD)

    def acceptNavigationRequest(
        self, url: QUrl | str, kind: QWebEnginePage.NavigationType, main: bool
    ) -> bool:
        return kind == QWebEnginePage.NavigationType.NavigationTypeTyped if main else True

    def javaScriptConsoleMessage(self, *message: object) -> None:
        """Drop the console's messages about blocked scripts and missing files."""


@cache
def _picker() -> str:
    channel = QFile(":/qtwebchannel/qwebchannel.js")
    channel.open(QFile.OpenModeFlag.ReadOnly)
    picker = (files("pagepluck.resources") / "window" / "picker.js").read_text(encoding="utf-8")
    return f"{bytes(channel.readAll().data()).decode()};\n{picker}"
