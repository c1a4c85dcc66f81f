"""Findings: what looks wrong in a table's columns, each as one sentence with an example and a fix."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import msgspec

from pagepluck.core.crawl.page_evidence import LeftOut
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
    "pages with a label": 0.2,
    "labels shown": 3,
    "labels counted": 500,
    "rows checked": 100_000,
}
_PRIVATE_USE = re.compile("[\ue000-\uf8ff\U000f0000-\U0010fffd]")
_ICON = re.compile(r"^[\ue000-\uf8ff]\s+|\s+[\ue000-\uf8ff]$")
# Letters that run into digits, as in user007, make a name and no figure.
_FIGURE = re.compile(r"(?![^\W\d]{2,}[a-z]\d)\D{0,5}\d[\d\W]*(?:\D{0,12}|\D{3,10}\d[\d\W]*)")
_ADDRESS = re.compile(r"(?:https?|file)://\S+")
_DIGIT = re.compile(r"\d")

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


class _Sightings(msgspec.Struct, array_like=True):
    example: str
    xpath: str | None
    pages: int = 0


class LeftOutTally(msgspec.Struct):
    """Adds up what the inspected pages of one level had beside the values that were taken."""

    pages: int = 0
    matches: dict[str, _Sightings] = {}
    match_counts: dict[str, set[int]] = {}
    labels: dict[str, _Sightings] = {}
    first_labels: set[str] = set()
    """Those of the first page, which the user has probably seen and not wanted."""
    wants_labels: bool = False
    """Whether the columns take at least half of that page's labels."""

    def add(self, url: str, left_out: LeftOut) -> None:
        """Count one page."""
        if not self.pages:
            self.first_labels = set(left_out.labels)
            self.wants_labels = left_out.labels_taken >= max(1, len(left_out.labels))
        self.pages += 1
        for name, more in left_out.matches.items():
            self.match_counts.setdefault(name, set()).update(more.counts)
            if max(more.counts) > 1:
                self.matches.setdefault(name, _Sightings(url, more.xpath)).pages += 1
        for label, xpath in left_out.labels.items() if self.wants_labels else ():
            if label in self.labels or len(self.labels) < LIMITS["labels counted"]:
                self.labels.setdefault(label, _Sightings(url, xpath)).pages += 1

    def findings(self, level: Level, depth: int, pages: int) -> Iterator[Finding]:
        """Yield the findings for a level of which `pages` were read, perhaps not all of them inspected."""
        for column in level.columns:
            # The same number in every row is a fixed layout, of which one part was chosen.
            if (seen := self.matches.get(column.name)) and len(self.match_counts[column.name]) > 1:
                text = tr("{} had more values for “{}” than the one that was taken.")
                joined = column.but(xpath=seen.xpath, join=", ")
                fix = Fix(tr("Take them all"), depth, column.name, joined) if seen.xpath else None
                yield Finding(text.format(self._count(seen, pages), column.name), seen.example, depth, fix)
        new = [(label, seen) for label, seen in self.labels.items() if label not in self.first_labels]
        for label, seen in sorted(new, key=lambda pair: -pair[1].pages)[: int(LIMITS["labels shown"])]:
            if seen.pages >= self.pages * LIMITS["pages with a label"]:
                text = tr("{} had “{}”, which no column takes.").format(self._count(seen, pages), label)
                fix = Fix(tr("Add the column"), depth, None, Column(label, seen.xpath))
                yield Finding(text, seen.example, depth, fix)

    def _count(self, seen: _Sightings, pages: int) -> str:
        if self.pages < pages:
            return tr("{:,} of the {:,} pages that were sampled").format(seen.pages, self.pages)
        return tr("1 page") if seen.pages == 1 else tr("{:,} pages").format(seen.pages)


def check_columns(level: Level, depth: int, pages: Iterable[PageRows]) -> Iterator[Finding]:
    """Yield the findings that one level's values show, given its pages in order."""
    placed = ((url, row) for url, rows in pages for row in rows)
    if not (checked := list(islice(placed, int(LIMITS["rows checked"])))):
        return
    urls, rows = zip(*checked, strict=True)
    for column, cells in zip(level.columns, zip(*rows, strict=True), strict=True):
        is_of_page = level.rows is not None and is_same_in_every_row(column)
        if any(cells) and not (is_of_page or column.take in (Take.KEYWORD, Take.ADDRESS, Take.PATH)):
            values = _ColumnValues(level, depth, column, cells, urls)
            yield from filter(
                None,
                (
                    values.check_all_same(),
                    values.check_later_rows_empty(),
                    values.check_other_kinds(),
                    values.check_private_use(),
                ),
            )


