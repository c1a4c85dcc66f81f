"""Finding how many decimal places each column of numbers shows, so that its decimal points line up."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from pagepluck.core.export.batching import batched
from pagepluck.core.values import Amount, Cell, CellReaders, Row

Unit = tuple[str, str]
"""The signs before and after a number."""
NO_UNIT = "", ""
_MOST_PLACES = 10
"""A number with more is probably a rounding error, and does not set the places of the others."""
_MOST_SHAPES = 1000
_SAME_DIGITS = str.maketrans("123456789", "0" * 9)


def find_decimal_places(raw: Iterable[Row], readers: CellReaders) -> dict[int, dict[Unit, int]]:
    """Return, for each column that has a reader, the most decimal places that each unit has in it."""
    # Converting every number would be slow, so one stands for all that differ only in their digits.
    examples: dict[int, dict[str, str]] = {place: {} for place in readers}
    for rows in batched(raw) if examples else ():
        for place, by_shape in examples.items():
            if len(by_shape) < _MOST_SHAPES and (texts := [text for row in rows if (text := row[place])]):
                shapes = "\0".join(texts).translate(_SAME_DIGITS).split("\0")
                by_shape.update(zip(shapes, texts, strict=False))
    return {
        place: _most_places([readers[place](text) for text in by_shape.values()])
        for place, by_shape in examples.items()
    }


def _most_places(cells: Sequence[Cell]) -> dict[Unit, int]:
    most: dict[Unit, int] = {}
    for cell in cells:
        if isinstance(cell, Decimal) and 0 < (places := len(f"{cell:f}".partition(".")[2])) <= _MOST_PLACES:
            unit = (cell.before, cell.after) if isinstance(cell, Amount) else NO_UNIT
            most[unit] = max(most.get(unit, 0), places)
    return most
