import threading
from functools import partial

import pytest
from PySide6.QtCore import QObject

from pagepluck.gui.background_tasks import JobPool

PATIENCE = 30_000


@pytest.fixture
def jobs(qapp):
    owner = QObject()
    made = JobPool(owner)
    yield made
    made.close()


def test_a_job_replaces_the_one_in_its_slot(jobs, qtbot):
    answers, slot = [], jobs.slot()
    for number in "123":
        slot.compute(partial(int, number), answers.append)
    qtbot.waitUntil(lambda: not jobs.busy(), timeout=PATIENCE)
    assert answers == [3]


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_job_is_held_until_those_it_comes_after_have_ended(jobs, qtbot, cancelled):
    answers, go = [], threading.Event()
    first = jobs.slot()
    first.start(go.wait)
    jobs.slot().compute(partial(str, "held"), answers.append, after=[first])
    jobs.slot().compute(partial(str, "free"), answers.append)
    qtbot.waitUntil(lambda: bool(answers), timeout=PATIENCE)
    assert answers == ["free"]
    if cancelled:
        first.cancel()
    go.set()
    qtbot.waitUntil(lambda: not jobs.busy(), timeout=PATIENCE)
    assert answers == ["free", "held"]


def test_a_job_started_just_before_closing_is_still_done(jobs):
    done = threading.Event()
    jobs.start(done.set)
    jobs.close()
    assert done.wait(30)
