import sys
import threading

import psutil
import pytest

from pagepluck.core.crawl.runner import Run
from pagepluck.core.errors import PluckError
from sites.catalogue import QUICK, all_rows, catalogue, detail_recipe
from sites.server import Reply


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster:
        yield cluster


def test_a_cluster_that_loses_a_worker_gives_the_rows_of_a_local_run(site, crawl, cluster):
    routes, first, killed = catalogue(20, 10), threading.Lock(), []
    workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]

    def answer(seen):
        if seen.path == "/item/n9x0" and first.acquire(blocking=False):
            killed.append(next(w for w in workers if any(site.port in c.raddr for c in w.net_connections())))
            killed[0].kill()
        return routes[seen.path] if seen.headers["Cookie"] == "a=1" else Reply("", 403)

    site.routes |= {"*": answer, "/list/1": Reply(routes["/list/1"], headers={"Set-Cookie": "a=1; Path=/"})}
    recipe = detail_recipe(site, fetch=QUICK.but(connections=32))
    rows, summary = crawl(recipe, cluster=cluster.scheduler_address)
    assert killed
    assert summary.complete
    assert rows == crawl(recipe)[0] == all_rows(20, 10)


def test_a_missing_library_is_named_with_its_install_line(site, output, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "pagepluck.core.crawl.executors.dask_cluster", raising=False)
    with pytest.raises(PluckError, match=r"\.\[cluster\]"):
        Run(detail_recipe(site), output, cluster="tcp://127.0.0.1:1").execute()
