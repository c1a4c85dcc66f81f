"""A recipe: the top level of a crawl, with where it starts and how it fetches and saves."""

from __future__ import annotations

import glob
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pagepluck.core.i18n import tr
from pagepluck.core.recipe.columns import Column, Take
from pagepluck.core.recipe.input_table import InputTable
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.output_settings import Output
from pagepluck.core.recipe.requests import Fetch, inputs_of
from pagepluck.core.recipe.toml_file import read_recipe, write_recipe
from pagepluck.core.recipe.validation import check_levels
from pagepluck.core.recipe.watch_settings import Watch
from pagepluck.core.recipe.whole_site_settings import WholeSite
from pagepluck.core.unique_names import free_names

if TYPE_CHECKING:
    from pagepluck.core.document import Page


class Recipe(Level, frozen=True):
    """The top level of a crawl, with its start addresses and its fetch, output and watch settings."""

    start: tuple[str, ...] = ()
    site: WholeSite | None = None
    verify: bool = True
    """Whether a run judges its pages by their template, and its lists by the totals that the site states."""
    fetch: Fetch = Fetch()
    output: Output = Output()
    watch: Watch = Watch()
    input_table: InputTable | None = None

    @property
    def kept_table(self) -> InputTable | None:
        """The input table, unless the start addresses or searches have since been replaced by others."""
        table = self.input_table
        if table is None:
            return None
        first = inputs_of(next(iter(self.fetch.keywords), None)) if table.inputs else self.start[:1]
        return table if any(table.key_of(row) == first for row in table.rows) else None

    @property
    def kept_indexes(self) -> list[int]:
        """The indexes of the input table's columns that are saved. An input may have a column already."""
        if (table := self.kept_table) is None:
            return []
        before = len(table.columns) - table.inputs
        shown = {before + c.input - 1 for c in self.all_columns if c.take == Take.KEYWORD and table.inputs}
        return [index for index in range(len(table.columns)) if index not in shown]

    @property
    def output_columns(self) -> tuple[Column, ...]:
        """The columns that a run saves: the input table's, every level's, and why a row has no result."""
        if (table := self.kept_table) is None:
            return self.all_columns
        added = [*(table.columns[index] for index in self.kept_indexes), Column(tr("Problem"))]
        names = free_names((column.name for column in added), (column.name for column in self.all_columns))
        *kept, problem = (column.but(name=name) for column, name in zip(added, names, strict=True))
        return (*kept, *self.all_columns, problem)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Recipe:
        recipe = read_recipe(Path(path), cls)
        recipe.check()
        return recipe.but(start=tuple(_resolve_beside_recipe(Path(path), start) for start in recipe.start))

    def save(self, path: str | PathLike[str]) -> None:
        write_recipe(self, Path(path))

    def check(self) -> None:
        """Raise `RecipeError` if this recipe cannot work on any page."""
        check_levels(self)

    def extract(self, page: Page, *, raw: bool = False) -> list[dict[str, Any]]:
        """Return the top level's rows on one page. With `raw`, as the text that the page shows."""
        # These packages are built on this one, so the two documented shortcuts import them late.
        from pagepluck.core.extract import extract_rows
        from pagepluck.core.values import convert_rows

        if not raw:
            return self._rows_as_dicts(convert_rows(self.columns, extract_rows(page, self), page.language))
        # A date column would give the exact time behind "last week".
        shown = tuple(column.but(type="text") if column.type == "date" else column for column in self.columns)
        return self._rows_as_dicts(extract_rows(page, self.but(columns=shown)))

    def locate(self, page: Page) -> list[dict[str, Any]]:
        """Return the same shape as `extract`, holding the nodes."""
        from pagepluck.core.extract import find_rows, locate_column

        records = find_rows(page, self)
        return self._rows_as_dicts(
            list(zip(*(locate_column(records, c, page) for c in self.columns), strict=True))
        )

    def renamed(self, old: str, new: str | None) -> Recipe:
        """Return a copy in which every setting that names a column follows its new name. None deletes it."""

        def in_key(key: tuple[str, ...]) -> tuple[str, ...]:
            if new is None:
                return () if old in key else key  # The rest of a key would take more rows for one.
            return tuple(new if name == old else name for name in key)

        output, watch = self.output, self.watch
        kept = (rule for rule in output.filters if new or rule.column != old)
        filters = tuple(rule.but(column=new) if rule.column == old else rule for rule in kept)
        return self.with_each_column(lambda c: c.but(name_column=new) if c.name_column == old else c).but(
            output=output.but(unique=in_key(output.unique), key=in_key(output.key), filters=filters),
            watch=watch.but(key=in_key(watch.key), number=new if watch.number == old else watch.number),
        )

    def _rows_as_dicts(self, rows: list[Any]) -> list[dict[str, Any]]:
        names = [column.name for column in self.columns]
        return [dict(zip(names, row, strict=True)) for row in rows]


def _resolve_beside_recipe(recipe: Path, start: str) -> str:
    """Return a start that names files in the recipe's own folder as a whole path."""
    folder = recipe.absolute().parent
    stem, ranged, _ = start.partition("[")
    if not stem.strip() or "://" in start:
        return start
    found = glob.iglob(glob.escape(str(folder / stem)) + ("*" if ranged else ""))  # noqa: PTH207
    return str(folder / start) if any(found) else start
