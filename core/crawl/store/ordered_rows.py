"""A run's rows in the site's order, however the pages finished, with each level's columns joined."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pagepluck.core.crawl.scraper.file_links import file_key
from pagepluck.core.crawl.store.run_store import RunStore, StoredBatch, decode_rows
from pagepluck.core.crawl.task_types import RawRow, digest
from pagepluck.core.export import files_in
from pagepluck.core.extract import BETWEEN
from pagepluck.core.recipe import Level, Take

Values = tuple[str | None, ...]
_DEEPEST = 100
_BATCHES_AT_ONCE = 8
_DETAIL_PAGES_AT_ONCE = 32


class CategoryPath(NamedTuple):
    """A category and those above it."""

    rows_below: tuple[Counter[bytes], ...]
    """For each, from the top, the rows that have come from below that one."""
    visited: set[int | None]
    """The chains that were given under the same first-level link. Categories may link to each other."""


class OrderedRow(Struct, frozen=True, gc=False):
    """A finished row, with where it was found."""

    values: Values
    url: str
    """The deepest page that gave the row values."""
    page: int
    """Its top-level page's number: in the paging if there is any, or else among the start addresses."""
    time: float
    unread: tuple[int, ...] = ()
    """The places of the cells whose page was not read."""
    link: bytes | None = None
    """The key of the request that the row leads to or, at the last level, that led to it. With no such
    request, its `name_link`."""


_FILTERED_OUT = OrderedRow((), "", 0, 0)
"""Stands for rows that were left out on purpose, so that the row above them is not given alone."""


