"""Trying a split of one column into several, to show what it would give."""

from collections.abc import Sequence
from typing import NamedTuple

from pagepluck.core.document import Page
from pagepluck.core.extract import find_rows, read_column
from pagepluck.core.recipe import Column, Level, Split
from pagepluck.core.values import Cells, convert_rows, guess_type

MOST_PIECES = 20
_SEPARATORS = (
    "\n",
    "|",
    "·",
    "•",
    " - ",
    " – ",
    " — ",
    ";",
    "；",
    ", ",
    "，",
    "、",
    " / ",
    " x ",
    "×",
    ":",
    "/",
    " ",
)
"""Those that are proposed, the likeliest first."""
_SHOWN = 100


class SplitPreview(NamedTuple):
    """The separator of a split, the resulting columns and their first rows."""

    at: str
    columns: tuple[Column, ...]
    rows: list[Cells]


def preview_split(
    pages: Sequence[Page], level: Level, column: Column, at: str | None = None, count: int | None = None
) -> SplitPreview:
    """Return the pieces' columns and values. The separator and their number are proposed unless given.

    The last column takes all that is left, so a value with more pieces loses none.
    """
    records = [(page, find_rows(page, level)) for page in pages]
    language = pages[0].language if pages else None

    def read(of: Column) -> list[str | None]:
        return [text for page, found in records for text in read_column(page, found, of)]

    whole = list(filter(None, read(column)))
    at = at or _propose_separator(whole)
    count = count or min(max([2, *(text.count(at) + 1 for text in whole)]), MOST_PIECES)
    plain = column.but(type="text", guessed=None, decimal=None, date_order=None, since=None, download=False)
    pieces = [
        plain.but(
            name=f"{column.name} {number}", cleanup=(*column.cleanup, Split(at, number, rest=number == count))
        )
        for number in range(1, count + 1)
    ]
    texts = list(map(read, pieces))
    columns = tuple(guess_type(piece, found, language) for piece, found in zip(pieces, texts, strict=True))
    return SplitPreview(at, columns, convert_rows(columns, list(zip(*texts, strict=True)), language)[:_SHOWN])


def _propose_separator(texts: Sequence[str]) -> str:
    counts = {at: sum(at in text for text in texts) for at in _SEPARATORS}
    return next(
        (at for at, count in counts.items() if count * 2 > len(texts)), max(counts, key=counts.__getitem__)
    )
