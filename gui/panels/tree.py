"""The DOM tree."""

from PySide6.QtCore import QEvent, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeView

from pagepluck.core.document import positions_of
from pagepluck.core.infer import Click
from pagepluck.gui.panels.tree_model import NodeTreeModel
from pagepluck.gui.state import WindowState


class TreePanel(QTreeView):
    """Shows the page's nodes as a tree."""

    picked = Signal(object)
    """A double click on a value, or Enter."""
    asked = Signal(object, QPoint)

    def __init__(self, state: WindowState) -> None:
        super().__init__(uniformRowHeights=True, indentation=12)
        self.setMouseTracking(True)
        self._state = state
        self._following = False
        self.nodes = NodeTreeModel(self)
        self.setModel(self.nodes)
        self.setAccessibleName(self.tr("Tree"))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, self.fontMetrics().horizontalAdvance(self.tr("Line:column")) + 18)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._ask)
        self.selectionModel().currentChanged.connect(self._chosen)
        self.entered.connect(lambda index: state.hover(self.nodes.node_at(index)))
        self.doubleClicked.connect(lambda index: None if self.nodes.hasChildren(index) else self._pick(index))
        state.visit_changed.connect(self._load)
        state.node_changed.connect(self._follow)
        state.selector_result_changed.connect(self._highlight)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint from Python, so that Qt keeps the GIL. Else each call to the model waits for it."""
        super().paintEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._state.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._pick(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _load(self) -> None:
        visit = self._state.visit
        self.nodes.show(positions_of(visit.page) if visit else None)
        if visit:
            self.expand(self.nodes.index_of(visit.page.root))
            body = visit.page.root.find("body")
            if body is not None:
                self.expand(self.nodes.index_of(body))

    def _chosen(self, index: QModelIndex) -> None:
        if not self._following and index.isValid():
            self._state.select(self.nodes.node_at(index))

    def _follow(self) -> None:
        node = self._state.node
        if node is None:
            self.selectionModel().clear()
        elif node != self.nodes.node_at(self.currentIndex()):
            self._following = True
            self.setCurrentIndex(self.nodes.index_of(node))
            self.scrollTo(self.currentIndex(), QTreeView.ScrollHint.PositionAtCenter)
            self._following = False

    def _highlight(self) -> None:
        matches = {match.node for match in self._state.selector_result.matches if match.node is not None}
        if matches != self.nodes.matches:
            self.nodes.matches = matches
            self.viewport().update()

    def _pick(self, index: QModelIndex) -> None:
        if (node := self.nodes.node_at(index)) is not None:
            self.picked.emit(Click(node))

    def _ask(self, at: QPoint) -> None:
        if (node := self.nodes.node_at(self.indexAt(at))) is not None:
            self.asked.emit(Click(node), self.viewport().mapToGlobal(at))
