"""A table as a person reads it: a merged cell fills every position that it covers."""

import re

from pagepluck.core.document import Element

Grid = dict[Element, list[Element | None]]

_DIGITS = re.compile(r"\s*\+?0*(\d{1,9})")
_LONGEST_COLSPAN = 24
"""Some tables are laid out on a fine grid. A longer span only means "to the table's edge"."""
_WIDEST = 4
"""How many times wider than its own cells a row may be made by those that hang into it."""


def grid_of(section: Element, last: Element | None = None) -> Grid:
    """The cell at each position of each `tr` in a `thead`, `tbody` or `tfoot`, down to the row `last`."""
    grid: Grid = {}
    hanging: dict[int, tuple[Element, int]] = {}
    widest = most_cells = 0
    for number, row in enumerate(section.iterchildren("tr")):
        hanging = {position: held for position, held in hanging.items() if held[1] > number}
        cells = {position: cell for position, (cell, _) in hanging.items()}
        position = own = 0
        for cell in row.iterchildren("td", "th"):
            while position in cells:
                position += 1
            own += 1
            if not cell.keys():
                cells[position] = cell
                continue
            width, height = _span(cell, "colspan") or 1, _span(cell, "rowspan")
            if width > _LONGEST_COLSPAN:
                most_cells = most_cells or _most_cells(section)
                width = max(min(width, most_cells - position), 1)
            own += width - 1
            widest = max(widest, own, _LONGEST_COLSPAN)
            for covered in range(position, position + width):
                cells[covered] = cell
                if height != 1 and covered < widest * _WIDEST:
                    hanging[covered] = cell, number + (height or len(section))
        grid[row] = [cells.get(position) for position in range(max(cells, default=-1) + 1)]
        if row is last:
            break
    return grid


def _span(cell: Element, name: str) -> int:
    """A span as a browser reads it: "2;" is 2, and what has no digits is 1."""
    found = _DIGITS.match(cell.get(name, ""))
    return int(found[1]) if found else 1


def _most_cells(section: Element) -> int:
    table = section.getparent()
    return max(len(row) for each in ([section] if table is None else table) for row in (*each, ()))
