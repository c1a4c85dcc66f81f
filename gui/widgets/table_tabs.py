"""The tabs under the page: the preview, and any other tables."""

from PySide6.QtWidgets import QTabWidget


class TableTabs(QTabWidget):
    """Tabs whose bar shows only while there is a choice. Qt's own auto-hiding counts hidden tabs too."""

    def setTabVisible(self, index: int, visible: bool) -> None:
        super().setTabVisible(index, visible)
        self._show_bar()

    def tabInserted(self, index: int) -> None:
        self._show_bar()

    def tabRemoved(self, index: int) -> None:
        self._show_bar()

    def _show_bar(self) -> None:
        self.tabBar().setVisible(sum(map(self.isTabVisible, range(self.count()))) > 1)
