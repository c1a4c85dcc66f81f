"""Findings: what looks wrong in a table's columns, each as one sentence with an example and a fix."""

import operator
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from typing import NamedTuple

import msgspec

from pagepluck.core.export import batched
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import (
    Column,
    Level,
    Recipe,
    Replace,
    Take,
    is_same_in_every_row,
    with_column,
    with_replacement,
)

LIMITS = {
    "rows alike": 10,
    "pages alike": 5,
    "first rows": 5,  # stand for the pages on which a column was picked
    "full": 0.9,
    "much emptier": 0.4,
    "rows for a kind": 20,
    "few of another kind": 0.05,
    "rows checked": 100_000,
}
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010fffd]")
_ICON = re.compile(r"^[\ue000-\uf8ff]\s+|\s+[\ue000-\uf8ff]$")
# Letters that run into digits, as in user007, make a name and no figure.
_FIGURE = re.compile(r"(?![^\W\d]{2,}[a-z]\d)\D{0,5}\d[\d\W]*(?:\D{0,12}|\D{3,10}\d[\d\W]*)")
_ADDRESS = re.compile(r"(?:https?|file)://\S+")
_KINDS = {_ADDRESS: _ADDRESS.match, _FIGURE: re.compile(r"\d").search}
"""The pattern by which a column's first cells are of a kind, with the looser test for the rest."""
_OFTEN_ALIKE = ("availability", "currency", "brand", "author")

PageRows = tuple[str, Sequence[Sequence[str | None]]]
"""A page's address, and its rows of one level's values."""


class Fix(NamedTuple):
    """An edit of the recipe that resolves a finding."""

    label: str
    depth: int
    old: str | None
    """The column to replace, or None to add one."""
    new: Column | None
    """None deletes the column."""

    def apply(self, recipe: Recipe) -> Recipe:
        """Return the recipe with this fix applied."""
        if self.old is not None:
            return with_replacement(recipe, self.old, self.new)
        assert self.new is not None
        return with_column(recipe, self.depth, self.new) if self.depth < len(recipe.levels) else recipe


class Finding(NamedTuple):
    """A warning about the data for the user to check. It does not make a run incomplete."""

    text: str
    example: str
    """The address of a page that shows it."""
    depth: int = 0
    """That page's level."""
    fix: Fix | None = None


def check_columns(level: Level, depth: int, pages: Iterable[PageRows]) -> Iterator[Finding]:
    """Yield the findings that one level's values show, given its pages in order."""
    urls: list[str] = []
    checks = {
        place: _ColumnCheck(level, depth, column, urls)
        for place, column in enumerate(level.columns)
        if column.take not in (Take.KEYWORD, Take.ADDRESS, Take.PATH)
        if level.rows is None or not is_same_in_every_row(column)
    }
    placed = ((url, row) for url, rows in pages for row in rows)
    for batch in batched(islice(placed, int(LIMITS["rows checked"]))):
        more_urls, rows = zip(*batch, strict=True)
        urls += more_urls
        columns = list(zip(*rows, strict=True))
        for place, check in checks.items():
            check.add(columns[place])
    for check in checks.values():
        yield from check.findings()


class _Matches(msgspec.Struct):
    """How many of a column's cells pass a test, with the first of them and its row."""

    count: int = 0
    example: str = ""
    row: int = 0

    def add(self, found: list[str], cells: Sequence[str | None], start: int) -> None:
        """Count the texts that were `found` among cells which begin at row `start`."""
        if found and not self.count:
            self.example, self.row = found[0], start + cells.index(found[0])
        self.count += len(found)


