"""`auto --urls` on many loopback sites: its time against what the pace allows, and its memory.

Run: python tests/benchmarks/many_sites.py [ADDRESSES] [SITES]    (Linux: every 127.x address is loopback)
"""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from pagepluck.core.recipe.requests import Fetch
from sites.command import PAGEPLUCK
from sites.server import Site

MENU = "".join(f"<li><a href=/c/{number}>Department {number}</a>" for number in range(60))
moments = defaultdict(list)


def product(seen):
    moments[seen.headers["Host"]].append(time.monotonic())
    number = seen.path.rpartition("/")[2]
    thing = f"<h1>Lamp {number}</h1><p class=price>£{number}.50<p>In stock<p><button>Add to cart</button>"
    return f"<html lang=en><title>Lamp {number} | Shop</title><nav><ul>{MENU}</ul></nav><main>{thing}</main>"


class QuietSite(Site):
    def __enter__(self):
        # Hundreds of servers that each looked up a hundred times a second would take the processor.
        threading.Thread(target=self._server.serve_forever, args=(None,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()


def main(count=2000, hosts=200):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        routes = {"/robots.txt": "", "*": product}
        sites = [
            stack.enter_context(QuietSite(routes, f"127.0.{1 + n // 250}.{1 + n % 250}"))
            for n in range(hosts)
        ]
        # Sorted by site, as people's lists are.
        lines = (f"{n},{sites[n * hosts // count].url(f'/p/{n + 1}')}\n" for n in range(count))
        Path(folder, "list.csv").write_text("Id,URL\n" + "".join(lines))
        words = ["auto", "--urls", "list.csv", "--keep-columns", "-o", "out.csv"]
        began = time.monotonic()
        subprocess.run([*PAGEPLUCK, *words], cwd=folder, env=os.environ | {"PAGEPLUCK_DATA_DIR": folder})
        seconds, used = time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
        rows = list(csv.DictReader(Path(folder, "out.csv").read_text("utf-8-sig").splitlines()))
    right = sum((row["Id"], row["Price"]) == (str(n), f"{n + 1}.50") for n, row in enumerate(rows))
    gaps = sorted(later - one for times in moments.values() for one, later in pairwise(times))
    print(f"{right:,} of {count:,} rows right in {seconds:.1f} s")
    print(f"The pace allows {count / hosts * Fetch().delay:.1f} s")
    print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MB")
    print(f"Between two requests to one site: {gaps[len(gaps) // 20]:.2f} s at the 5th percentile")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
