"""Keeping each column of a table under its header, on pages that order, add or hide cells differently.

A level's columns count cells as its first page had them. Its `headers` say what stood over each.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import islice, takewhile, zip_longest
from typing import Any, NamedTuple

from pagepluck.core.document import Element, appearance_of, evaluate, parent_or_root, split_at, visible_text
from pagepluck.core.extract.record_finder import GridRow, Record
from pagepluck.core.extract.table_grid import Grid, grid_of
from pagepluck.core.recipe import Column

Cells = list[Element | None]
_CELL_STEP = re.compile(r"(?:\.//?)?(td|th|\*)\[(\d+|last\(\))\](.*)", re.DOTALL)
_ARIA_CELL_STEP = re.compile(
    r"(?:\(\.//[\w*]+\[@role=[^\]]+\]\)|(?:\./)?(?:div|span|\*)|(?:\.//?)?[\w*]+\[@role=[^\]]+\])\[(\d+|last\(\))\](.*)",
    re.DOTALL,
)
_ARIA_CELLS = ".//*[@role='cell' or @role='gridcell' or @role='rowheader' or @role='columnheader']"
_ARIA_HEADER_ROW = "(.//*[@role='row'][.//@role='columnheader'])[last()]"
_MOST_HEADER_ROWS = 4
_NEARBY = 7
_LEAST_SIMILARITY = 0.7


class _Header(NamedTuple):
    texts: tuple[str, ...]
    shown: tuple[str, ...]
    """The same, without those of hidden cells."""


class AlignedRow(GridRow):
    """A row whose cells have been put in the order of the level's headers."""

    def matches(self, column: Column) -> list[Any]:
        if column.cell is not None or column.xpath is None:
            return super().matches(column)
        return [match for path in _alternatives(column.xpath) for match in self._follow(path, column)]

    def _follow(self, path: str, column: Column) -> list[Any]:
        if not (step := split_cell_step(path, self.element)):
            return super().matches(column.but(xpath=path))
        tag, position, rest = step
        alike = [cell for cell in self.cells if tag in ("*", "td" if cell is None else cell.tag)]
        chosen = alike[int(position) - 1 :][:1] if position.isdecimal() else alike[-1:]
        found = [evaluate(f"self::*{rest}", cell) for cell in chosen if cell is not None]
        return [match for result in found for match in (result if isinstance(result, list) else [result])]


@lru_cache(256)
def _alternatives(xpath: str) -> list[str]:
    return split_at(xpath, "|")


def align_rows(records: Sequence[Record], headers: tuple[str, ...]) -> list[Record]:
    """The records with their cells under `headers`, and without the rows that repeat the header."""
    of_section: dict[Element, _Header] = {}
    grid: Grid = {}
    aligned = []
    for record in records:
        row = record.element
        if row.tag != "tr":
            aligned.append(_align_aria_row(record, headers, of_section) if is_aria_row(row) else record)
            continue
        if (section := parent_or_root(row)) not in of_section:
            of_section[section] = _read_header(section)
        header = of_section[section]
        if _repeats_header(row, headers):
            continue
        if len(row) == len(headers) and (header.texts == headers or not header.texts):
            aligned.append(record)
            continue
        if row not in grid:
            grid |= grid_of(section)
        cells = grid[row]
        order = _match_headers(headers, _headers_for_cells(header, cells))
        # A heading across the table has no cell for any later column.
        aligned.append(AlignedRow(row, _in_order(cells, order)) if len(row) > 1 else record)
    return aligned


def _in_order(cells: Cells, order: tuple[int | None, ...] | None) -> Cells:
    return cells if order is None else [None if at is None or at >= len(cells) else cells[at] for at in order]


def is_aria_row(element: Element) -> bool:
    """Whether only its role makes an element a table's row."""
    return element.tag != "tr" and element.get("role") == "row"


def cells_of(row: Element) -> Cells:
    """The cell at each position of a row."""
    if is_aria_row(row):
        return list(evaluate(_ARIA_CELLS, row))
    return grid_of(parent_or_root(row), last=row).get(row, [])


def _align_aria_row(record: Record, headers: tuple[str, ...], of_section: dict[Element, _Header]) -> Record:
    row = record.element
    if (section := parent_or_root(row)) not in of_section:
        of_section[section] = _read_aria_header(row)
    if (header := of_section[section]).texts in (headers, ()):
        return record
    cells = cells_of(row)
    return AlignedRow(row, _in_order(cells, _match_headers(headers, _headers_for_cells(header, cells))))


def _read_aria_header(row: Element) -> _Header:
    found = (
        each for above in islice(row.iterancestors(), _NEARBY) for each in evaluate(_ARIA_HEADER_ROW, above)
    )
    cells = next(map(cells_of, found), [])
    return _Header(tuple(map(_text, cells)), tuple(_text(cell) for cell in cells if not _is_hidden(cell)))


def split_cell_step(xpath: str, row: Element) -> tuple[str, ...] | None:
    """The tag, the position and the rest of a path that starts by counting cells, as `td[2]/a` does."""
    if is_aria_row(row):
        found = _ARIA_CELL_STEP.fullmatch(xpath)
        return found and ("*", *found.groups())
    found = _CELL_STEP.fullmatch(xpath)
    return found and found.groups()


