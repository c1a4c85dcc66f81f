from pagepluck.core.export import RowOrigin, Table, spool_rows
from pagepluck.core.recipe import Column


def test_a_table_too_large_for_memory_comes_back_whole_on_every_pass():
    rows = [(f"{n} {'é' * 1000}", None) for n in range(3000)]
    origins = [RowOrigin(f"page {n}", n, 0.5, (1,)) for n in range(3000)]
    rows_once, origins_once = iter(rows), iter(origins)
    source = Table((Column("a"), Column("b")), lambda: rows_once, origins=lambda: origins_once)
    with spool_rows(source) as table:
        assert list(table.origins()) == list(table.origins()) == origins
        assert list(zip(table.rows(), table.rows(), strict=True)) == [(row, row) for row in rows]
