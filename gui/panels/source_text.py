"""A read-only view of source text that stays quick when the text is megabytes on one line.

Long lines are cut into blocks, the blocks are added a slice at a time, and only those in view are coloured.
Offsets in this class's interface count code points; Qt's own count UTF-16 units.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QTextBlock, QTextCharFormat, QTextCursor, QTextLayout, QTextOption
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from pagepluck.core.documents.tags import Span
from pagepluck.core.documents.text import utf16_length
from pagepluck.gui.widgets.theme import code_font, colours

_BLOCK = 600
_SLICE = 30_000
_LOOK_BACK = 3000
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<[!?/]?[A-Za-z](?:\"[^\"]*\"|'[^']*'|[^<>\"'])*>?", re.DOTALL)
_IN_TAG = re.compile(
    r"(?P<tag>^<[!?/]?[^\s/>]*|/?>$)|(?P<string>\"[^\"]*\"|'[^']*')|(?P<attribute>[^\s=>\"']+)"
)
_JSON = re.compile(
    r'(?P<tag>"(?:[^"\\\n]|\\.)*"(?=\s*:))|(?P<string>"(?:[^"\\\n]|\\.)*")|(?P<attribute>[\w.-]+)'
)
# Qt would start a new block or line at each of these.
_BREAKS = re.compile("[\u2028\u2029\ufdd0\ufdd1\ufeff\0]")


class SourceText(QPlainTextEdit):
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
        self._json = False
        self._starts: list[int] = []
        self._filled = 0
        self._goal: int | None = None
        self._filling = QTimer(self)
        self._filling.timeout.connect(self._fill)
        self._painting = QTimer(self, singleShot=True)
        self._painting.timeout.connect(self._decorate)
        self.verticalScrollBar().valueChanged.connect(lambda: self._painting.start())
        self.verticalScrollBar().rangeChanged.connect(lambda: self._painting.start())

    def show_text(self, text: str, *, json: bool) -> None:
        self.text, self._json = text, json
        self._starts, self._filled, self._goal, self.marks = [], 0, None, {}
        self.setExtraSelections([])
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
        while start < stop and len(blocks) < 500:
            end, after = self._block_end(start)
            self._starts.append(start)
            blocks.append(self.text[start:end])
            start = after
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        first = self._filled == 0
        cursor.insertText(("" if first else "\n") + _BREAKS.sub("\ufffd", "\n".join(blocks)))
        self._filled = start
        self._filling.start() if start < len(self.text) else self._filling.stop()
        if first:
            self.reveal(0)
            self._painting.start()
        if self._goal is not None:
            self.reveal(self._goal)

    def _block_end(self, start: int) -> tuple[int, int]:
        """Where the block that starts here ends, and where the next one starts."""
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
        start, end = (
            self._starts[first],
            self._starts[last + 1] if last + 1 < len(self._starts) else self._filled,
        )
        self.setExtraSelections(
            [
                self._selection(max(span[0], start), min(span[1], end), colour)
                for colour, spans in self.marks.items()
                for span in spans[max(bisect_left(spans, (start, 0)) - 1, 0) : bisect_left(spans, (end, 0))][
                    :500
                ]
                if span[1] > start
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
        ranges = []
        for kind, begins, ends in self._tokens(start, start + len(text)):
            if ends > start and begins < start + len(text):
                begins = max(begins - start, 0)
                look = QTextCharFormat()
                look.setForeground(QColor(getattr(colours(), kind)))
                piece = QTextLayout.FormatRange()
                piece.start, piece.length = (
                    utf16_length(text[:begins]),
                    utf16_length(text[begins : ends - start]),
                )
                piece.format = look
                ranges.append(piece)
        block.layout().setFormats(ranges)
        self.document().markContentsDirty(block.position(), block.length())

    def _tokens(self, start: int, end: int) -> Iterator[tuple[str, int, int]]:
        """Each token's field of `Colours`, and its span."""
        text, floor = self.text, max(start - _LOOK_BACK, 0)
        if self._json:
            # Before a key there is no open string, so the quotes pair up rightly from there.
            begin = max(text.rfind("\n", floor, start), text.rfind(',"', floor, start), floor)
            yield from ((t.lastgroup or "", *t.span()) for t in _JSON.finditer(text, begin, end + _BLOCK))
            return
        comment = text.rfind("<!--", floor, start)
        in_comment = comment >= 0 and text.find("-->", comment, start) < 0
        begin = comment if in_comment else max(text.rfind("<", floor, start + 1), floor)
        for tag in _MARKUP.finditer(text, begin, end + _BLOCK):
            if tag[0].startswith("<!--"):
                yield "muted", tag.start(), tag.end()
            elif tag.start() < end:
                for token in _IN_TAG.finditer(tag[0]):
                    yield token.lastgroup or "", tag.start() + token.start(), tag.start() + token.end()
