"""A large workbook beside a bare XlsxWriter loop: python tests/benchmarks/export.py [ROWS]

Each runs in a process of its own on the same made-up rows, and the time to make them is taken off both.
PagePluck is given text to convert; the bare loop is given numbers and dates, and makes no links.
"""

import json
import re
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from datetime import date, timedelta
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
    with xlsxwriter.Workbook(path, options) as workbook:
        for number, row in enumerate(rows(count, typed=True)):
            if number % 1_048_575 == 0:
                sheet = workbook.add_worksheet()
                sheet.write_row(0, 0, list(TYPES))
            sheet.write_row(number % 1_048_575 + 1, 0, row)


def pagepluck(path, count):
    from pagepluck.core.export.save import Column, Table, save

    save(
        Table([Column(name, type=kind) for name, kind in TYPES.items()], lambda: rows(count, typed=False)),
        path,
    )


def measure(name, path, count):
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


def main(count):
    speeds = []
    with tempfile.TemporaryDirectory() as folder:
        for name in ("bare", "pagepluck"):
            path = Path(folder, f"{name}.xlsx")
            seconds, megabytes = json.loads(
                subprocess.check_output([sys.executable, __file__, name, path, str(count)])
            )
            sheets = list(rows_by_sheet(path))
            assert sum(sheets) == count
            speeds.append(count / seconds)
            print(f"{name:10} {seconds:.1f} CPU s {speeds[-1]:8,.0f} rows/s {megabytes:5.0f} MB {sheets}")
    print(f"PagePluck runs at {speeds[1] / speeds[0]:.0%} of the bare loop's speed.")


if __name__ == "__main__":
    if len(sys.argv) == 4:
        measure(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 1_200_000)
