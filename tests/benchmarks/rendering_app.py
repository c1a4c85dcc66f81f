"""Pages per second on a single-page app's product pages, against a tuned Playwright script.

PYTHONPATH=tests python tests/benchmarks/rendering_app.py PYTHON_WITH_PLAYWRIGHT [ADDRESS]

The peer needs `chromium` on the PATH. ADDRESS is that of another app's pages, with {} for 1 to 230; each has
an `h4` and two `dd`. Without it, a small app is served whose script is as large as a framework's.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.requests import Fetch
from sites.server import Reply, Site

PAGES, TABS, ROUNDS = 230, 4, 3
COLUMNS = (Column("Name", "//h4"), Column("EAN", "//dd[1]"), Column("Material", "//dd[2]"))
LIBRARY = "".join(
    f"parts.push(function (a) {{ return [a, {n}].map(String).join('-') }}({n}));" for n in range(4000)
)
SCRIPT = f"""const parts = []; {LIBRARY}
(onpopstate = async () => {{
  const p = await (await fetch(`/api${{location.pathname}}`)).json();
  root.innerHTML = `<h4>${{p.name}}</h4><dl><dt>EAN<dd>${{p.ean}}<dt>Material<dd>${{p.material}}</dl>`;
}})();"""


def answer(seen):
    if seen.path.startswith("/api/"):
        n = int(seen.path.rpartition("/")[2])
        product = {
            "name": f"Item {n}",
            "ean": f"40{n * 7919:011}",
            "material": ("Oak", "Wool", "Tin")[n * n % 3],
        }
        return Reply(json.dumps(product), content_type="application/json")
    if seen.path == "/app.js":
        return Reply(SCRIPT, content_type="text/javascript")
    return "<!doctype html><div id=root></div><script src=/app.js></script>"


def time_command(command, output):
    output.unlink(missing_ok=True)
    began = time.perf_counter()
    subprocess.run([*command, str(output)], check=True, capture_output=True)
    return time.perf_counter() - began, list(map(json.loads, output.read_text().splitlines()))


def main(peer_python, address=None):
    with Site({"*": answer}) as site, tempfile.TemporaryDirectory() as folder:
        os.environ["PAGEPLUCK_DATA_DIR"] = folder
        address, recipe = address or site.url("/p/{}"), Path(folder, "recipe.toml")
        fetch = Fetch(delay=0, connections=TABS)
        Recipe(start=(address.format(f"[1-{PAGES}]"),), columns=COLUMNS, render=True, fetch=fetch).save(
            recipe
        )
        peer = [
            peer_python,
            Path(__file__).with_name("rendering_playwright.py"),
            address,
            str(PAGES),
            str(TABS),
        ]
        ours = [sys.executable, "-m", "pagepluck.core.cli", "run", recipe, "-o"]
        ratios = []
        for _ in range(ROUNDS):
            theirs, expected = time_command(peer, Path(folder, "peer.jsonl"))
            seconds, rows = time_command(ours, Path(folder, "rows.jsonl"))
            assert rows == expected
            ratios.append(theirs / seconds)
            print(
                f"Playwright {PAGES / theirs:5.1f} pages/s   PagePluck {PAGES / seconds:5.1f} pages/s   "
                f"{ratios[-1]:.2f}x   load {psutil.getloadavg()[0]:.1f}",
                flush=True,
            )
        print(f"Median {median(ratios):.2f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
