"""A page's nodes as a Qt tree. Children are listed only when they are first asked for."""

from __future__ import annotations

import weakref
from functools import cached_property
from math import ceil
from typing import Any

from lxml import etree
from PySide6.QtCore import QAbstractItemModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QColor

from pagepluck.core.document import Leaf, Node, Positions, children_of, is_element, name_of, parent_of
from pagepluck.gui.widgets.item_models import BACKGROUND, DISPLAY, FOREGROUND, TOOL_TIP, TOP, Index
from pagepluck.gui.widgets.text import plain_tip, shorten
from pagepluck.gui.widgets.theme import colours

_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_MOST_UNGROUPED = 500
_GROUP_SIZE = 200
"""Qt asks about every child of a node that it opens, so thousands of children are shown in groups."""


class _Item:
    """A line of the tree: a node, or with no node a group of its parent's children."""

    def __init__(self, node: Node | None, parent: _Item | None, row: int) -> None:
        self.node, self.row = node, row
        # Weak, or the page's whole tree would stay in memory until the garbage collector's rare full pass.
        self.parent = parent and weakref.ref(parent)

    @cached_property
    def members(self) -> list[Node]:
        if self.node is None and self.parent and (parent := self.parent()):
            return parent.members[self.row * _GROUP_SIZE : (self.row + 1) * _GROUP_SIZE]
        return [] if self.node is None or isinstance(self.node, Leaf) else children_of(self.node)

    @cached_property
    def children(self) -> list[_Item]:
        if len(self.members) > _MOST_UNGROUPED:
            return [_Item(None, self, row) for row in range(ceil(len(self.members) / _GROUP_SIZE))]
        return [_Item(node, self, row) for row, node in enumerate(self.members)]

    @cached_property
    def text(self) -> str:
        if self.node is not None:
            return shorten(describe(self.node), 160)
        before = self.row * _GROUP_SIZE
        return f"[{before + 1:,} … {before + len(self.members):,}]"

    @cached_property
    def _places(self) -> dict[Node, int]:
        return {node: place for place, node in enumerate(self.members)}

    def find(self, child: Node) -> _Item:
        """Return a child's item, or this one if the child has none."""
        if (place := self._places.get(child)) is None:
            return self
        if len(self.members) > _MOST_UNGROUPED:
            return self.children[place // _GROUP_SIZE].children[place % _GROUP_SIZE]
        return self.children[place]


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
            item = item and item.find(below)
        return self.createIndex(item.row, 0, item) if item else TOP

    def index(self, row: int, column: int, parent: Index = TOP) -> QModelIndex:
        items = parent.internalPointer().children if parent.isValid() else self._top
        return self.createIndex(row, column, items[row]) if 0 <= row < len(items) else TOP

    def parent(self, child: Index = TOP) -> QModelIndex:  # type: ignore[override]
        if (item := child.internalPointer()) is None or item.parent is None:
            return TOP
        above = item.parent()
        return self.createIndex(above.row, 0, above)

    def rowCount(self, parent: Index = TOP) -> int:
        if parent.column() > 0:
            return 0
        return len(parent.internalPointer().children if parent.isValid() else self._top)

    def hasChildren(self, parent: Index = TOP) -> bool:
        # Qt asks this of every child of a node that it opens, so it does not list their children.
        if (item := parent.internalPointer()) is None or (node := item.node) is None:
            return True
        if isinstance(node, Leaf):
            return False
        return len(node) > 0 or (is_element(node) and bool(node.text or node.keys()))

    def columnCount(self, parent: Index = TOP) -> int:
        return 2

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        return (self.tr("Node"), self.tr("Line:column"))[section] if role == DISPLAY else None

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, FOREGROUND, BACKGROUND, TOOL_TIP) or not (item := index.internalPointer()):
            return None
        node = item.node
        if role == DISPLAY:
            return item.text if not index.column() else "" if node is None else self._position_text(node)
        if role == FOREGROUND:
            return QColor(colours().muted if index.column() or node is None else _colour(node))
        if role == BACKGROUND:
            return QColor(colours().match) if node in self.matches else None
        return None if node is None else plain_tip(describe(node))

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