def names_over_cells(names: Sequence[str], header: Cells, cells: Cells) -> list[str]:
    """The name over each of a row's cells. `header` has the cell of each name. Hidden cells take no room."""
    shown = (name for name, cell in zip(names, header, strict=False) if not _is_hidden(cell))
    return list(_headers_for_cells(_Header(tuple(names), tuple(shown)), cells))


def headers_over(row: Element) -> tuple[str, ...]:
    """The header over each position of a row's grid; "" for a hidden cell that has none."""
    header = _read_aria_header(row) if is_aria_row(row) else _read_header(parent_or_root(row))
    return _headers_for_cells(header, cells_of(row))


def marked_header_rows(table: Element) -> list[Element]:
    """The rows that are marked as a table's header, which may be in a table of their own before it."""
    if own := _leading_headers(table):
        return own
    for above in islice(table.iterancestors(), _NEARBY):
        earlier = list(takewhile(lambda other: other is not table, above.iter("table")))
        if earlier:
            rows = _leading_headers(earlier[-1])
            return rows if len(rows) == len(list(islice(_rows_of(earlier[-1]), len(rows) + 1))) else []
    return []


def _rows_of(table: Element) -> Iterator[Element]:
    return (row for section in table.iterchildren("thead", "tbody") for row in section.iterchildren("tr"))


def _leading_headers(table: Element) -> list[Element]:
    leading = takewhile(lambda row: _is_header(row) or len(row) < 2, islice(_rows_of(table), 6))
    return [row for row in leading if len(row) > 1][:_MOST_HEADER_ROWS]


def _is_header(row: Element) -> bool:
    cells = [cell for cell in row.iterchildren("td", "th") if len(cell) or (cell.text or "").strip()]
    are_marked = all(cell.tag == "th" or cell.get("role") == "columnheader" for cell in cells)
    return parent_or_root(row).tag == "thead" or (bool(cells) and are_marked)


def _read_header(section: Element) -> _Header:
    """The header of a section's table. With none marked, the first row may be it."""
    table = parent_or_root(section)
    rows = marked_header_rows(table) or [row for row in islice(_rows_of(table), 2) if len(row) > 1][:1]
    header_columns = list(zip_longest(*(grid_of(parent_or_root(row), last=row)[row] for row in rows)))
    texts = [" ".join(dict.fromkeys(filter(None, map(_text, cells)))) for cells in header_columns]
    shown = (text for text, cells in zip(texts, header_columns, strict=True) if not _is_hidden(cells[-1]))
    return _Header(tuple(texts), tuple(shown))


def _text(cell: Element | None) -> str:
    return "" if cell is None else " ".join(visible_text(cell).split()).strip(" ▲▼△▽↑↓↕⇅")


def _is_hidden(cell: Element | None) -> bool:
    return cell is not None and appearance_of(cell).hidden


def _headers_for_cells(header: _Header, cells: Cells) -> tuple[str, ...]:
    if len(cells) != len(header.texts):
        hidden = list(map(_is_hidden, cells))
        if hidden.count(False) == len(header.shown):
            shown = iter(header.shown)
            return tuple("" if is_hidden else next(shown) for is_hidden in hidden)
    return header.texts


def _repeats_header(row: Element, headers: tuple[str, ...]) -> bool:
    """Whether a row says what the level's headers say, in any order."""
    known = set(filter(None, headers))
    texts = filter(None, map(_text, row.iterchildren("td", "th")))
    return len(list(takewhile(known.__contains__, texts))) >= max(len(known) - 1, 2)


@lru_cache(256)
def _match_headers(wanted: tuple[str, ...], found: tuple[str, ...]) -> tuple[int | None, ...] | None:
    """The index in `found` of each wanted header; None if the cells are best left where they are."""
    free = {position: _normalize(text) for position, text in enumerate(found)}
    order: list[int | None] = [None] * len(wanted)
    for least in (1.0, _LEAST_SIMILARITY):
        for own, text in enumerate(map(_normalize, wanted)):
            if order[own] is None and (position := _best_match(text, free, least)) is not None:
                order[own] = position
                del free[position]
    named = [position for position, text in zip(order, wanted, strict=True) if text]
    if 2 * sum(position is not None for position in named) <= len(named):
        return None  # These are no headers, or are in another language.
    # A header may name its page's subject, or a date.
    is_renamed = len(found) == len(wanted) and all(
        position in (None, own) for own, position in enumerate(order)
    )
    return None if is_renamed else tuple(order)


def _normalize(text: str) -> str:
    return " ".join(re.findall(r"[\w%$£€]+", text.casefold()))


def _best_match(text: str, free: dict[int, str], least: float) -> int | None:
    if least == 1:
        return next((position for position, other in free.items() if other == text), None)
    likeness = {position: _similarity(text, other) for position, other in free.items() if text and other}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best is not None and likeness[best] >= least else None


def _similarity(one: str, other: str) -> float:
    """Score two headers from 0 to 1. Added words, as in "Price (USD)", give 1, and other figures give 0."""
    if f"{one} ".startswith(f"{other} ") or f"{other} ".startswith(f"{one} "):
        return 1
    is_same_figures = re.findall(r"\d+", one) == re.findall(r"\d+", other)
    return SequenceMatcher(None, one[:60], other[:60]).ratio() * is_same_figures
