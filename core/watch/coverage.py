"""Which pages and cells a run did not read. None of those may be called gone or changed."""

from collections.abc import Sequence
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from pagepluck.core.crawl import FILE, RunStore, decode_rows, read_list_counts, translate_store_errors
from pagepluck.core.recipe import Recipe


class Coverage:
    def __init__(self, recipe: Recipe, run: Path) -> None:
        levels = recipe.levels
        self._recipe = recipe
        self._starts = [0, *accumulate(len(level.columns) for level in levels)]
        self._row_level = max((depth for depth, level in enumerate(levels) if level.rows), default=0)
        self.filled_pages: set[str] = set()
        """The addresses of the list pages that gave rows."""
        self.blank_pages: set[str] = set()
        self.turned = False
        """Whether paging led to any second page."""
        self.longest_page = 0
        with translate_store_errors(run), closing(RunStore(run)) as store:
            failed = {max(task.level, 0) for task, _ in store.failures() if task.level != FILE}
            self._failed = sorted(failed | ({0} if read_list_counts(store, recipe).short else set()))
            self._survey(store)

    @property
    def lost_a_list(self) -> bool:
        return bool(self._failed) and self._failed[0] <= self._row_level

    def hides_rows(self, key: Sequence[int]) -> bool:
        """Whether a missing row might be on a page that failed. Rows move, so any list page counts."""
        if not self._failed:
            return False
        chooses = self._recipe.output.filters or self._recipe.output.unique
        return bool(self.lost_a_list or chooses or self._starts[self._failed[0]] <= max(key))

    def cells_read(self, row: Sequence[object]) -> int:
        """Count a row's cells from pages that were read. 0 if it stands for a list that failed."""
        for level in filter(None, self._failed):
            if all(cell is None for cell in row[self._starts[level] : self._starts[-1]]):
                return self._starts[level] if level > self._row_level else 0
        return self._starts[-1]

    def _survey(self, store: RunStore) -> None:
        query = "SELECT url, number, rows FROM batches WHERE level = ?"
        for url, number, encoded in store.db.execute(query, (self._row_level,)):
            rows = decode_rows(encoded)
            filled = any(row.below or any(row.values) for row in rows)
            (self.filled_pages if filled else self.blank_pages).add(url)
            self.turned |= number > 1
            self.longest_page = max(self.longest_page, len(rows))
        self.blank_pages -= self.filled_pages
