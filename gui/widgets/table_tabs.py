"""The preview and any other tables, with the tabs that choose among them."""

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget


class TableTabs(QStackedWidget):
    """Shows one table at a time. Its `bar` is laid out apart, so that it stays put when a table grows.

    The bar shows only while there is a choice. Qt's own auto-hiding counts hidden tabs too.
    """

    def __init__(self) -> None:
        super().__init__()
        self.bar = QTabBar(expanding=False)
        self.bar.hide()
        self.bar.currentChanged.connect(self.setCurrentIndex)
        self.currentChanged.connect(self.bar.setCurrentIndex)

    def addTab(self, table: QWidget, title: str) -> int:
        index = self.addWidget(table)
        self.bar.addTab(title)
        self._show_bar()
        return index

    def removeTab(self, index: int) -> None:
        self._leave(index)
        if table := self.widget(index):
            self.removeWidget(table)
        self.bar.removeTab(index)
        self._show_bar()

    def setTabVisible(self, index: int, visible: bool) -> None:
        if not visible:
            self._leave(index)
        self.bar.setTabVisible(index, visible)
        self._show_bar()

    def _leave(self, index: int) -> None:
        if self.currentIndex() == index:
            self.setCurrentIndex(0)

    def _show_bar(self) -> None:
        self.bar.setVisible(sum(map(self.bar.isTabVisible, range(self.count()))) > 1)
