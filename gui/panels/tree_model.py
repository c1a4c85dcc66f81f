"""A page's nodes as a Qt tree. Children are listed only when they are first asked for."""

from __future__ import annotations

import weakref
from functools import cached_property
from typing import Any

from lxml import etree
from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from pagepluck.core.document import Leaf, Node, Positions, children_of, is_element, name_of, parent_of
from pagepluck.gui.widgets.text import plain_tip, shorten
from pagepluck.gui.widgets.theme import colours

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
_ROLE = Qt.ItemDataRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable


class _Item:
    def __init__(self, node: Node, parent: _Item | None, row: int) -> None:
        self.node, self.row = node, row
        # Weak, or the page's whole tree would stay in memory until the garbage collector's rare full pass.
        self.parent = parent and weakref.ref(parent)

    @cached_property
    def children(self) -> list[_Item]:
        nodes = [] if isinstance(self.node, Leaf) else children_of(self.node)
        return [_Item(node, self, row) for row, node in enumerate(nodes)]

    @cached_property
    def by_node(self) -> dict[Node, _Item]:
        return {item.node: item for item in self.children}


class NodeTreeModel(QAbstractItemModel):
    """A tree model over a page's nodes."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.matches: set[Node] = set()
        self._positions: Positions | None = None
        self._top: list[_Item] = []

    def show(self, positions: Positions | None) -> None:
        self.beginResetModel()
        self._positions = positions
        self._top = [
            _Item(node, None, row) for row, node in enumerate(positions.top_nodes() if positions else ())
        ]
        self.endResetModel()

    def node_at(self, index: Index) -> Node | None:
        return index.internalPointer().node if index.isValid() else None

    def index_of(self, node: Node) -> QModelIndex:
        """Return a node's index. Text that is only white space has no row, and gives its element's."""
        root, *way_down = path_to(node)
        item = next((top for top in self._top if top.node == root), None)
        for below in way_down:
            item = item and item.by_node.get(below, item)
        return self.createIndex(item.row, 0, item) if item else TOP

    def index(self, row: int, column: int, parent: Index = TOP) -> QModelIndex:
        items = parent.internalPointer().children if parent.isValid() else self._top
        return self.createIndex(row, column, items[row]) if 0 <= row < len(items) else TOP

    def parent(self, child: Index = TOP) -> QModelIndex:  # type: ignore[override]
        if not child.isValid() or child.internalPointer().parent is None:
            return TOP
        above = child.internalPointer().parent()
        return self.createIndex(above.row, 0, above)

    def rowCount(self, parent: Index = TOP) -> int:
        if parent.column() > 0:
            return 0
        return len(parent.internalPointer().children if parent.isValid() else self._top)

    def hasChildren(self, parent: Index = TOP) -> bool:
        # Qt asks this of every child of a node that it opens, and there may be tens of thousands.
        if (item := parent.internalPointer()) is None:
            return True
        node = item.node
        if isinstance(node, Leaf):
            return False
        return len(node) > 0 or (is_element(node) and bool(node.text or node.keys()))

    def columnCount(self, parent: Index = TOP) -> int:
        return 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        return (self.tr("Node"), self.tr("Line:column"))[section] if role == _ROLE.DisplayRole else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        node = self.node_at(index)
        if node is None:
            return None
        if role == _ROLE.DisplayRole:
            return self._position_text(node) if index.column() else shorten(describe(node), 160)
        if role == _ROLE.ForegroundRole:
            return QColor(colours().muted if index.column() else _colour(node))
        if role == _ROLE.BackgroundRole and node in self.matches:
            return QColor(colours().match)
        return plain_tip(describe(node)) if role == _ROLE.ToolTipRole else None

    def _position_text(self, node: Node) -> str:
        positions = self._positions
        if positions is None or not positions.is_written(node):
            return self.tr("implied")
        return "{}:{}".format(*positions.line_and_column(positions.span(node)[0]))


def path_to(node: Node | None) -> list[Node]:
    """Return the nodes from the top of the tree down to this one."""
    path = []
    while node is not None:
        path.append(node)
        node = parent_of(node)
    return path[::-1]


def describe(node: Node) -> str:
    """Return a node on one line, much as it is written."""
    if isinstance(node, Leaf):
        if node.kind == "attribute":
            return f'@{name_of(node.owner, node.name)} = "{node.value}"'
        return node.value if node.kind == "doctype" else f'"{node.value.strip()}"'
    if not is_element(node):
        return etree.tostring(node, encoding="unicode", with_tail=False)
    named = "".join(f' {key}="{node.get(key)}"' for key in ("id", "class", "key") if node.get(key))
    return f"<{name_of(node)}{named}> {(node.text or '')[:200].strip() if len(node) == 0 else ''}".strip()


def _colour(node: Node) -> str:
    if isinstance(node, Leaf):
        return {"attribute": colours().attribute, "doctype": colours().muted}.get(node.kind, colours().text)
    return colours().tag if is_element(node) else colours().muted
