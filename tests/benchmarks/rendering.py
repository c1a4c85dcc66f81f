"""Pages per second for one list, rendered and read as JSON.

PYTHONPATH=tests python tests/benchmarks/rendering.py [PAGES]
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import psutil

from pagepluck.core import Column, Recipe, run
from pagepluck.core.recipe.paging_rules import ClickPaging, CounterPaging
from pagepluck.core.recipe.requests import Fetch
from sites.server import Reply, Site

PER_PAGE = 20
APP = """<!doctype html><ul id=list></ul><button id=more>Load more</button><script>
let page = +new URLSearchParams(location.search).get("page");
(more.onclick = async () => {
  const { items, last } = await (await fetch(`/api?page=${page++}`)).json();
  const rows = items.map((item) => `<li><b>${item.name}</b> <i>${item.price}</i></li>`);
  list.insertAdjacentHTML("beforeend", rows.join(""));
  more.disabled = last;
})();
</script>"""


def items(page):
    return [
        {"name": f"Item {n}", "price": f"{n % 90}.50"} for n in range((page - 1) * PER_PAGE, page * PER_PAGE)
    ]


def recipes(site, pages):
    shown = Recipe(rows="//li", columns=(Column("name", "b"), Column("price", "i")), render=True)
    data = Recipe(rows="/json/items/item", columns=(Column("name", "name"), Column("price", "price")))
    for tabs in (1, 4):
        fetch = Fetch(delay=0, connections=tabs)
        yield (
            f"Rendered addresses, {tabs} at once",
            shown.but(start=(site.url(f"/?page=[1-{pages}]"),), fetch=fetch),
        )
    fetch = Fetch(delay=0)
    yield (
        "Rendered, Load more",
        shown.but(start=(site.url("/?page=1"),), next=ClickPaging("//button"), fetch=fetch),
    )
    yield (
        "JSON, page after page",
        data.but(start=(site.url("/api?page=1"),), next=CounterPaging("page"), fetch=fetch),
    )


def main(pages):
    def api(seen):
        page = int(seen.query["page"])
        answer = {"items": items(page) if page <= pages else [], "last": page >= pages}
        return Reply(json.dumps(answer), content_type="application/json")

    expected = [item for page in range(1, pages + 1) for item in items(page)]
    with Site({"/": APP, "/api": api}) as site, tempfile.TemporaryDirectory() as folder:
        os.environ["PAGEPLUCK_DATA_DIR"] = folder
        output = Path(folder, "rows.jsonl")
        for name, recipe in recipes(site, pages):
            began = time.perf_counter()
            run(recipe, output)
            seconds = time.perf_counter() - began
            assert list(map(json.loads, output.read_text().splitlines())) == expected, name
            print(f"{name:32} {pages / seconds:7.1f} pages/s   load {psutil.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
