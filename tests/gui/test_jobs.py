import threading
from functools import partial

import pytest
from PySide6.QtCore import QObject

from pagepluck.gui.jobs import JobPool

PATIENCE = 30_000


@pytest.fixture
def jobs(qapp):
    owner = QObject()
    made = JobPool(owner)
    yield made
    made.close()


def test_a_job_replaces_the_one_with_its_key(jobs, qtbot):
    answers = []
    for number in "123":
        jobs.compute("count", partial(int, number), answers.append)
    qtbot.waitUntil(lambda: not jobs.busy(), timeout=PATIENCE)
    assert answers == [3]


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_job_is_held_until_those_it_comes_after_have_ended(jobs, qtbot, cancelled):
    answers, go = [], threading.Event()
    jobs.start("first", go.wait, lambda _: None)
    jobs.compute("held", partial(str, "held"), answers.append, after=["first"])
    jobs.compute("free", partial(str, "free"), answers.append)
    qtbot.waitUntil(lambda: bool(answers), timeout=PATIENCE)
    assert answers == ["free"]
    if cancelled:
        jobs.cancel("first")
    go.set()
    qtbot.waitUntil(lambda: not jobs.busy(), timeout=PATIENCE)
    assert answers == ["free", "held"]


def test_a_job_started_just_before_closing_is_still_done(jobs):
    done = threading.Event()
    jobs.start("save", done.set, lambda _: None)
    jobs.close()
    assert done.wait(30)
