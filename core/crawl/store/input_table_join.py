"""A run's rows in the order of the user's own table, each after that row's cells."""

from collections.abc import Iterator

from msgspec.structs import replace

from pagepluck.core.crawl.store.ordered_rows import OrderedRow, OrderedRows
from pagepluck.core.crawl.store.run_store import RunStore
from pagepluck.core.document import site_of
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import is_start, start_urls
from pagepluck.core.recipe import Recipe, Take, inputs_of

Key = tuple[str, ...]


def ordered_rows(store: RunStore, recipe: Recipe, *, live: bool = False) -> "OrderedRows | InputRows":
    """Return a run's rows, with a cell for each of the recipe's `output_columns`."""
    rows = OrderedRows(store, recipe, live=live)
    return InputRows(store, recipe, rows) if recipe.kept_table else rows


class InputRows:
    """Gives every row of the input table once for each of its results, or once with why it has none."""

    def __init__(self, store: RunStore, recipe: Recipe, rows: OrderedRows) -> None:
        assert recipe.kept_table is not None
        self._store, self._recipe, self._rows, self._table = store, recipe, rows, recipe.kept_table
        self._kept = recipe.kept_indexes
        self._read = [n for n, column in enumerate(recipe.all_columns) if not column.is_from_request]
        self._chains: dict[Key, list[int]] = {}
        self._urls: dict[int, str] = {}
        self._last_chain = 0

    def __iter__(self) -> Iterator[OrderedRow | None]:
        given: set[int] = set()
        for number, row in enumerate(self._table.rows, 1):
            while (chains := self._chains_of(row)) is None:
                yield None
            given.update(chains)
            yield from self._results(row, chains, number)
        while self._is_seeding():
            yield None
        self._scan()
        # Start addresses that were added to the recipe later have no row of the user's.
        blank, later = ("",) * len(self._table.columns), sorted(self._urls.keys() - given)
        for number, chain in enumerate(later, len(self._table.rows) + 1):
            yield from self._results(
                blank if self._table.inputs else (*blank[1:], self._urls[chain]), [chain], number
            )

    def _results(self, row: Key, chains: list[int], number: int) -> Iterator[OrderedRow | None]:
        cells = tuple(row[place] or None for place in self._kept)
        has_values = False
        for chain in chains:
            for found in self._rows.of_chain(chain, number):
                if found is None:
                    yield None
                elif not self._read or any(found.values[place] for place in self._read):
                    has_values = True
                    unread = tuple(place + len(cells) for place in found.unread)
                    yield replace(found, values=(*cells, *found.values, None), unread=unread)
        # Rows that a growing table has already were found, though they are not given again.
        is_known = self._recipe.output.add_new and any(self._store.fact(f"passed {n}") for n in chains)
        if not (has_values or is_known):
            yield self._without_result(row, cells, chains, number)

    def _without_result(
        self, row: Key, cells: tuple[str | None, ...], chains: list[int], number: int
    ) -> OrderedRow:
        inputs = self._table.key_of(row) if self._table.inputs else ()
        values = (
            "".join(inputs[column.input - 1 : column.input]) or None if column.take == Take.KEYWORD else None
            for column in self._recipe.all_columns
        )
        problem, is_unread = self._problem(row, chains)
        unread = tuple(place + len(cells) for place in self._read) if is_unread else ()
        url = self._urls[chains[0]] if chains else ""
        return OrderedRow((*cells, *values, problem), url, number, self._store.fact("started") or 0, unread)

    def _problem(self, row: Key, chains: list[int]) -> tuple[str, bool]:
        """Return why a row has no result, and whether that is because its page was not read."""
        if reason := next(filter(None, map(self._store.failure_of, chains)), None):
            return reason, True
        if chains and not any(map(self._store.is_waiting, chains)):
            return tr("Nothing was found."), False
        if self._has_input(row):
            return tr("The run ended before this row."), True
        return tr("This row has nothing to search for.") if self._table.inputs else tr(
            "This row has no address."
        ), False

    def _has_input(self, row: Key) -> bool:
        return any(self._table.key_of(row)) if self._table.inputs else is_start(row[-1])

    def _chains_of(self, row: Key) -> list[int] | None:
        """Return the chains that were fetched for a row, or None while more of them may be queued."""
        if not self._has_input(row):
            return []
        is_seeding, fetch = self._is_seeding(), self._recipe.fetch
        keys = (
            [self._table.key_of(row)] if self._table.inputs else [*map(self._key, start_urls(fetch, row[-1]))]
        )
        if is_seeding or any(key not in self._chains for key in keys):
            self._scan()
        if is_seeding and (
            fetch.searches or self._recipe.site or any(key not in self._chains for key in keys)
        ):
            return None
        return [chain for key in keys for chain in self._chains.get(key, ())]

    def _key(self, url: str) -> Key:
        return (site_of(url) if self._recipe.site else url,)

    def _is_seeding(self) -> bool:
        return self._rows.live and not self._store.fact("seeded")

    def _scan(self) -> None:
        """Index the top-level chains that were queued since the last call."""
        for task in self._store.top_tasks(after=self._last_chain):
            request, self._last_chain = task.request, task.id
            # The pages of a sitemap have it as their referer.
            key = inputs_of(request.keyword)[: self._table.inputs] or self._key(
                request.referer or request.url
            )
            self._chains.setdefault(key, []).append(task.id)
            self._urls[task.id] = request.url
