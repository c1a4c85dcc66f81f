"""A run store as the table that is shown and saved."""

from collections.abc import Iterator
from contextlib import closing
from itertools import accumulate
from pathlib import Path

from msgspec import json

from pagepluck.core.crawl.store.input_table_join import ordered_rows
from pagepluck.core.crawl.store.list_shortfalls import read_list_counts
from pagepluck.core.crawl.store.ordered_rows import OrderedRow
from pagepluck.core.crawl.store.run_store import RunStore, translate_store_errors
from pagepluck.core.crawl.task_types import FILE, Task
from pagepluck.core.export import FailedPage, RowOrigin, Table, spread_labels
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Recipe, inputs_of


def read_result_table(path: Path, recipe: Recipe) -> Table:
    """Return a run's table. Each pass over the rows has its own connection, so any thread may read them."""

    def read_rows() -> Iterator[OrderedRow]:
        with translate_store_errors(path), closing(RunStore(path)) as store:
            store.db.execute("BEGIN")
            yield from filter(None, ordered_rows(store, recipe))

    files = [place for place, column in enumerate(recipe.output_columns) if column.download]

    def origin_of(row: OrderedRow) -> RowOrigin:
        # A download that failed leaves its address in the cell.
        unfetched = (place for place in files if "://" in (row.values[place] or ""))
        unread = (*unfetched, *row.unread) if files else row.unread
        return RowOrigin(row.url, row.page, row.time, unread, row.link)

    with translate_store_errors(path), closing(RunStore(path)) as store:
        failures = [FailedPage(task.request.url, _prefix_search(task, why)) for task, why in store.failures()]
        counts = read_list_counts(store, recipe)
        stopped = not (store.fact("ended") or store.fact("finished"))
        row_level = recipe.row_depth
        lost_list = any(level != FILE and level <= row_level for level in store.unread_levels())
        widths = [len(level.columns) for level in recipe.levels]
        table = Table(
            recipe.output_columns,
            lambda: (row.values for row in read_rows()),
            store.fact("language"),
            failures,
            lambda: map(origin_of, read_rows()),
            Path(folder).parent if (folder := store.fact("folder")) else None,
            appendices=(
                *counts.sheets(recipe),
                _findings_sheet(json.decode(store.fact("findings") or "[]", type=list[tuple[str, str]])),
            ),
            covers=store.fact("covers"),
            complete=not (stopped or failures or counts.short),
            missing_rows=bool(counts.short or counts.has_doubtful_end)
            or (lost_list and (stopped or bool(failures))),
            started=store.fact("started"),
            row_start=row_level and len(recipe.kept_indexes) + sum(widths[:row_level]),
            page_limit=None if store.fact("covers") else store.fact("max_pages"),
            level_starts=tuple(accumulate(widths[:-1], initial=len(recipe.kept_indexes)))[1:],
        )
    output = recipe.output
    return spread_labels(
        table, (*output.key, *output.unique, *recipe.watch.key, *(f.column for f in output.filters))
    )


def _prefix_search(task: Task, reason: str) -> str:
    """Put the search's inputs before a failure's reason: every search through a form has the same address."""
    inputs = ", ".join(filter(None, inputs_of(task.request.keyword)))
    return tr("Searching for “{}”: {}").format(inputs, reason) if inputs else reason


def _findings_sheet(findings: list[tuple[str, str]]) -> tuple[str, Table]:
    columns = Column(tr("Finding")), Column(tr("Example page"), type="link")
    return tr("To check"), Table(columns, lambda: iter(findings))
