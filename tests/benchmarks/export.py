"""Saving: python tests/benchmarks/export.py workbook [ROWS], or PYTHONPATH=tests ... databases [KIND]...

workbook: a large one beside a bare XlsxWriter loop. Each runs in a process of its own on the same made-up
rows, and the time to make them is taken off both. PagePluck is given text to convert; the bare loop is given
numbers and dates, and makes no links.

databases: runs over local pages into real servers, first into a new table, then with every price changed and
a key. CPU time is PagePluck's alone; the time on the clock includes the server's.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import nullcontext
from datetime import date, timedelta
from itertools import product
from pathlib import Path

TYPES = {"Title": "text", "Author": "text", "Code": "text", "Note": "text"}
TYPES |= {"Price": "number", "Stock": "number", "Published": "date", "Link": "link"}
DAYS = [date(2000, 1, 1) + timedelta(days) for days in range(9000)]
DAY_TEXTS = list(map(str, DAYS))


def rows(count, typed):
    for n in range(count):
        cents, day = n * 7919 % 99_991, n % len(DAYS)
        words = (f"The book of café number {n}", f"Author {n % 5000}", f"{n:09}", "In stock, sent in a day")
        link = f"https://shop.example/books/{n}"
        if typed:
            yield (*words, cents / 100, n % 500, DAYS[day], link)
        else:
            yield (*words, f"£{cents // 100}.{cents % 100:02}", str(n % 500), DAY_TEXTS[day], link)


def bare(path, count):
    import xlsxwriter

    options = {"constant_memory": True, "strings_to_urls": False, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(path, options) as book:
        for number, row in enumerate(rows(count, typed=True)):
            if number % 1_048_575 == 0:
                sheet = book.add_worksheet()
                sheet.write_row(0, 0, list(TYPES))
            sheet.write_row(number % 1_048_575 + 1, 0, row)


def pagepluck(path, count):
    from pagepluck.core.export.exporter import Column, Table, save

    save(
        Table([Column(name, type=kind) for name, kind in TYPES.items()], lambda: rows(count, typed=False)),
        path,
    )


def measure(name, path, count):
    count = int(count)
    start = time.process_time()
    sum(1 for _ in rows(count, typed=name == "bare"))
    making = time.process_time() - start
    {"bare": bare, "pagepluck": pagepluck}[name](path, count)
    seconds = time.process_time() - start - 2 * making
    print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024]))


def rows_by_sheet(path):
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/sheet\d+\.xml", name):
                with archive.open(name) as sheet:
                    yield int(re.search(rb'dimension ref="A1:H(\d+)"', sheet.read(2000))[1]) - 1


def workbook(count=1_200_000):
    count = int(count)
    speeds = []
    with tempfile.TemporaryDirectory() as folder:
        for name in ("bare", "pagepluck"):
            path = Path(folder, f"{name}.xlsx")
            seconds, megabytes = json.loads(
                subprocess.check_output([sys.executable, __file__, "measure", name, path, str(count)])
            )
            sheets = list(rows_by_sheet(path))
            assert sum(sheets) == count
            speeds.append(count / seconds)
            print(f"{name:10} {seconds:.1f} CPU s {speeds[-1]:8,.0f} rows/s {megabytes:5.0f} MB {sheets}")
    print(f"PagePluck runs at {speeds[1] / speeds[0]:.0%} of the bare loop's speed.")


def shop(folder, count, rise):
    """A recipe for `count` rows on pages of 100, whose prices are `rise` pounds above the first ones."""
    from pagepluck.core import Column, Recipe

    (folder / "pages").mkdir(exist_ok=True)
    for first in range(0, count, 100):
        items = (
            f"<li><a>Book {n}</a><p>Author {n % 5000}, in stock</p>"
            f"<b>£{n % 900 + rise}.{n % 100:02}</b><time>{DAY_TEXTS[n % len(DAYS)]}</time>"
            for n in range(first, first + 100)
        )
        (folder / f"pages/{first}.html").write_text(f"<ul>{''.join(items)}</ul>", encoding="utf-8")
    typed = Column("Price", "b", type="number"), Column("Day", "time", type="date")
    columns = Column("Title", "a"), Column("Note", "p"), *typed
    return Recipe(start=(str(folder / "pages"),), rows="//li", columns=columns)


def by_call(recipe, output, folder, count):
    from pagepluck.core import run

    clock, cpu = time.perf_counter(), time.process_time()
    assert run(recipe, output, workers=1).rows == count
    return time.process_time() - cpu, time.perf_counter() - clock


def by_command(recipe, output, folder, count):
    import crawl_rig

    recipe.save(folder / "recipe.toml")
    program = Path(sys.executable).with_name("pagepluck")
    cost = crawl_rig.measure([program, "run", folder / "recipe.toml", "-o", output, "--workers", "1"])
    return cost.cpu, cost.seconds


def fill_and_update(way, output, count):
    with tempfile.TemporaryDirectory() as name:
        os.environ["PAGEPLUCK_DATA_DIR"] = str(Path(name, "data"))
        for rise, key in enumerate([(), ("Title",)]):
            recipe = shop(Path(name), count, rise)
            recipe = recipe.but(output=recipe.output.but(table=f"{way.__name__}{count}", key=key))
            yield way(recipe, output or Path(name, "rows.sqlite"), Path(name), count)


def databases(*kinds):
    from pagepluck.core.export.databases.database_url import with_password
    from sites import programs

    for kind in kinds or ("sqlite", "postgresql", "mysql", "mongodb", "redis"):
        with nullcontext((None, None)) if kind == "sqlite" else getattr(programs, kind)() as (address, _):
            output = address and with_password(address, programs.PASSWORD)
            list(fill_and_update(by_call, output, 100))  # It loads the modules.
            for way, count in product((by_call, by_command), (10_000, 100_000)):
                new, again = (f"{c:5.2f} CPU s, {s:5.2f} s" for c, s in fill_and_update(way, output, count))
                print(f"{kind:11}{way.__name__:11}{count:8,} rows   new {new}   updated {again}", flush=True)


if __name__ == "__main__":
    part, *arguments = sys.argv[1:] or ["workbook"]
    {"workbook": workbook, "databases": databases, "measure": measure}[part](*arguments)
