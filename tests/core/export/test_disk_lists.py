from pagepluck.core.export import Table, spool_rows
from pagepluck.core.recipe import Column


def test_a_table_too_large_for_memory_comes_back_whole_on_every_pass():
    rows = [(f"{n} {'é' * 1000}", None) for n in range(3000)]
    once = iter(rows)
    with spool_rows(Table((Column("a"), Column("b")), lambda: once)) as table:
        assert list(zip(table.rows(), table.rows(), strict=True)) == [(row, row) for row in rows]
