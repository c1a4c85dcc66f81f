"""The tabs beside the page. Those that are seldom needed wait in a menu."""

from functools import partial

from PySide6.QtWidgets import QMenu, QTabWidget, QToolButton, QWidget


class InspectorTabs(QTabWidget):
    """Tabs of which some stay hidden until they are chosen from a menu."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting = QMenu(self)
        self.more = QToolButton()
        self.more.setText(self.tr("Panels…"))
        self.more.setProperty("role", "link")
        self.more.clicked.connect(self._list)
        self.setCornerWidget(self.more)
        self.currentChanged.connect(lambda index: self.setTabVisible(index, True))

    def add_on_demand(self, panel: QWidget, title: str) -> None:
        """Add a panel whose tab appears when it is first made current."""
        self.setTabVisible(self.addTab(panel, title), False)
        self._waiting.addAction(title, partial(self.setCurrentWidget, panel))

    def _list(self) -> None:
        self._waiting.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
