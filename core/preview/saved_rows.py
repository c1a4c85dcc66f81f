"""A run's table as it is saved."""

from functools import cache
from itertools import compress

from pagepluck.core.export import RowPipeline, Table
from pagepluck.core.recipe import Output


def only_saved_rows(table: Table, options: Output) -> Table:
    """Leave out the rows that a filter stops, and repeats. They are judged when the rows are first read."""
    if not (options.filters or options.unique):
        return table
    flags = cache(lambda: RowPipeline(table, options).saved_flags())
    return Table(table.columns, lambda: compress(table.rows(), flags()), table.language)
