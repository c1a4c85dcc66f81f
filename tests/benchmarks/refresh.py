"""The cost of a refresh against writing a workbook new: `python tests/benchmarks/refresh.py [ROWS]`."""

import os
import resource
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from pagepluck.core import Column, Recipe
from pagepluck.core.export.exporter import save
from pagepluck.core.export.table_types import Table
from pagepluck.core.jobs.job_output import save_job_rows
from pagepluck.core.recipe.output_settings import Output

TYPES = {
    "Title": "text",
    "Link": "link",
    "Price": "number",
    "Stock": "number",
    "Day": "date",
    "Maker": "text",
}
RECIPE = Recipe(
    rows="//li", columns=tuple(Column(name, f"./{name}", type=kind) for name, kind in TYPES.items())
)


def goods(numbers, dearer_every=0):
    def row(n):
        price = n % 9000 + 1 + bool(dearer_every and n % dearer_every == 0)
        link, day = f"https://shop.example/item/{n}", f"2026-03-{n % 28 + 1:02}"
        return f"Oak table no. {n}", link, f"£{price}.50", str(n % 40), day, f"Maker {n % 300}"

    return Table(RECIPE.columns, lambda: map(row, numbers))


def add_users_column(path):
    """Put a formula in every row, by text: loading the workbook would spoil the memory figure."""
    with ZipFile(path) as source, ZipFile(edited := path.with_stem("edited"), "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            with source.open(name) as part, target.open(name, "w") as copy:
                rest, number = b"", 0
                while block := part.read(2**20):
                    *rows, rest = (rest + block).split(b"</row>")
                    for number, row in enumerate(rows, number + 1):  # noqa: B020
                        cell = b"><f>C%d*D%d</f>" % (number, number)
                        cell = cell if number > 1 else b' t="inlineStr"><is><t>Worth</t></is>'
                        copy.write(b'%s<c r="G%d"%s</c></row>' % (row, number, cell))
                copy.write(rest)
    edited.replace(path)


def report(title, work):
    started = time.process_time()
    work()
    seconds, memory = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{title}: {seconds:.1f} s, peak so far {memory} MB", flush=True)


def measure(folder, size):
    book, grown, growing = folder / "a.xlsx", folder / "b.xlsx", RECIPE.but(output=Output(add_new=True))
    report("With no history", lambda: save(goods(range(size)), folder / "plain.xlsx"))
    report("New", lambda: save_job_rows(goods(range(size)), RECIPE, book))
    report("Unedited, a tenth changed", lambda: save_job_rows(goods(range(size), 10), RECIPE, book))
    save_job_rows(goods(range(size)), growing, grown)
    report("100 rows added", lambda: save_job_rows(goods(range(size, size + 100)), growing, grown))
    add_users_column(book)
    for title, every in (("In place, a tenth changed", 0), ("In place, every price changed", 1)):
        report(title, lambda every=every: save_job_rows(goods(range(5, size + 5), every), RECIPE, book))
    assert not list(folder.glob("*kept*"))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        os.environ["PAGEPLUCK_DATA_DIR"] = temporary
        measure(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 100_000)
