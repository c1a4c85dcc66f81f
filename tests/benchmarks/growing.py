"""The cost of adding 100 new rows to a table that has grown: `python tests/benchmarks/growing.py`."""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pagepluck.core import Column
from pagepluck.core.export.append import known_rows
from pagepluck.core.export.exporter import save
from pagepluck.core.export.table import Table
from pagepluck.core.recipe.output import Output

COLUMNS = (Column("Title"), Column("Day", type="date"), Column("Number"), Column("Budget", type="number"))
GROWING = Output(add_new=True, key=("Number",))


def notices(numbers):
    return Table(COLUMNS, lambda: ((f"Notice {n} of works", "2026-03-01", f"T{n}", str(n)) for n in numbers))


def seconds(work):
    started = time.process_time()
    work()
    return time.process_time() - started


def measure(book, size):
    save(notices(range(size)), book, GROWING)
    before = seconds(lambda: known_rows(book, COLUMNS, GROWING, ""))
    adding = seconds(lambda: save(notices(range(size, size + 100)), book, GROWING))
    plain = seconds(lambda: save(notices(range(size + 100)), book.with_stem("plain")))
    print(
        f"{size:>7,} rows: {before:.2f} s before the run, {adding:.2f} s to save; a plain save {plain:.2f} s"
    )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["PAGEPLUCK_DATA_DIR"] = folder
        for size in (10_000, 100_000):
            measure(Path(folder, f"{size}.xlsx"), size)
