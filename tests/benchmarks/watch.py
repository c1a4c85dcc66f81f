"""CPU time and peak memory of `pagepluck watch` beside `pagepluck run`: python tests/benchmarks/watch.py

The pages are local files of 1,000 rows, so that fetching hides nothing. One price in ten changes.
Last comes the CPU time of repairing a list after a redesign. With the word `repair`, only that is measured.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pagepluck.core import Column, Page, Recipe, repair

sys.path.append(str(Path(__file__).parents[1]))
from sites import redesigns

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


def time_repair(rows, design):
    """Repair a recipe of five columns, made for cards, for other records in another design."""
    url, records = "https://shop.example/", redesigns.records(1, rows)
    old = Page.from_bytes(redesigns.as_cards(redesigns.records(0, rows)).encode(), url)
    new = Page.from_bytes(design(records).encode(), url)
    began = time.process_time()
    repaired = repair(redesigns.cards_recipe(url), old, new)
    seconds = time.process_time() - began
    found = [
        (row["Title"], row["Maker"], row["Price"], row["Added"]) for row in repaired.extract(new, raw=True)
    ]
    assert found == [(each["title"], each["maker"], each["price"][1:], each["date"]) for each in records]
    return seconds


def time_repairs():
    # This loads the modules.
    time_repair(10, redesigns.as_table)
    designs = redesigns.as_table, redesigns.as_tiles, redesigns.as_definitions
    for rows in (50, 500, 5000):
        times = (f"{design.__name__} {time_repair(rows, design):.2f} s" for design in designs)
        print(f"Repairing {rows:,} rows: {'; '.join(times)}", flush=True)


def time_checks():
    for rows in (1000, 10_000, 100_000):
        with TemporaryDirectory() as name:
            folder = Path(name)
            Recipe(start=(name,), rows="//li", columns=COLUMNS).save(folder / "r.toml")
            write_pages(folder, rows, 0)
            run, first = measure(folder, "run"), measure(folder, "watch")
            write_pages(folder, rows, 1)
            print(f"{rows:,} rows: run {run}; first check {first}; next check {measure(folder, 'watch')}")


if __name__ == "__main__":
    if sys.argv[1:] != ["repair"]:
        time_checks()
    time_repairs()
