"""A read-only view of source text that stays quick when the text is megabytes on one line.

Long lines are cut into blocks, the blocks are added a slice at a time, and only those in view are coloured.
Offsets in this class's interface count code points; Qt's own count UTF-16 units.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QTextBlock, QTextCharFormat, QTextCursor, QTextLayout, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from pagepluck.core.document import Span, utf16_length
from pagepluck.gui.panels.syntax_highlighting import json_tokens, markup_tokens
from pagepluck.gui.widgets.theme import code_font, colours

_BLOCK = 600
_SLICE = 30_000
_SLICE_BLOCKS = 500
_MOST_MARKS = 500
# Qt would start a new block or line at each of these.
_BREAKS = re.compile("[\u2028\u2029\ufdd0\ufdd1\ufeff\0]")


class SourceText(QPlainTextEdit):
    """A read-only, coloured view of source text of any size."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setFont(code_font())
        self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        self.setTabStopDistance(2 * self.fontMetrics().horizontalAdvance(" "))
        self.setTextInteractionFlags(
            self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.text = ""
        self.marks: dict[str, Sequence[Span]] = {}
        """Sorted spans, by the colour of their background."""
        self._tokens = markup_tokens
        self._starts: list[int] = []
        self._filled = 0
        self._goal: int | None = None
        self._filling = QTimer(self, singleShot=True)
        self._filling.timeout.connect(self._fill)
        self._painting = QTimer(self, singleShot=True)
        self._painting.timeout.connect(self._decorate)
        self.verticalScrollBar().valueChanged.connect(lambda: self._painting.start())
        self.verticalScrollBar().rangeChanged.connect(lambda: self._painting.start())

    def show_text(self, text: str, *, json: bool) -> None:
        self.text, self._tokens = text, json_tokens if json else markup_tokens
        self._starts, self._filled, self._goal, self.marks = [], 0, None, {}
        self.setExtraSelections([])
        self._filling.stop()
        self.clear()
        self._fill()

    def mark(self, marks: dict[str, Sequence[Span]]) -> None:
        self.marks = marks
        self._painting.start()

    def reveal(self, offset: int) -> None:
        self._goal = offset if offset > self._filled else None
        if self._goal is None:
            cursor = self._cursor_at(offset)
            self.setTextCursor(cursor)
            self.centerCursor()

    def offset_of(self, position: int) -> int:
        block = self.document().findBlock(position)
        if not self._starts or not block.isValid():
            return 0
        units = block.text().encode("utf-16-le")[: 2 * (position - block.position())]
        return self._starts[block.blockNumber()] + len(units.decode("utf-16-le", "ignore"))

    def selected_span(self) -> Span:
        cursor = self.textCursor()
        return self.offset_of(cursor.selectionStart()), self.offset_of(cursor.selectionEnd())

    def createMimeDataFromSelection(self) -> QMimeData:
        """Copy the text as it is in the source, without the cuts between blocks."""
        data = QMimeData()
        data.setText(self.text[slice(*self.selected_span())])
        return data

    def _fill(self) -> None:
        blocks: list[str] = []
        start = self._filled
        stop = min(len(self.text), start + _SLICE)
        while start < stop and len(blocks) < _SLICE_BLOCKS:
            end, after = self._block_end(start)
            self._starts.append(start)
            blocks.append(self.text[start:end])
            start = after
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        first = self._filled == 0
        cursor.insertText(("" if first else "\n") + _BREAKS.sub("\ufffd", "\n".join(blocks)))
        self._filled = start
        if start < len(self.text):
            self._filling.start()
        if first:
            self.reveal(0)
            self._painting.start()
        if self._goal is not None:
            self.reveal(self._goal)

    def _block_end(self, start: int) -> tuple[int, int]:
        """Return where the block that starts here ends, and where the next one starts."""
        limit = start + _BLOCK
        if (newline := self.text.find("\n", start, limit + 1)) >= 0:
            return newline, newline + 1
        tag = self.text.rfind("<", start + _BLOCK // 2, limit) if limit < len(self.text) else -1
        end = tag if tag >= 0 else min(limit, len(self.text))
        return end, end

    def _cursor_at(self, offset: int) -> QTextCursor:
        number = max(bisect_right(self._starts, offset) - 1, 0)
        block = self.document().findBlockByNumber(number)
        cursor = QTextCursor(block)
        inside = utf16_length(block.text()[: offset - self._starts[number]]) if self._starts else 0
        cursor.setPosition(block.position() + inside)
        return cursor

    def _decorate(self) -> None:
        if not self._starts:
            return
        first = self.firstVisibleBlock().blockNumber()
        last = self.cursorForPosition(QPoint(0, self.viewport().height())).blockNumber() + 20
        for number in range(first, min(last + 1, len(self._starts))):
            self._colour(self.document().findBlockByNumber(number))
        start = self._starts[first]
        end = self._starts[last + 1] if last + 1 < len(self._starts) else self._filled
        self.setExtraSelections(
            [
                self._selection(*span, colour)
                for colour, spans in self.marks.items()
                for span in _clip_spans(spans, start, end)
            ]
        )

    def _selection(self, start: int, end: int, colour: str) -> QTextEdit.ExtraSelection:
        cursor = self._cursor_at(start)
        cursor.setPosition(self._cursor_at(end).position(), QTextCursor.MoveMode.KeepAnchor)
        look = QTextCharFormat()
        look.setBackground(QColor(colour))
        selection = QTextEdit.ExtraSelection()
        selection.cursor, selection.format = cursor, look
        return selection

    def _colour(self, block: QTextBlock) -> None:
        if block.userState() == 1:
            return
        block.setUserState(1)
        text, start = block.text(), self._starts[block.blockNumber()]
        end = start + len(text)
        block.layout().setFormats(
            [
                _make_format_range(text, max(begins - start, 0), ends - start, kind)
                for kind, begins, ends in self._tokens(self.text, start, end)
                if ends > start and begins < end
            ]
        )
        self.document().markContentsDirty(block.position(), block.length())


def _clip_spans(spans: Sequence[Span], start: int, end: int) -> list[Span]:
    """Return the parts of sorted spans that lie between two offsets."""
    first = max(bisect_left(spans, (start, 0)) - 1, 0)
    last = min(bisect_left(spans, (end, 0)), first + _MOST_MARKS)
    return [(max(begins, start), min(ends, end)) for begins, ends in spans[first:last] if ends > start]


def _make_format_range(text: str, start: int, end: int, kind: str) -> QTextLayout.FormatRange:
    look = QTextCharFormat()
    look.setForeground(QColor(getattr(colours(), kind)))
    piece = QTextLayout.FormatRange()
    piece.start, piece.length, piece.format = utf16_length(text[:start]), utf16_length(text[start:end]), look
    return piece