class _ColumnCheck:
    """Checks one column, which it is given in batches. `urls` has the address of each row's page."""

    def __init__(self, level: Level, depth: int, column: Column, urls: Sequence[str]) -> None:
        self._level, self._depth, self._column, self._urls = level, depth, column, urls
        self._is_empty = bytearray()
        self._first_texts: list[str] = []
        self._is_all_same = True
        self._other_kinds = {kind: _Matches() for kind in _KINDS}
        """For each kind that the column may be of, the cells that are not."""
        self._private_use = _Matches()
        self._are_icons = True

    def add(self, cells: Sequence[str | None]) -> None:
        start, texts = len(self._is_empty), list(filter(None, cells))
        self._is_empty.extend(map(operator.not_, cells))
        if wanted := int(LIMITS["rows for a kind"]) - len(self._first_texts):
            self._first_texts += texts[:wanted]
            if len(texts) >= wanted:
                kinds = [kind for kind in _KINDS if _are_mostly(kind, self._first_texts)]
                self._other_kinds = {kind: self._other_kinds[kind] for kind in kinds[:1]}
        self._is_all_same &= bool(texts) and cells.count(self._first_texts[0]) == len(cells)
        for kind, others in self._other_kinds.items():
            odd = [text for text in filterfalse(_KINDS[kind], texts) if any(map(str.isalpha, text))]
            others.add(odd, cells, start)
        found = _with_private_use(texts)
        self._private_use.add(found, cells, start)
        self._are_icons &= all(map(_has_only_an_icon, found))

    def findings(self) -> Iterator[Finding]:
        if self._first_texts:
            yield from self._check_all_same()
            yield from self._check_later_rows_empty()
            yield from self._check_other_kinds()
            yield from self._check_private_use()

    def _check_all_same(self) -> Iterator[Finding]:
        rows, name = len(self._is_empty), self._column.name
        is_many = rows >= LIMITS["rows alike" if self._level.rows else "pages alike"]
        if self._is_all_same and is_many and self._column.fact not in _OFTEN_ALIKE:
            text = tr("“{}” is the same in all {:,} rows: “{}”.")
            fix = Fix(tr("Delete the column"), self._depth, name, None)
            yield self._finding_at(rows - 1, text.format(name, rows, _shorten(self._first_texts[0])), fix)

    def _check_later_rows_empty(self) -> Iterator[Finding]:
        first = self._urls.count(self._urls[0]) if self._level.rows else int(LIMITS["first rows"])
        picked, rest = self._is_empty[:first], self._is_empty[first:]
        if (
            min(len(picked), len(rest)) >= LIMITS["first rows"]
            and picked.count(True) <= first * (1 - LIMITS["full"])
            and rest.count(False) <= len(rest) * LIMITS["much emptier"]
        ):
            text = tr("“{}” is filled at first, but empty in {:,} of the {:,} later rows.")
            yield self._finding_at(
                first + rest.index(True), text.format(self._column.name, rest.count(True), len(rest))
            )

    def _check_other_kinds(self) -> Iterator[Finding]:
        filled = self._is_empty.count(False)
        for others in self._other_kinds.values() if filled >= LIMITS["rows for a kind"] else ():
            if 0 < others.count <= filled * LIMITS["few of another kind"]:
                text = tr("Cells of “{}” that are of another kind than the rest: {:,}, such as “{}”.")
                yield self._finding_at(
                    others.row, text.format(self._column.name, others.count, _shorten(others.example))
                )

    def _check_private_use(self) -> Iterator[Finding]:
        column, found = self._column, self._private_use
        if found.count:
            text = tr("Cells of “{}” with signs that only the site's own font can show: {:,}.")
            # Taking out an icon is safe. Taking out a disguised digit or letter would make a wrong value.
            cleaned = column.but(cleanup=(*column.cleanup, Replace(_ICON.pattern, regex=True)))
            fix = Fix(tr("Take them out"), self._depth, column.name, cleaned) if self._are_icons else None
            yield self._finding_at(found.row, text.format(column.name, found.count), fix)

    def _finding_at(self, row: int, text: str, fix: Fix | None = None) -> Finding:
        return Finding(text, self._urls[row], self._depth, fix)


def _are_mostly(kind: re.Pattern[str], texts: list[str]) -> bool:
    fitting = sum(len(text) < 2000 and bool(kind.fullmatch(text)) for text in texts)
    return fitting >= len(texts) * LIMITS["full"]


def _with_private_use(texts: list[str]) -> list[str]:
    # In UTF-8 they begin with one of four bytes, which are found far sooner than a range of characters.
    encoded = "".join(filterfalse(str.isascii, texts)).encode(errors="replace")
    may_have_any = any(lead in encoded for lead in b"\xee\xef\xf3\xf4")
    return list(filter(_PRIVATE_USE.search, texts)) if may_have_any else []


def _has_only_an_icon(text: str) -> bool:
    return len(_PRIVATE_USE.findall(text)) == 1 and _ICON.search(text) is not None


def _shorten(cell: str | None) -> str:
    text = " ".join((cell or "").split())
    return text if len(text) <= 60 else f"{text[:59]}…"
