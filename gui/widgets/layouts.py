"""Arranging widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSplitter, QVBoxLayout, QWidget


def in_a_column(holder: QWidget, *parts: QWidget, stretch: QWidget) -> QWidget:
    """Fill `holder` with widgets one under another, with no gaps."""
    layout = QVBoxLayout(holder)
    layout.setSpacing(0)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        layout.addWidget(part, int(part is stretch))
    return holder


def make_column(*parts: QWidget, stretch: QWidget) -> QWidget:
    return in_a_column(QWidget(), *parts, stretch=stretch)


def make_overlay(below: QWidget, on_top: QWidget) -> QWidget:
    """Make a widget in which one lies over the upper edge of another, and so never moves it."""
    layout = QGridLayout(holder := QWidget())
    layout.setContentsMargins(0, 0, 0, 0)
    layout.addWidget(below, 0, 0)
    layout.addWidget(on_top, 0, 0, Qt.AlignmentFlag.AlignTop)
    return holder


def split(name: str, orientation: Qt.Orientation, parts: dict[QWidget, int]) -> QSplitter:
    """Make a splitter whose widgets share room in the given proportions."""
    splitter = QSplitter(orientation, handleWidth=1, childrenCollapsible=False)
    splitter.setObjectName(name)
    for index, part in enumerate(parts):
        splitter.addWidget(part)
        splitter.setStretchFactor(index, 1)
    splitter.setSizes([100 * share for share in parts.values()])
    return splitter


def in_a_row(holder: QWidget, *parts: QWidget, stretch: QWidget | None = None) -> QWidget:
    """Fill `holder` with widgets side by side. With no `stretch` they keep to the left."""
    layout = QHBoxLayout(holder)
    layout.setSpacing(4)
    layout.setContentsMargins(8, 3, 8, 3)
    for part in parts:
        layout.addWidget(part, int(part is stretch))
    if stretch is None:
        layout.addStretch()
    return holder
