"""A table as a person reads it: a merged cell fills every place that it covers."""

from pagepluck.core.document import Element

Grid = dict[Element, list[Element | None]]

# The limits that the HTML standard sets.
_MOST = {"colspan": 1000, "rowspan": 65534}


def grid_of(section: Element, last: Element | None = None) -> Grid:
    """The cell at each place of each `tr` in a `thead`, `tbody` or `tfoot`, down to the row `last`."""
    grid: Grid = {}
    hanging: dict[int, tuple[Element, int]] = {}
    for number, row in enumerate(section.iterchildren("tr")):
        places = {place: cell for place, (cell, end) in hanging.items() if end > number}
        place = 0
        for cell in row.iterchildren("td", "th"):
            while place in places:
                place += 1
            if not cell.keys():
                places[place] = cell
                continue
            height = _span(cell, "rowspan")
            for covered in range(place, place + _span(cell, "colspan")):
                places[covered] = cell
                if height > 1:
                    hanging[covered] = cell, number + height
        grid[row] = [places.get(place) for place in range(max(places, default=-1) + 1)]
        if row is last:
            break
    return grid


def _span(cell: Element, name: str) -> int:
    text = cell.get(name, "").strip()[:9]
    if not text.isdecimal():
        return 1
    return min(int(text), _MOST[name]) or (_MOST[name] if name == "rowspan" else 1)
