import threading
import time
from functools import partial

import pytest
from PySide6.QtCore import QObject

from pagepluck.gui.background_tasks import TaskPool

PATIENCE = 30_000


@pytest.fixture
def tasks(qapp):
    owner = QObject()
    made = TaskPool(owner)
    yield made
    made.close()


def test_a_task_replaces_the_one_in_its_slot(tasks, qtbot):
    answers, slot = [], tasks.slot()
    for number in "123":
        slot.compute(partial(int, number), answers.append)
    qtbot.waitUntil(lambda: not tasks.busy(), timeout=PATIENCE)
    assert answers == [3]


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_task_is_held_until_those_it_comes_after_have_ended(tasks, qtbot, cancelled):
    answers, go = [], threading.Event()
    first = tasks.slot()
    first.start(go.wait)
    tasks.slot().compute(partial(str, "held"), answers.append, after=[first])
    tasks.slot().compute(partial(str, "free"), answers.append)
    qtbot.waitUntil(lambda: bool(answers), timeout=PATIENCE)
    assert answers == ["free"]
    if cancelled:
        first.cancel()
    go.set()
    qtbot.waitUntil(lambda: not tasks.busy(), timeout=PATIENCE)
    assert answers == ["free", "held"]


def test_a_task_started_just_before_closing_is_still_done(tasks):
    done = threading.Event()
    tasks.start(done.set)
    tasks.close()
    assert done.wait(30)


def test_a_cancellable_task_is_told_when_it_is_replaced(tasks, qtbot):
    ended, slot = threading.Event(), tasks.slot()
    slot.start_cancellable(lambda cancel: cancel.wait(30) and ended.set())
    slot.start(int)
    qtbot.waitUntil(ended.is_set, timeout=PATIENCE)


def test_a_slow_task_in_the_recipes_lane_does_not_hold_up_the_others(tasks, qtbot):
    answers, slow = [], tasks.slot()
    slow.compute(partial(time.sleep, 60), lane="recipe")
    tasks.start(int, answers.append)
    qtbot.waitUntil(lambda: bool(answers), timeout=PATIENCE)
    assert slow.busy
