"""A table of searches, as people paste it or save it from a spreadsheet."""

import re
from collections.abc import Collection, Iterable, Sequence
from os import PathLike
from pathlib import Path

from pagepluck.core.document import tidy
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.table_files import TextTable, read_tables
from pagepluck.core.recipe import Keyword, keyword_of

_KEYWORD_HEADING = re.compile(r"(?:search |key ?)(?:words?|terms?)|terms?|quer(?:y|ies)|search")
_ROWS_ABOVE_HEADINGS = 10


def read_search_table(path: str | PathLike[str], names: Collection[str]) -> TextTable:
    """Read a table from its headings, if it has any among `names`, without titles and blanks."""
    sheets = list(filter(None, map(_drop_blanks, read_tables(Path(path), links=False))))
    if not sheets:
        raise _no_searches(path)
    for rows in sheets:
        counts = [count_headings(row, names) for row in rows[:_ROWS_ABOVE_HEADINGS]]
        if max(counts):
            top = counts.index(max(counts))
            return _drop_blanks([rows[top], *(row for row in rows[top + 1 :] if row != rows[top])])
    return sheets[0]


def parse_pasted_table(lines: Iterable[str]) -> TextTable:
    return _drop_blanks(line.split("\t") for line in lines)


def count_headings(row: Sequence[str], names: Collection[str]) -> int:
    cells, known = map(_normalize_heading, row), set(map(_normalize_heading, names))
    return sum(cell in known or bool(_KEYWORD_HEADING.fullmatch(cell)) for cell in cells if cell)


def read_keywords(path: str | PathLike[str], inputs: Sequence[Sequence[str]] = ((),)) -> list[Keyword]:
    """Return a search for each distinct row. Each of `inputs` lists the headings that its column may have.

    A single input may also be headed "Keyword", or be the first column of a table with no headings.
    """
    known = [name for names in inputs for name in names]
    rows = read_search_table(path, known)
    places = [_column_headed(rows[0], names) for names in inputs]
    if places == [None]:
        places = [next((n for n, cell in enumerate(rows[0]) if count_headings([cell], ())), 0)]
    if None in places:
        lacking = inputs[places.index(None)][0]
        text = tr('{} has no column headed "{}". Give the table a first row with these headings: {}.')
        raise AddressError(text.format(path, lacking, ", ".join(names[0] for names in inputs)))
    below = rows[1:] if count_headings(rows[0], known) else rows
    found = (tuple(row[place or 0] for place in places) for row in below)
    if not (keywords := list(dict.fromkeys(keyword_of(row) for row in found if any(row)))):
        raise _no_searches(path)
    return keywords


def _column_headed(row: Sequence[str], names: Sequence[str]) -> int | None:
    headings = [_normalize_heading(cell) for cell in row]
    return next((headings.index(name) for name in map(_normalize_heading, names) if name in headings), None)


def _no_searches(path: str | PathLike[str]) -> AddressError:
    return AddressError(tr("{} holds no searches. Put one on each line.").format(path))


def _normalize_heading(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", heading).strip().casefold()


def _drop_blanks(table: Iterable[Sequence[str]]) -> TextTable:
    rows = [cells for row in table if any(cells := [tidy(cell) for cell in row])]
    rows = [row for row in rows if not row[0].startswith("```")]
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell})
    return [[row[place] if place < len(row) else "" for place in used] for row in rows]
