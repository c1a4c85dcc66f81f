"""Keeping the user's formulas right when their rows move and the table grows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagepluck.core.export.xlsx.a1_references import CellRange, column_number
from pagepluck.core.export.xlsx.row_xml import XmlCell, escape_xml, unescape_xml

_CELL = r"(\$?)([A-Z]{1,3})(\$?)(\d+)"
_REFERENCE = re.compile(
    r'"(?:[^"]|"")*"'
    r"|\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\](?![\w.]*!)"
    rf"|(?<![\w.$])(?:('(?:[^']|'')+'|[\w.\[\]]+)!)?{_CELL}(?::{_CELL})?(?![\w.(\[!])"
    r"|'(?:[^']|'')+'!"
)
"""A string, a structured reference and a sheet's name match too, so that nothing inside them does."""
_ELEMENT = re.compile(r"(<f[^>]*>)([^<]*)</f>")
_ARRAY_RANGE = re.compile(r' ref="([^"]*)"')


class _Offset(NamedTuple):
    """A row number, counted from the formula's own row or else from the table's last."""

    rows: int
    from_own: bool


FormulaTemplate = tuple[str | _Offset, ...]


class FormulaMover:
    """Rewrites formulas for a table whose rows were `data`, with more of the user's down to `footer_end`."""

    def __init__(self, sheet: str, data: CellRange, footer_end: int) -> None:
        self._sheet, self._data, self._footer_end = sheet.casefold(), data, footer_end

    def find_fill(self, cells: Sequence[tuple[int, XmlCell]], rows: int) -> FormulaTemplate | None:
        """Return the formula that is filled down a column, given its values in the first `rows` rows."""
        templates = Counter(
            template
            for row, cell in cells
            if cell[1].startswith("<f") and not spills(cell)
            for template in dict.fromkeys(self._parse(cell[1], row, filled) for filled in (False, True))
        )
        for template, times in templates.most_common(1):
            row, cell = cells[0]
            is_per_row = any(isinstance(part, _Offset) and part.from_own for part in template)
            is_begun = row == self._data.top and self.conforms(template, row, cell)
            if times * 2 > len(cells) and (
                times * 2 >= max(rows, 3) or (is_begun and (is_per_row or "This Row" in cell[1]))
            ):
                return template
        return None

    def conforms(self, template: FormulaTemplate, row: int, cell: XmlCell) -> bool:
        content = _normalize_escapes(cell[1]) if "&" in cell[1] else cell[1]
        return content == render(template, row, self._data.bottom)

    def move(self, cell: XmlCell, row: int, to: int, last_row: int) -> XmlCell:
        """Return a formula's cell for another row. References to its own row follow it."""
        return cell[0], render(self._parse(cell[1], row, False), to, last_row), cell[2]

    def rows_picked(self, cell: XmlCell, row: int, *, filled: bool) -> Iterator[int]:
        """Yield the table's other rows of which a formula reads one cell. With `filled`, only by `$`."""
        for found in _REFERENCE.finditer(unescape_xml(cell[1].partition(">")[2].partition("<")[0])):
            if found[3] and not found[9] and self._is_here(found):
                in_table = self._data.left <= column_number(found[3]) <= self._data.right
                if in_table and (found[4] or not (filled or int(found[5]) == row)):
                    yield int(found[5])

    def _is_here(self, found: re.Match[str]) -> bool:
        return not found[1] or found[1].strip("'").replace("''", "'").casefold() == self._sheet

    def _parse(self, content: str, row: int, filled: bool) -> FormulaTemplate:
        """Cut a formula's element at the row numbers that change. With `filled`, all relative ones do."""
        element = _ELEMENT.fullmatch(content)
        assert element
        text, start = unescape_xml(element[2]), 0
        parts: list[str | _Offset] = []
        # An array formula names its own cell.
        for piece in re.split(rf"(?<=[A-Z])({row})\b", element[1]):
            parts.append(_Offset(0, True) if piece == str(row) else piece)
        for found in _REFERENCE.finditer(text):
            for group, offset in self._offsets(found, row, filled) if found[3] else ():
                parts += escape_xml(text[start : found.start(group)]), offset
                start = found.end(group)
        return (*parts, escape_xml(text[start:]), "</f>")

    def _offsets(self, found: re.Match[str], row: int, filled: bool) -> Iterator[tuple[int, _Offset]]:
        data = self._data
        is_here = self._is_here(found)
        is_whole = bool(found[9]) and int(found[5]) <= data.top < data.bottom == int(found[9])
        for group in (5, 9) if found[9] else (5,):
            number, is_relative = int(found[group]), not found[group - 1]
            in_table = is_here and data.left <= column_number(found[group - 2]) <= data.right
            if filled and is_relative:
                yield group, _Offset(number - row, True)
            elif in_table and is_whole:
                yield from [(group, _Offset(0, False))] if group == 9 else []
            elif in_table and data.bottom < number <= self._footer_end:
                yield group, _Offset(number - data.bottom, False)
            elif is_here and is_relative and number == row:
                yield group, _Offset(0, True)


def render(template: FormulaTemplate, row: int, last_row: int) -> str:
    """Return the formula's element for a row."""
    return "".join(
        [
            part if isinstance(part, str) else str(max(1, part.rows + (row if part.from_own else last_row)))
            for part in template
        ]
    )


def reads_row_above(template: FormulaTemplate) -> bool:
    """Whether a formula builds on an earlier row, as a running total does."""
    return any(isinstance(part, _Offset) and part.from_own and part.rows < 0 for part in template)


def spills(cell: XmlCell) -> bool:
    """Whether a formula fills other cells than its own."""
    found = _ARRAY_RANGE.search(cell[1].partition(">")[0])
    return found is not None and len(set(found[1].split(":"))) > 1


def _normalize_escapes(content: str) -> str:
    """Return a formula's element with only the escapes that `render` writes."""
    return _ELEMENT.sub(lambda found: f"{found[1]}{escape_xml(unescape_xml(found[2]))}</f>", content)


def copy_formula(text: str, origin: str, place: str) -> str:
    """Return a formula as it reads when copied from one cell to another."""
    start, end = CellRange.parse(origin), CellRange.parse(place)
    if start.left != end.left:
        from openpyxl.formula.translate import Translator

        return str(Translator(f"={text}", origin).translate_formula(place))[1:]

    def shift(found: re.Match[str]) -> str:
        if not found[3]:
            return found[0]
        cells = [found.group(*range(first, first + 4)) for first in (2, 6) if found[first + 1]]
        moved = (
            f"{a}{column}{b}{int(row) + (0 if b else end.top - start.top)}" for a, column, b, row in cells
        )
        return (f"{found[1]}!" if found[1] else "") + ":".join(moved)

    return _REFERENCE.sub(shift, text)
