import psutil
import pytest

from pagepluck.core.crawl.executors.worker_start import spare_worker, start_worker
from pagepluck.core.recipe import Fetch

FULL_SPEED = Fetch(delay=0, connections=16)


@pytest.fixture
def new_children():
    before = set(psutil.Process().children())
    return lambda: [child.pid for child in set(psutil.Process().children()) - before]


def test_a_run_takes_the_spare_worker_and_then_owns_it(new_children):
    with spare_worker(FULL_SPEED, None):
        spare = new_children()
        worker = start_worker()
    with worker:
        assert spare == [worker.pid] and worker.poll() is None
        worker.kill()


def test_a_spare_worker_that_is_not_taken_is_ended(new_children):
    with spare_worker(FULL_SPEED, None):
        assert len(new_children()) == 1
    assert new_children() == []


@pytest.mark.parametrize(("fetch", "workers"), [(Fetch(), None), (Fetch(delay=0), None), (FULL_SPEED, 1)])
def test_other_runs_start_no_spare_worker(fetch, workers, new_children):
    with spare_worker(fetch, workers):
        assert new_children() == []
