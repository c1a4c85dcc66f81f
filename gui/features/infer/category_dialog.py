"""The dialog in which a menu's categories are ticked."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from pagepluck.core.document import Element
from pagepluck.core.i18n import tr
from pagepluck.core.infer import Category, CategoryTree
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons, push_button, side_by_side
from pagepluck.gui.widgets.text import plain_label, shorten

_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class CategoryDialog(Dialog):
    """Shows a menu as a tree of tick boxes, and gives `choose` the entries that were ticked."""

    def __init__(
        self, parent: QWidget, tree: CategoryTree, choose: Callable[[frozenset[Element]], object]
    ) -> None:
        super().__init__(parent, tr("Choose the categories"), 420)
        self._taken = tree.taken
        self._ends: list[tuple[Element, QTreeWidgetItem]] = []
        self.list = QTreeWidget()
        self.list.setHeaderHidden(True)
        self.list.setAccessibleName(self.windowTitle())
        self.list.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self._add(self.list.invisibleRootItem(), tree.top)
        self.list.expandAll()
        buttons = dialog_buttons(self)
        self.list.itemChanged.connect(lambda: buttons.button(Button.Ok).setEnabled(self._has_ticks()))
        self.accepted.connect(lambda: choose(self._ticked()))
        every = side_by_side(
            push_button(self.tr("Tick all"), partial(self._tick_all, ticked=True)),
            push_button(self.tr("Tick none"), partial(self._tick_all, ticked=False)),
        )
        advice = plain_label(self.tr("A run reads the categories that are ticked."), role="muted", wrap=True)
        self.stack(advice, self.list, every, buttons, stretch={self.list: 1})

    def _add(self, above: QTreeWidgetItem, categories: Sequence[Category]) -> None:
        for category in categories:
            item = QTreeWidgetItem(above, [shorten(category.label, 60)])
            item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 10))
            if category.below:
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                self._add(item, category.below)
            else:
                item.setCheckState(0, _TICKS[category.entry in self._taken])
                self._ends.append((category.entry, item))

    def _tick_all(self, *, ticked: bool) -> None:
        for _, item in self._ends:
            item.setCheckState(0, _TICKS[ticked])

    def _ticked(self) -> frozenset[Element]:
        return frozenset(entry for entry, item in self._ends if item.checkState(0) == _TICKS[True])

    def _has_ticks(self) -> bool:
        return any(item.checkState(0) == _TICKS[True] for _, item in self._ends)
