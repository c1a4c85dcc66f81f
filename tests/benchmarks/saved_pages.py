"""CPU time of `suggest` and `learn` on saved pages: python tests/benchmarks/saved_pages.py LISTS UNLABELLED

LISTS is a folder as for fit_weights.py. UNLABELLED has UTF-8 pages and a cases.json with the `page`, `url`
and `kind` of each; those of kind "list" are used. `suggest` includes parsing. `learn` is given a click for
each column of the first suggestion, in its middle row, on a page that is parsed and otherwise fresh.
"""

import argparse
import gc
import gzip
import json
import time
from contextlib import suppress
from pathlib import Path

from fit_weights import read_page

from pagepluck.core import Page, Pick, learn, suggest
from pagepluck.core.errors import LearnError

UTF8 = "text/html; charset=utf-8"


def read_pages(lists, unlabelled):
    for path in sorted(lists.glob("*.json")):
        page = read_page(path)[0]
        yield page.data, page.url
    for case in json.loads((unlabelled / "cases.json").read_bytes()):
        if case["kind"] == "list":
            data = (unlabelled / case["page"]).read_bytes()
            yield gzip.decompress(data) if case["page"].endswith(".gz") else data, case["url"]


def time_page(data, url):
    """Return the seconds of `suggest`, and those of `learn` unless there is nothing to click."""
    gc.collect()
    began = time.process_time()
    tables = suggest(Page.from_bytes(data, url, UTF8))
    seconds = {"suggest": time.process_time() - began}
    page = Page.from_bytes(data, url, UTF8)
    if tables and tables[0].rows and (rows := tables[0].locate(page)):
        row = rows[len(rows) // 2]
        picks = [Pick(c.name, row[c.name], c.take) for c in tables[0].columns if row[c.name] is not None]
        began = time.process_time()
        with suppress(LearnError):
            learn(page, picks)
        seconds["learn"] = time.process_time() - began
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path)
    parser.add_argument("unlabelled", type=Path)
    options = parser.parse_args()
    # This loads the modules.
    time_page(*next(read_pages(options.lists, options.unlabelled)))
    timed = [time_page(*page) for page in read_pages(options.lists, options.unlabelled)]
    for name in ("learn", "suggest"):
        times = sorted(1000 * each[name] for each in timed if name in each)
        median, slow = times[len(times) // 2], times[len(times) * 95 // 100]
        print(f"{name}, {len(times)} pages: median {median:.0f} ms, 95% {slow:.0f}, worst {times[-1]:.0f}")


if __name__ == "__main__":
    main()
