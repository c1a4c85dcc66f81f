"""A viewer of Markdown files. Qt gives their headings no anchors, and applies no style sheet to them."""

import re

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from pagepluck.gui.widgets.theme import colours

_PICTURE_WIDTH = 740


class MarkdownView(QTextBrowser):
    """Shows Markdown files by their URLs, with working links to headings."""

    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.document().setDocumentMargin(16)
        self.sourceChanged.connect(self._finish)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        # Qt's own scaling makes the text in a screenshot unreadable.
        ratio, whole = self.devicePixelRatio(), QImage(self.source().resolved(QUrl(name)).toLocalFile())
        picture = whole.scaledToWidth(
            round(min(whole.width(), _PICTURE_WIDTH) * ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(ratio)
        return picture

    def _finish(self, url: QUrl) -> None:
        document = self.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.blockFormat().headingLevel():
                _finish_heading(block)
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _finish_table(frame)
        self.scrollToAnchor(url.fragment())


def _finish_heading(block: QTextBlock) -> None:
    """Give a heading its margin, and an anchor named as on GitHub so that links work in both places."""
    anchor, style, cursor = QTextCharFormat(), block.blockFormat(), QTextCursor(block)
    anchor.setAnchor(True)
    anchor.setAnchorNames([re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-")])
    style.setTopMargin(20)
    cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
    cursor.mergeCharFormat(anchor)
    cursor.setBlockFormat(style)


def _finish_table(table: QTextTable) -> None:
    style = table.format()
    style.setBorderBrush(QColor(colours().line))
    style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    style.setCellPadding(5)
    style.setTopMargin(8)
    table.setFormat(style)
