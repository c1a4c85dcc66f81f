"""Reads a table of searches that is pasted, or saved from a spreadsheet."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from os import PathLike
from pathlib import Path

from pagepluck.core.document import drop_blanks, first_table_row, is_figure, tidy
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.input_tables import UserTable
from pagepluck.core.inputs.table_file_reader import TextTable, read_tables
from pagepluck.core.recipe import Keyword, keyword_of

_KEYWORD_HEADING = re.compile(
    r"(?:search |key ?)(?:words?|terms?|phrases?)|terms?|quer(?:y|ies)|search(?:es)?"
    r"|(?:搜索|查询|检索)?(?:关键[词字]|關鍵[詞字])|(?:搜索|查询|检索|搜尋)[词詞]"
    r"|キーワード|検索(?:語|ワード)|키워드|검색어"
    r"|such(?:begriffe?|wort|wörter)|stichw(?:ort|örter)|mots? cl(?:é|ef)s?|recherche"
    r"|palabras? claves?|búsqueda"
    r"|palavras? chave|parol[ae] chiave|zoek(?:term|woord)(?:en)?|ключев\w+ слов[оа]|запрос"
)
# These head a column of things, and nobody searches for the bare word in a list's first line.
_NAME_HEADING = re.compile(
    r"(?:(?:product|item|company|part|model) )?(?:names?|titles?)|products?|items?|compan(?:y|ies)|models?"
    r"|(?:产品|商品|公司|企业)?名称|产品|商品|品名|型号"
)
_ROWS_ABOVE_HEADINGS = 10


def read_search_table(path: str | PathLike[str], names: Collection[str]) -> TextTable:
    """Read a table from its headings, or else from its first row, without titles and blanks."""
    sheets = list(filter(None, map(drop_blanks, read_tables(Path(path), links=False))))
    if not sheets:
        raise _no_searches_error(path)
    for rows in sheets:
        counts = [_count_named(row, names) for row in rows[:_ROWS_ABOVE_HEADINGS]]
        if max(counts):
            top = counts.index(max(counts))
            return drop_blanks([rows[top], *(row for row in rows[top + 1 :] if row != rows[top])])
    rows = sheets[0]
    top = first_table_row(rows)
    return drop_blanks(rows[top:]) if has_headings(rows[top:], names) else rows


def parse_pasted_table(lines: Iterable[str]) -> TextTable:
    return drop_blanks([tidy(cell) for cell in line.split("\t")] for line in lines)


def has_headings(rows: TextTable, names: Collection[str]) -> bool:
    """Whether the first row names the columns: by a known word, or as words above a column of figures."""
    if not rows:
        return False
    if _count_named(rows[0], names) or any(map(_NAME_HEADING.fullmatch, map(_normalize_heading, rows[0]))):
        return True
    columns = [[cell for cell in cells if cell.strip()] for cells in zip(*rows[1:], strict=True)]
    tops = [top for top, cells in zip(rows[0], columns, strict=False) if cells and all(map(is_figure, cells))]
    return len(rows[0]) > 1 and any(top.strip() and not re.search(r"\d", top) for top in tops)


def is_row_counter(cells: Sequence[str]) -> bool:
    """Whether a column only numbers the rows, as 1, 2, 3 does."""
    numbers = [cell.strip().rstrip(".") for cell in cells if cell.strip()]
    if not numbers or not all(number.isdecimal() and len(number) < 9 for number in numbers):
        return False
    return int(numbers[0]) <= 1 and all(int(one) < int(other) for one, other in pairwise(numbers))


def read_searches(
    path: str | PathLike[str], inputs: Sequence[Sequence[str]] = ((),), column: str | None = None
) -> UserTable:
    """Read a table of searches. Each of `inputs` lists the headings that its column may have.

    A single input may be in the `column` of that heading, or else in the only one that could be meant.
    """
    inputs = [[column]] if column and len(inputs) == 1 else inputs
    known = [name for names in inputs for name in names]
    rows = read_search_table(path, known)
    is_headed = has_headings(rows, known)
    headings, below = (rows[0], rows[1:]) if is_headed else ([""] * len(rows[0]), rows)
    places = [_column_headed(headings, names) for names in inputs]
    if places == [None] and not column:
        places = [_likely_column(path, headings, below)]
    if None in places:
        lacking = inputs[places.index(None)][0]
        text = tr('{} has no column headed "{}". Give the table a first row with these headings: {}.')
        raise AddressError(text.format(path, lacking, ", ".join(names[0] for names in inputs)))
    table = UserTable(headings, below, tuple(place or 0 for place in places))
    if not keywords_in(table):
        raise _no_searches_error(path)
    return table


def keywords_in(table: UserTable) -> list[Keyword]:
    """Return a search for each distinct row."""
    found = (tuple(tidy(row[place]) for place in table.places) for row in table.rows)
    return list(dict.fromkeys(keyword_of(row) for row in found if any(row)))


def likely_search_columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    """Return the columns that may hold what is searched for: one that is headed so, or all but a counter."""
    keys = [_normalize_heading(heading) for heading in headings]
    for pattern in (_KEYWORD_HEADING, _NAME_HEADING):
        if len(named := [place for place, key in enumerate(keys) if pattern.fullmatch(key)]) == 1:
            return named
    width = max(map(len, (headings, *rows)))
    columns = [[cell for row in rows for cell in row[place : place + 1]] for place in range(width)]
    return [place for place, cells in enumerate(columns) if not is_row_counter(cells)] or [0]


def _likely_column(path: str | PathLike[str], headings: Sequence[str], rows: TextTable) -> int:
    places = likely_search_columns(headings, rows)
    if len(places) > 1 and any(headings):
        text = tr('It is not clear which column of {} holds the searches: {}. Head that one "Keyword".')
        raise AddressError(text.format(path, ", ".join(headings[place] for place in places)))
    return places[0]


def _count_named(row: Sequence[str], names: Collection[str]) -> int:
    cells, known = map(_normalize_heading, row), set(map(_normalize_heading, names))
    return sum(cell in known or bool(_KEYWORD_HEADING.fullmatch(cell)) for cell in cells if cell)


def _column_headed(row: Sequence[str], names: Sequence[str]) -> int | None:
    headings = [_normalize_heading(cell) for cell in row]
    return next(
        (headings.index(name) for name in map(_normalize_heading, names) if name and name in headings), None
    )


def _no_searches_error(path: str | PathLike[str]) -> AddressError:
    return AddressError(tr("{} holds no searches. Put one on each line.").format(path))


def _normalize_heading(heading: str) -> str:
    return re.sub(r"[\W_]+", " ", heading).strip().casefold()
