"""The path from the root to the current node."""

from functools import cache, partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolButton

from pagepluck.core.document import Leaf, Node, is_element, name_of, parent_of
from pagepluck.gui.panels.tree_model import path_to
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.text import menu_text, plain_label

_MOST = 12


class Breadcrumb(QFrame):
    """Shows the current node's ancestors. Deeper crumbs stay, so the way back down is one click."""

    def __init__(self, state: WindowState) -> None:
        super().__init__()
        self._state = state
        self._path: list[Node] = []
        """From the root down."""
        self._nodes: list[Node] = []
        """The stretch of that path that fits."""
        self.setProperty("role", "bar")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(self.tr("Path of the current node"))
        row = QHBoxLayout(self)
        row.setSpacing(0)
        row.setContentsMargins(8, 1, 8, 1)
        self._empty = plain_label(self.tr("Nothing is selected"), role="muted")
        row.addWidget(self._empty)
        self.crumbs = [self._crumb(index) for index in range(_MOST)]
        for crumb in self.crumbs:
            row.addWidget(crumb)
        row.addStretch()
        self.setFixedHeight(self.fontMetrics().height() + 12)
        state.node_changed.connect(self._follow)
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fill()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Enter:
            nodes: dict[QObject, Node] = dict(zip(self.crumbs, self._nodes, strict=False))
            self._state.hover(nodes.get(watched))
        elif event.type() == QEvent.Type.Leave:
            self._state.hover(None)
        return False

    def _crumb(self, index: int) -> QToolButton:
        crumb = QToolButton()
        crumb.setCheckable(True)
        crumb.setProperty("role", "crumb")
        crumb.clicked.connect(partial(self._choose, index))
        crumb.installEventFilter(self)
        return crumb

    def _choose(self, index: int, _checked: bool = False) -> None:
        self._state.select(self._nodes[index])
        self._fill()

    def _follow(self) -> None:
        node = self._state.node
        if node not in self._path:
            self._path = path_to(node)
        self._fill()

    def _fill(self) -> None:
        current = self._state.node
        nodes, text, room = self._path, self.fontMetrics(), self.width() - 16
        width = cache(lambda node: text.horizontalAdvance(_name(node)) + 20)
        while len(nodes) > _MOST or (len(nodes) > 1 and sum(map(width, nodes)) > room):
            nodes = nodes[:-1] if current in nodes[:2] and nodes[-1] != current else nodes[1:]
        self._nodes = nodes
        self._empty.setVisible(not nodes)
        for index, crumb in enumerate(self.crumbs):
            crumb.setVisible(index < len(nodes))
            if index < len(nodes):
                crumb.setText(menu_text(_name(nodes[index])))
                crumb.setChecked(nodes[index] == current)


def _name(node: Node) -> str:
    if isinstance(node, Leaf):
        return {"attribute": f"› @{node.name}", "doctype": "doctype"}.get(node.kind, "› text")
    if not is_element(node):
        return "› comment"
    classes = node.get("class", "").split()
    name = name_of(node) + (f".{classes[0][:14]}" if classes else "")
    return name if parent_of(node) is None else f"› {name}"
