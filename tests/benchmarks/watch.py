"""CPU time and peak memory of `pagepluck watch` beside `pagepluck run`: python tests/benchmarks/watch.py

The pages are local files of 1,000 rows, so that fetching hides nothing. One price in ten changes.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pagepluck.core import Column, Recipe

COLUMNS = (Column("Name", "./a"), Column("Link", "./a", take="link"), Column("Price", "./b", type="number"))


def write_pages(folder, rows, rise):
    for page in range(rows // 1000):
        prices = {n: n % 90 + rise * (n % 10 == 0) for n in range(1000 * page, 1000 * page + 1000)}
        items = (f'<li><a href="/{n}">Item {n}</a><b>£{price}.50</b>' for n, price in prices.items())
        (folder / f"{page}.html").write_text("".join(items), encoding="utf-8")


def measure(folder, command):
    words = [sys.executable, "-m", "pagepluck.core.cli", command, "r.toml", "-o", f"{command}.xlsx"]
    environment = os.environ | {"PAGEPLUCK_DATA_DIR": str(folder / "data")}
    process = subprocess.Popen(words, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MB"


def main():
    for rows in (1000, 10_000, 100_000):
        with TemporaryDirectory() as name:
            folder = Path(name)
            Recipe(start=(name,), rows="//li", columns=COLUMNS).save(folder / "r.toml")
            write_pages(folder, rows, 0)
            run, first = measure(folder, "run"), measure(folder, "watch")
            write_pages(folder, rows, 1)
            print(f"{rows:,} rows: run {run}; first check {first}; next check {measure(folder, 'watch')}")


if __name__ == "__main__":
    main()
