"""A run store as the table that is shown and saved."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from pagepluck.core.crawl.store.list_counts import read_list_counts
from pagepluck.core.crawl.store.ordered_rows import OrderedRow, OrderedRows
from pagepluck.core.crawl.store.run_store import RunStore, translate_store_errors
from pagepluck.core.crawl.tasks import Task
from pagepluck.core.export import FailedPage, RowOrigin, Table
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe, inputs_of


def read_result_table(path: Path, recipe: Recipe) -> Table:
    """Each pass over the rows has its own connection, so any thread may read them."""

    def placed() -> Iterator[OrderedRow]:
        with translate_store_errors(path), closing(RunStore(path)) as store:
            store.db.execute("BEGIN")
            yield from filter(None, OrderedRows(store, recipe))

    with translate_store_errors(path), closing(RunStore(path)) as store:
        return Table(
            recipe.all_columns,
            lambda: (row.values for row in placed()),
            store.fact("language"),
            [FailedPage(task.request.url, _prefix_search(task, reason)) for task, reason in store.failures()],
            lambda: (RowOrigin(row.url, row.page, row.time) for row in placed()),
            Path(folder).parent if (folder := store.fact("folder")) else None,
            appendices=tuple(read_list_counts(store, recipe).sheets(recipe)),
            covers=store.fact("covers"),
        )


def _prefix_search(task: Task, reason: str) -> str:
    """Every search through a form has the same address."""
    inputs = ", ".join(filter(None, inputs_of(task.request.keyword)))
    return tr("Searching for “{}”: {}").format(inputs, reason) if inputs else reason