class OrderedRows:
    """Iterates over a run's rows.

    With `live`, it gives None wherever a page is still to come, and then tries that place again.
    """

    def __init__(self, store: RunStore, top: Level, *, live: bool = False) -> None:
        self.live = live
        self._store = store
        self._levels = top.levels
        self._files = [[n for n, c in enumerate(level.columns) if c.download] for level in self._levels]
        self._once = [[n for n, c in enumerate(level.columns) if c.once] for level in self._levels]
        self._width = len(top.all_columns)
        self._link_depth = min(top.row_depth, len(self._levels) - 2)
        self._page = 0

    def __iter__(self) -> Iterator[OrderedRow | None]:
        chain = self._page = 0
        while (found := self._store.top_chain_after(chain)) or self.live:
            chain = found or chain
            yield from self.of_chain(chain, self._page + 1) if found else (None,)

    def of_chain(self, chain: int, number: int) -> Iterator[OrderedRow | None]:
        """Return the rows of one top-level chain, which is this `number` among the start addresses."""
        self._page = number
        return (row for row in self._rows(chain, self._batches(chain), 0, ()) if row is not _FILTERED_OUT)

    def _batches(self, chain: int | None) -> Iterator[StoredBatch | None]:
        last = None
        while True:
            found = self._store.batches(chain, last, _BATCHES_AT_ONCE)
            more = len(found) == _BATCHES_AT_ONCE or (self.live and self._store.is_waiting(chain))
            yield from found
            if not more:
                return
            if found:
                last = found[-1]
            else:
                yield None

    def _rows(
        self,
        chain: int | None,
        batches: Iterable[StoredBatch | None],
        depth: int,
        above: Values,
        path: CategoryPath | None = None,
    ) -> Iterator[OrderedRow | None]:
        """Yield a chain's rows, each after the values `above`.

        Subcategories come before a page's own rows.
        """
        level, once = self._levels[depth], self._once[depth]
        first: Values | None = None
        lone: list[OrderedRow | None] = []
        has_rows = False
        if level.deeper:
            path = path or CategoryPath((), {chain})
            path = CategoryPath((*path.rows_below, Counter()), path.visited)
        for batch in batches:
            if batch is None:
                yield None
                continue
            if depth == 0 and level.next is not None:
                self._page = batch.number
            rows = decode_rows(batch.rows)
            if path:
                for row in (row for row in rows if row.role == "branch"):
                    for ordered in self._subcategory_rows(row, depth, above, path):
                        has_rows = has_rows or ordered is not None
                        yield ordered
                rows = [row for row in rows if row.role != "branch"]
            chains = {}
            for at, row in enumerate(rows):
                values, first = list(row.values), first or row.values
                for place in once:
                    values[place] = first[place] or values[place]
                if path and _is_repeated(row, once, path):
                    continue
                for place in self._files[depth]:
                    yield from self._name_files(values, place, level, row, batch.url)
                joined = (*above, *values)
                if row.role == "lone":
                    lone = [self._pad_row(joined, batch)]
                    continue
                has_rows = True
                if row.below is None:
                    yield self._pad_row(joined, batch, link=row.name_link)
                    continue
                if row.below not in chains:
                    ahead = rows[at : at + _DETAIL_PAGES_AT_ONCE]
                    chains = self._store.find_chains([each.below for each in ahead if each.below])
                for ordered in self._join_detail_rows(*chains[row.below], depth + 1, joined, batch):
                    takes_link = depth == self._link_depth and ordered is not _FILTERED_OUT
                    yield replace(ordered, link=row.below) if ordered and takes_link else ordered
        if not has_rows:
            yield from [_FILTERED_OUT] if self._store.fact(f"passed {chain}") else lone

    def _join_detail_rows(
        self, chain: int | None, only: StoredBatch | None, depth: int, above: Values, parent: StoredBatch
    ) -> Iterator[OrderedRow | None]:
        """Yield a row once for each row of the chain that it leads to, or alone if there is none."""
        alone = True
        for ordered in self._rows(chain, [only] if only else self._batches(chain), depth, above):
            alone = alone and ordered is None
            yield ordered
        if alone:
            is_unread = chain is None or self._store.has_unread(chain)
            yield self._pad_row(above, parent, tuple(range(len(above), self._width)) if is_unread else ())

    def _pad_row(
        self, values: Values, batch: StoredBatch, unread: tuple[int, ...] = (), link: bytes | None = None
    ) -> OrderedRow:
        padding = (None,) * (self._width - len(values))
        return OrderedRow(values + padding, batch.url, self._page, batch.time, unread, link)

    def _subcategory_rows(
        self, row: RawRow, depth: int, above: Values, path: CategoryPath
    ) -> Iterator[OrderedRow | None]:
        """Yield a subcategory's rows, with its name added to the path in the level above."""
        assert row.below
        chain = self._store.id_of(row.below)
        if chain in path.visited or len(path.rows_below) > _DEEPEST:
            return
        path.visited.add(chain)
        values, columns = list(above), self._levels[depth - 1].columns
        for place, column in enumerate(columns, len(above) - len(columns)):
            if column.take == Take.PATH and not column.once:
                values[place] = BETWEEN.join(filter(None, (values[place], *row.values)))
        yield from self._rows(chain, self._batches(chain), depth, tuple(values), path)

    def _name_files(
        self, values: list[str | None], place: int, level: Level, row: RawRow, url: str
    ) -> Iterator[None]:
        """Put each download's file name in place of its address. One that failed keeps the address."""
        column, cell = level.columns[place], values[place]
        names = {address: address for address in (files_in(column, cell) if cell else ())}
        for address in names:
            for batch in self._batches(self._store.id_of(file_key(address, column, level, row, url))):
                if batch is None:
                    yield None
                else:
                    names[address] = decode_rows(batch.rows)[0].values[0] or address
        values[place] = (column.join or "").join(names.values()) or None


def _is_repeated(row: RawRow, once: list[int], path: CategoryPath) -> bool:
    """Whether a category lists again what one of its subcategories gave. If not, those above are told."""
    mark = digest(row.below, [value for place, value in enumerate(row.values) if place not in once])
    *above, in_branches = path.rows_below
    if row.role == "record" and in_branches[mark]:
        in_branches[mark] -= 1
        return True
    for rows in above:
        rows[mark] += 1
    return False
