"""What the site answered: status, redirects and headers."""

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.text import plain_tip


class ResponsePanel(QTreeWidget):
    """Lists the shown page's status, redirects and headers."""

    def __init__(self, state: WindowState) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self._state = state
        self.setAccessibleName(self.tr("Response"))
        self.setColumnWidth(0, 170)
        state.visit_changed.connect(self._load)

    def _load(self) -> None:
        self.clear()
        if (visit := self._state.visit) is None:
            return
        response = visit.response
        facts = [
            (self.tr("Status"), f"{response.status} {response.reason}"),
            (self.tr("Address"), response.url),
            (self.tr("Size"), QLocale().formattedDataSize(len(visit.page.data))),
            (self.tr("Encoding"), visit.page.encoding),
        ]
        self.addTopLevelItems([_item(*fact) for fact in facts])
        groups = {
            self.tr("Redirects"): [(str(status), url) for status, url in response.redirects],
            self.tr("Headers"): list(response.headers.items()),
        }
        for title, entries in groups.items():
            group = _item(title, "" if entries else self.tr("none"))
            group.addChildren([_item(*entry) for entry in entries])
            self.addTopLevelItem(group)
        self.expandAll()


def _item(name: str, value: str) -> QTreeWidgetItem:
    item = QTreeWidgetItem([name, value])
    item.setToolTip(1, plain_tip(value))
    return item
