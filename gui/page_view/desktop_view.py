"""A web view that lays its page out as a desktop browser does, however narrow the view is."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWebEngineWidgets import QWebEngineView
from PySide6.QtWidgets import QWidget

DESKTOP_WIDTH = 1280
"""In CSS pixels, as a run reads style sheets and renders pages."""
_SMALLEST_ZOOM = 0.5


class DesktopView(QWebEngineView):
    """Zooms out until the page is as wide as on a desktop, so that no site shows its tablet layout."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scale = 1.0
        """The user's own zoom, on top of that."""
        # Chromium keeps a zoom for each site.
        self.urlChanged.connect(self._fit)
        self.loadFinished.connect(self._fit)

    def set_scale(self, scale: float) -> None:
        self.scale = min(max(scale, _SMALLEST_ZOOM), 4)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        # One pixel more, as the page's width is rounded down.
        zoom = min(max(self.width() / (DESKTOP_WIDTH + 1), _SMALLEST_ZOOM), 1) * self.scale
        if abs(zoom - self.zoomFactor()) > 1e-4:
            self.setZoomFactor(zoom)
