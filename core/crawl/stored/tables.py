"""A run store as the table that is shown and saved."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pagepluck.core.crawl.stored.ordered import OrderedRows, Placed
from pagepluck.core.crawl.stored.store import RunStore, explaining
from pagepluck.core.crawl.stored.tallies import read_tallies
from pagepluck.core.crawl.tasks import Task
from pagepluck.core.export.table import Failure, Origin, Table
from pagepluck.core.model.requests import inputs_of
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.words import tr


def stored_table(path: Path, recipe: Recipe) -> Table:
    """Each pass over the rows has its own connection, so any thread may read them."""

    def placed() -> Iterator[Placed]:
        with explaining(path), closing(RunStore(path)) as store:
            store.db.execute("BEGIN")
            yield from filter(None, OrderedRows(store, recipe))

    with explaining(path), closing(RunStore(path)) as store:
        return Table(
            recipe.all_columns,
            lambda: (row.values for row in placed()),
            store.fact("language"),
            [Failure(task.request.url, _naming_search(task, reason)) for task, reason in store.failures()],
            lambda: (Origin(row.url, row.page, row.time) for row in placed()),
            Path(folder).parent if (folder := store.fact("folder")) else None,
            appendices=tuple(read_tallies(store, recipe).sheets(recipe)),
            covers=store.fact("covers"),
        )


def _naming_search(task: Task, reason: str) -> str:
    """Every search through a form has the same address."""
    inputs = ", ".join(filter(None, inputs_of(task.request.keyword)))
    return tr("Searching for “{}”: {}").format(inputs, reason) if inputs else reason
