"""Splitting preformatted text, such as a file listing, into lines and their aligned parts."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, is_element, is_omitted_from_text

_WORD = re.compile(r"[^\s|│]+")
_WIDE_GAP = re.compile(r"\S(?:\s{2,}|\s?[|│]\s?)\S")
_WIDEST = 1000
_STRAY_SHARE = 0.05
"""The share of lines that may run across a gap between columns."""


class Part(NamedTuple):
    """A line's text in one column."""

    text: str
    node: Node
    """The element that the part is wholly in, or else a text node of it."""


class _Word(NamedTuple):
    start: int
    end: int
    node: Node


class _Line(NamedTuple):
    text: str
    words: list[_Word]


class TextTable(NamedTuple):
    """The header and the rows of preformatted text."""

    header: list[str]
    """Empty if the first line is no header."""
    lines: list[tuple[str, list[Part | None]]]
    """Each record's text, and its part in each column."""


def split_lines(block: Element) -> TextTable:
    """The lines of an element that are records, cut at the gaps that run through them all."""
    lines = [line for line in _lines_of(block) if len(line.words) > 1 and any(map(str.isalnum, line.text))]
    spaced = [line for line in lines if _WIDE_GAP.search(line.text)]
    has_header = len(spaced) > 2 and _is_header(spaced[0], spaced[1:])
    columns = _find_columns(spaced[has_header:])
    if len(columns) < 2:
        return TextTable([], [])
    body = lines[lines.index(spaced[0]) + 1 :] if has_header else lines
    cut = [(line.text, _split_line(line, columns)) for line in body if _fits(line, columns)]
    records = [(text, parts) for text, parts in cut if sum(map(bool, parts)) >= max(2, len(columns) / 2)]
    return TextTable(_name_columns(spaced[0], columns) if has_header else [], records)


def _lines_of(block: Element) -> Iterator[_Line]:
    text, words = "", list[_Word]()
    for node, piece in _pieces(block):
        for number, stretch in enumerate(piece.split("\n")):
            if number:
                yield _Line(text, words)
                text, words = "", []
            start, text = len(text), (text + stretch[:_WIDEST]).expandtabs()[:_WIDEST]
            words += [_Word(*found.span(), node) for found in _WORD.finditer(text, start)]
    yield _Line(text, words)


def _pieces(block: Element) -> Iterator[tuple[Node, str]]:
    yield Leaf(block, "text"), block.text or ""
    for child in block:
        if child.tag in ("br", "hr"):
            yield child, "\n"
        elif is_element(child) and not is_omitted_from_text(child):
            text = "".join(child.itertext())
            yield from _pieces(child) if "\n" in text else [(child, text)]
        yield Leaf(child, "tail"), child.tail or ""


def _is_header(line: _Line, others: list[_Line]) -> bool:
    with_digits = sum(any(map(str.isdigit, other.text)) for other in others)
    return not any(map(str.isdigit, line.text)) and with_digits > 0.8 * len(others)


def _find_columns(lines: list[_Line]) -> list[range]:
    used = Counter(index for line in lines for word in line.words for index in range(word.start, word.end))
    is_used = [used[index] > len(lines) * _STRAY_SHARE for index in range(max(used, default=0) + 1)]
    columns: list[range] = []
    for filled, run in groupby(range(len(is_used)), is_used.__getitem__):
        span = list(run)
        if filled and columns and not _is_gap(lines, columns[-1], span[0]):
            columns[-1] = range(columns[-1].start, span[-1] + 1)
        elif filled:
            columns.append(range(span[0], span[-1] + 1))
    return columns


def _is_gap(lines: list[_Line], left: range, start: int) -> bool:
    """Whether a blank stripe parts two columns, and is not a space that is at one place in each value."""
    for line in lines:
        before = next((word for word in reversed(line.words) if left.start < word.end <= start), None)
        after = next((word for word in line.words if word.end > start), None)
        if before and after and (after.start - before.end > 1 or before.node != after.node):
            return True
    return False


def _column_of(word: _Word, columns: list[range]) -> int | None:
    return next(
        (n for n, span in enumerate(columns) if word.start < span.stop and word.end > span.start), None
    )


def _fits(line: _Line, columns: list[range]) -> bool:
    """Whether a line is laid out in the columns, and is no sentence across them."""
    if _WIDE_GAP.search(line.text):
        return True
    starts = {word.start for word in line.words} | {word.end for word in line.words}
    return all(span.start in starts or span.stop in starts for span in columns)


def _split_line(line: _Line, columns: list[range]) -> list[Part | None]:
    grouped: dict[int, list[_Word]] = {}
    index, last = 0, None
    for word in line.words:
        # A link stays whole, even where it is too long for its column.
        goes_on = last is not None and word.node is last.node and not isinstance(word.node, Leaf)
        if not goes_on and (own := _column_of(word, columns)) is not None:
            index = own
        grouped.setdefault(index, []).append(last := word)
    found = (grouped.get(index) for index in range(len(columns)))
    return [_join(line, words) if words else None for words in found]


def _join(line: _Line, words: list[_Word]) -> Part:
    nodes = list(dict.fromkeys(word.node for word in words))
    first = nodes[0]
    node = first if len(nodes) == 1 or isinstance(first, Leaf) else Leaf(first, "tail")
    return Part(" ".join(line.text[words[0].start : words[-1].end].split()), node)


def _name_columns(header: _Line, columns: list[range]) -> list[str]:
    """Give each phrase of a header to the column that it is nearest to."""
    names = [""] * len(columns)
    for phrase in re.finditer(r"[^\s|│]+(?: [^\s|│]+)*", header.text):
        gaps = [max(span.start - phrase.end(), phrase.start() - span.stop) for span in columns]
        nearest = gaps.index(min(gaps))
        names[nearest] = names[nearest] or phrase[0]
    return names
