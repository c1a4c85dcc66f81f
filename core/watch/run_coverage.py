"""Which of a run's list pages gave rows, and how much of each row was read."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pagepluck.core.crawl import RunStore, translate_store_errors
from pagepluck.core.export import Table, first_unread
from pagepluck.core.recipe import Recipe
from pagepluck.core.values import Row


class Coverage:
    """Which of a run's list pages gave rows, and which cells of each row were read."""

    def __init__(self, recipe: Recipe, run: Path, table: Table) -> None:
        self._table = table
        self._row_level = recipe.row_depth
        self.filled_pages: set[str] = set()
        """The addresses of the list pages that gave rows."""
        self.blank_pages: set[str] = set()
        self.has_second_page = False
        """Whether paging led to any second page."""
        self.longest_page = 0
        with translate_store_errors(run), closing(RunStore(run)) as store:
            self._survey(store)

    def read_cells(self) -> Iterator[Row]:
        """Yield each row's cells from pages that were read: none, if it stands for a list that failed."""
        table = self._table
        if table.complete or table.origins is None:
            yield from table.rows()
            return
        for row, origin in zip(table.rows(), table.origins(), strict=True):
            end = first_unread(row, origin.unread)
            yield row[:end] if end > table.row_start else ()

    def _survey(self, store: RunStore) -> None:
        for url, number, rows in store.level_batches(self._row_level):
            filled = any(row.below or any(row.values) for row in rows)
            (self.filled_pages if filled else self.blank_pages).add(url)
            self.has_second_page |= number > 1
            self.longest_page = max(self.longest_page, len(rows))
        self.blank_pages -= self.filled_pages
