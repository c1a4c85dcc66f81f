"""Tells whether a value is a cell of a table, whatever elements the table is built of."""

from itertools import islice

from pagepluck.core.document import Element, closest, parent_or_root
from pagepluck.core.extract import marked_header_rows
from pagepluck.core.infer.features.page_index import PageIndex
from pagepluck.core.infer.features.value_types import has_letter

CELL_ROLES = ("cell", "gridcell", "rowheader", "columnheader")
_LIMITS = {"wrappers of a value": 4, "fewest columns": 3, "letters of a header": 40}


def table_line_of(index: PageIndex, value: Element) -> Element | None:
    """Return the table's line in which a value is a whole cell. Like cells beside it are other fields.

    It is None unless roles, a header or the columns' own classes show that this is no grid of like items.
    """
    cell = value
    for parent in islice(value.iterancestors(), _LIMITS["wrappers of a value"]):
        if cell.tag == "tr":
            break
        if cell.tag == "td" or cell.get("role") in CELL_ROLES or index.text(parent) != index.text(value):
            return parent if _is_in_column(index, cell, parent) else None
        cell = parent
    return None


def _is_in_column(index: PageIndex, cell: Element, line: Element) -> bool:
    if cell.tag == "td" and (table := closest(cell, "table")) is not None and marked_header_rows(table):
        return True
    if index.variety(cell) > 1:
        return False
    if cell.get("role") in CELL_ROLES:
        return True
    lines = _first_lines(line)
    if len(line) < _LIMITS["fewest columns"] or len(lines) < 2:
        return False
    return bool(header_texts(index, line)) or _has_column_classes(lines[-2], lines[-1])


def header_texts(index: PageIndex, line: Element) -> list[str]:
    """Return the words over each of a line's cells, if the first of its like siblings is a header."""
    lines = _first_lines(line)
    is_headed = len(lines) > 1 and _is_header(index, lines[0], lines[-1])
    return [index.text(cell) for cell in lines[0].iterchildren("*")] if is_headed else []


def _first_lines(line: Element) -> list[Element]:
    return [other for other in islice(parent_or_root(line).iterchildren("*"), 3) if len(other) == len(line)]


def _is_header(index: PageIndex, first: Element, other: Element) -> bool:
    """Tell whether a first line is a few words in each cell, in other markup than a later line."""
    texts = [index.text(cell) for cell in first.iterchildren("*")]
    are_names = all(has_letter(text) and len(text) < _LIMITS["letters of a header"] for text in texts[1:])
    tags = [[part.tag for part in line.iter("*")] for line in (first, other)]
    above, below = index.classes[first], index.classes[other]
    return are_names and (tags[0] != tags[1] or (above != below and above.isdisjoint(below)))


def _has_column_classes(one: Element, other: Element) -> bool:
    """Tell whether each cell has a class of its own, which it shares with the cell below."""
    above, below = ([cell.get("class") for cell in line.iterchildren("*")] for line in (one, other))
    return above == below and len(set(filter(None, above))) == len(above)
