import os
import sys

import psutil
import pytest

from pagepluck.core import Column, Fetch, Recipe
from pagepluck.core.crawl import Run
from sites.server import Site


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs two cores")
def test_busy_processes_get_a_core_each_and_the_caller_gets_its_own_back():
    before, seen = os.sched_getaffinity(0), []
    os.sched_setaffinity(0, two := set(sorted(before)[:2]))

    def note(progress):
        if len(own := os.sched_getaffinity(0)) == 1:
            workers = (p for p in psutil.Process().children() if "worker_process" in " ".join(p.cmdline()))
            seen.append((own, [set(worker.cpu_affinity()) for worker in workers]))
            run.stop()

    try:
        with Site({"*": "<h1>One</h1>"}) as site:
            fetch = Fetch(delay=0, connections=16, robots=False)
            recipe = Recipe(start=(site.url("/[1-100000]"),), columns=(Column("A", "//h1"),), fetch=fetch)
            (run := Run(recipe, None, workers=2)).execute(note)
        assert seen[0] == ({min(two)}, [{max(two)}])
        assert os.sched_getaffinity(0) == two
    finally:
        os.sched_setaffinity(0, before)
