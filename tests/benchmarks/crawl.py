"""Crawl speed and memory beside Scrapy's: python tests/benchmarks/crawl.py [PART]...

Needs nginx, and uv to put Scrapy in an environment of its own. Every crawl of the shop is checked against the
shop's own data. Times include start-up and saving, and each is the best of several tries.
"""

import argparse
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from crawl_rig import Cost, measure, nginx, slow_server
from crawl_shop import PER_PAGE, build

from pagepluck.core import Column, Page, Pick, Recipe, learn, suggest
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch

ITEMS = 2860
LOOPS = ("twisted", "asyncio")
TAKES = {"text": "", "link": "/@href", "image": "/@src"}
DETAILS = (
    *(Column(name, f"//dd[@class='{name}']") for name in ("sku", "brand", "stock")),
    Column("description", "//p[@id='description']"),
)
SHOP = Recipe(
    rows="//article[@class='product']",
    next="//a[@rel='next']",
    columns=(Column("name", ".//h3/a"), *(Column(n, f".//span[@class='{n}']") for n in ("price", "rating"))),
    follow=Level(link=".//h3/a", columns=DETAILS),
    fetch=Fetch(delay=0, connections=64, robots=False),
)


class Bench:
    def __init__(self, folder, url, scrapy, tries):
        self.folder, self.url, self.python, self.tries = folder, url, scrapy, tries
        self.output = folder / "out.csv"
        # Both sides get compiled modules, as after an ordinary install.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "compiled")
        # Saved pages link to other hosts' style sheets. As the proxy, the local server refuses them.
        os.environ.update(http_proxy=url, https_proxy=url, no_proxy="127.0.0.1")

    def shop(self, items):
        """The folder that holds a shop of this size, and its number of pages."""
        build(self.folder, items, seed=1)
        return items + -(-items // PER_PAGE)

    def pagepluck_once(self, recipe, *options):
        recipe.save(self.folder / "recipe.toml")
        # Or PagePluck would keep a copy of Scrapy's file, and compare its rows with another crawl's.
        self.output.unlink(missing_ok=True)
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        command = [Path(sys.executable).with_name("pagepluck"), "run", self.folder / "recipe.toml"]
        return measure([*command, "-o", self.output, *options], PAGEPLUCK_DATA_DIR=str(self.folder / "data"))

    def scrapy_once(self, spider, loop, *arguments):
        return measure(
            [self.python, Path(__file__).with_name("crawl_spider.py"), spider, self.output, loop, *arguments]
        )

    def pagepluck(self, recipe, *options):
        return min(self.pagepluck_once(recipe, *options) for _ in self.tries)

    def scrapy(self, spider, *arguments):
        return min(self.scrapy_once(spider, loop, *arguments) for loop in LOOPS for _ in self.tries)

    def check(self, order=list):
        assert order(rows_of(self.output)) == order(rows_of(self.folder / "expected.csv")), "the rows differ"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def show(name, pages, cost, theirs=None):
    line = f"{name:32}{pages / cost.seconds:7.0f} pages/s"
    line += f"{cost.cpu / pages * 1000:7.2f} ms CPU{cost.megabytes:5.0f} MB"
    if theirs:
        speed, cpu, memory = (a / b if b else 0 for a, b in zip(cost, theirs, strict=True))
        line += f"   speed {1 / speed:.2f}x, CPU {cpu:.2f}x, memory {memory:.2f}x"
    print(line, flush=True)


def learned_shop(folder):
    """The recipe that a click on each value gives, with its columns left as text to compare them."""

    def learned_on(path, level, **options):
        page = Page.from_bytes((folder / path).read_bytes())
        nodes = Recipe(rows=level.rows, columns=level.columns).locate(page)[0]
        picks = [Pick(name, node) for name, node in nodes.items()]
        recipe = learn(page, picks, **options)
        return level.but(rows=recipe.rows, columns=tuple(Column(c.name, c.xpath) for c in recipe.columns))

    return learned_on("list/1.html", SHOP).but(follow=learned_on("item/0.html", SHOP.follow, single=True))


def shop(bench):
    """The crawls take turns, so that a slow spell of the machine does not fall on one of them."""
    pages, start = bench.shop(ITEMS), f"{bench.url}/list/1.html"
    ways = {
        "PagePluck": (SHOP,),
        "PagePluck --workers 1": (SHOP, "--workers", "1"),
        "PagePluck, learned selectors": (learned_shop(bench.folder),),
    }
    scrapy, ours = [], {name: [] for name in ways}
    for _ in bench.tries:
        for loop in LOOPS:
            scrapy.append(bench.scrapy_once("shop", loop, f"url={start}"))
            bench.check(sorted)
            for name, way in ways.items():
                ours[name].append(bench.pagepluck_once(*way, "--url", start))
                bench.check()
    theirs = min(scrapy)
    show("Scrapy", pages, theirs)
    for name, costs in ours.items():
        show(name, pages, min(costs), theirs)
    floor = [
        sys.executable,
        Path(__file__).with_name("crawl_floor.py"),
        bench.url,
        pages - ITEMS,
        bench.output,
    ]
    show("The libraries alone", pages, min(measure(floor) for _ in bench.tries), theirs)
    found = [row for half in bench.folder.glob("out.csv.?") for row in rows_of(half)]
    assert sorted(found) == sorted(rows_of(bench.folder / "expected.csv")[1:]), "the rows differ"


def delay(bench):
    pages = bench.shop(ITEMS)
    start = f"{slow_server(bench.folder, 0.1)}/list/[1-{pages - ITEMS}].html"
    cost = bench.pagepluck(SHOP.but(next=None, fetch=SHOP.fetch.but(connections=32)), "--url", start)
    bench.check()
    print(f"100 ms delay, 32 connections: {pages / cost.seconds / 320:.0%} of the 320 pages/s possible")


def large(bench):
    for items in (ITEMS, ITEMS * 10):
        pages = bench.shop(items)
        show(f"{pages:,} pages", pages, bench.pagepluck(SHOP, "--url", f"{bench.url}/list/1.html"))
        bench.check()
    for count in (30_000, 1_000_000):
        start = "--url", f"{bench.url}/item/1.html?[1-{count}]", "--max-pages", "30000"
        cost = bench.pagepluck(Recipe(columns=DETAILS, fetch=SHOP.fetch), *start)
        show(f"30,000 of a range of {count:,}", 30_000, cost)


def million(bench):
    bench.shop(ITEMS)
    listed = bench.folder / "urls.txt"
    for count in (30_000, 1_000_000):
        listed.write_text("".join(f"{bench.url}/item/{n % ITEMS}.html?{n}\n" for n in range(count)))
        cost = bench.pagepluck_once(Recipe(columns=DETAILS, fetch=SHOP.fetch), "--urls", listed)
        assert len(rows_of(bench.output)) == count + 1, "the rows differ"
        show(f"{count:,} start addresses", count, cost)


def start(bench):
    bench.shop(PER_PAGE)
    page = bench.folder / "list/1.html"
    job = json.dumps([1, SHOP.rows, [(column.name, column.xpath) for column in SHOP.columns]])
    theirs = bench.scrapy("selectors", f"url={page.as_uri()}", f"job={job}").seconds
    ours = bench.pagepluck(SHOP.but(follow=None), "--url", page).seconds
    print(f"One local page: {ours:.3f} s, {ours / theirs:.2f} of Scrapy's {theirs:.3f} s")


def cluster(bench):
    from distributed import LocalCluster

    pages = bench.shop(ITEMS * 3)
    with LocalCluster(
        n_workers=2, threads_per_worker=4, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as dask:
        start = f"{bench.url}/list/[1-{pages - ITEMS * 3}].html"
        cost = bench.pagepluck(SHOP.but(next=None), "--url", start, "--cluster", dask.scheduler_address)
    bench.check()
    show("Cluster (the coordinator's cost)", pages, cost)


def learned(page):
    """What `learn` makes of a click on each of the first five values in a record of the page's main list."""
    found = suggest(page)[0]
    nodes = max(found.locate(page)[:3], key=lambda row: sum(node is not None for node in row.values()))
    picks = [Pick(c.name, nodes[c.name], c.take) for c in found.columns if c.take in TAKES]
    return learn(page, [pick for pick in picks if pick.node is not None][:5])


def real(bench, folder, pages=6, copies=1000):
    """Saved pages, each read many times. Scrapy gets the same XPaths, and must find as many rows."""
    ours, theirs = [], []
    files = sorted(folder.rglob("*.html"))
    for path in files[:: max(1, len(files) // pages)][:pages]:
        recipe = learned(Page.from_bytes(path.read_bytes())).but(fetch=SHOP.fetch)
        name, url = path.relative_to(folder).as_posix()[:30], f"{bench.url}/real.html"
        if not isinstance(recipe.rows, str) or not all(column.xpath for column in recipe.columns):
            print(f"{name:32}left out: its recipe is not plain XPath")
            continue
        shutil.copy(path, bench.folder / "real.html")
        job = [copies, recipe.rows, [(c.name, f"({c.xpath}){TAKES[c.take]}") for c in recipe.columns]]
        scrapy = bench.scrapy("selectors", f"url={url}", f"job={json.dumps(job)}")
        count = len(rows_of(bench.output))
        cost = bench.pagepluck(recipe, "--url", f"{url}?[1-{copies}]")
        if count != len(rows_of(bench.output)):
            print(f"{name:32}left out: Scrapy's parser builds a tree with other rows")
            continue
        ours.append(cost)
        theirs.append(scrapy)
        show(name, copies, cost, scrapy)
    show("Saved pages together", copies * len(ours), total(ours), total(theirs))


def total(costs):
    seconds, cpu, megabytes = zip(*costs, strict=True)
    return Cost(sum(seconds), sum(cpu), max(megabytes))


def install_scrapy(folder):
    subprocess.run(["uv", "venv", "-q", "--python", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "--python", folder, "scrapy"], check=True)
    return folder / "bin/python"


PARTS = {part.__name__: part for part in (shop, start, delay, large, million, cluster)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default, or none with --pages"
    )
    parser.add_argument("--scrapy", type=Path, help="a Python that has Scrapy")
    parser.add_argument("--pages", type=Path, help="a folder of saved list pages to measure")
    parser.add_argument("--tries", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, nginx(Path(name)) as url:
        python = options.scrapy or install_scrapy(Path(name, "scrapy"))
        bench = Bench(Path(name), url, python, range(options.tries))
        for part in options.parts or (() if options.pages else PARTS):
            PARTS[part](bench)
        if options.pages:
            real(bench, options.pages)