_OFTEN_ALIKE = ("availability", "currency", "brand", "author")


class _ColumnValues(NamedTuple):
    level: Level
    depth: int
    column: Column
    cells: Sequence[str | None]
    urls: Sequence[str]

    def check_all_same(self) -> Finding | None:
        cells, name = self.cells, self.column.name
        if len(cells) < LIMITS["rows alike" if self.level.rows else "pages alike"]:
            return None
        if cells.count(cells[0]) < len(cells) or self.column.fact in _OFTEN_ALIKE:
            return None
        text = tr("“{}” is the same in all {:,} rows: “{}”.").format(name, len(cells), _shorten(cells[0]))
        return self._finding_at(len(cells) - 1, text, Fix(tr("Delete the column"), self.depth, name, None))

    def check_later_rows_empty(self) -> Finding | None:
        first = self.urls.count(self.urls[0]) if self.level.rows else int(LIMITS["first rows"])
        picked, rest = self.cells[:first], self.cells[first:]
        if min(len(picked), len(rest)) < LIMITS["first rows"] or picked.count(None) > first * (
            1 - LIMITS["full"]
        ):
            return None
        if len(rest) - rest.count(None) > len(rest) * LIMITS["much emptier"]:
            return None
        text = tr("“{}” is filled at first, but empty in {:,} of the {:,} later rows.")
        return self._finding_at(
            first + rest.index(None), text.format(self.column.name, rest.count(None), len(rest))
        )

    def check_other_kinds(self) -> Finding | None:
        filled = list(filter(None, self.cells))
        if len(filled) < LIMITS["rows for a kind"]:
            return None
        first = filled[: int(LIMITS["rows for a kind"])]
        for kind, test in ((_ADDRESS, _ADDRESS.match), (_FIGURE, _DIGIT.search)):
            if (
                sum(len(cell) < 2000 and bool(kind.fullmatch(cell)) for cell in first)
                < len(first) * LIMITS["full"]
            ):
                continue
            odd = [cell for cell in filled if not test(cell) and any(map(str.isalpha, cell))]
            if 0 < len(odd) <= len(filled) * LIMITS["few of another kind"]:
                text = tr("Cells of “{}” that are of another kind than the rest: {:,}, such as “{}”.")
                return self._finding_at(
                    self.cells.index(odd[0]), text.format(self.column.name, len(odd), _shorten(odd[0]))
                )
            break
        return None

    def check_private_use(self) -> Finding | None:
        # In UTF-8 they begin with one of four bytes, which are found far sooner than a range of characters.
        encoded = "".join(filter(None, self.cells)).encode(errors="replace")
        if not any(lead in encoded for lead in b"\xee\xef\xf3\xf4"):
            return None
        if not (found := [n for n, cell in enumerate(self.cells) if cell and _PRIVATE_USE.search(cell)]):
            return None
        text = tr("Cells of “{}” with signs that only the site's own font can show: {:,}.")
        # Taking out an icon is safe. Taking out a disguised digit or letter would make a wrong value.
        rests = [_PRIVATE_USE.sub("", cell) for n in found if (cell := self.cells[n])]
        is_icon = all(
            len(_PRIVATE_USE.findall(cell)) == 1 and _ICON.search(cell)
            for n in found
            if (cell := self.cells[n])
        )
        cleaned = self.column.but(cleanup=(*self.column.cleanup, Replace(_ICON.pattern, regex=True)))
        fix = (
            Fix(tr("Take them out"), self.depth, self.column.name, cleaned)
            if is_icon and all(rests)
            else None
        )
        return self._finding_at(found[0], text.format(self.column.name, len(found)), fix)

    def _finding_at(self, row: int, text: str, fix: Fix | None = None) -> Finding:
        return Finding(text, self.urls[row], self.depth, fix)


def _shorten(cell: str | None) -> str:
    text = " ".join((cell or "").split())
    return text if len(text) <= 60 else f"{text[:59]}…"
