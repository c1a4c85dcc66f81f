import os
import threading
from functools import partial

import pytest

from pagepluck.core import Page
from pagepluck.core.errors import PluckError, SelectorError
from pagepluck.core.extract.selector_test import try_expression
from pagepluck.core.preview import killable_process

RUNAWAY = "//*[count(//*[count(//*[count(//*) > 1]) > 1]) > 1]"


@pytest.fixture
def box():
    made = killable_process.Sandbox()
    yield made
    made.close()


def first_match(box, page, xpath, cancel=None):
    return box.call(partial(try_expression, page, "xpath", xpath), cancel).matches[0].node


def test_nodes_come_back_as_our_own_however_many_pages_were_sent(box):
    pages = [Page.from_bytes(b"<i></i>" * n + b"<p>x") for n in range(20)]
    for page in pages + pages:
        assert first_match(box, page, "//p") is page.xpath("//p")[0]


def test_a_runaway_is_stopped_by_the_limit_or_by_the_caller(box, monkeypatch):
    page = Page.from_bytes(b"<p>x</p>" * 500)
    cancel = threading.Event()
    threading.Timer(0.5, cancel.set).start()
    with pytest.raises(killable_process.CallCancelled):
        first_match(box, page, RUNAWAY, cancel)
    with monkeypatch.context() as patch, pytest.raises(SelectorError, match="was stopped"):
        patch.setattr(killable_process, "SECONDS", 0.2)
        first_match(box, page, RUNAWAY)
    assert first_match(box, page, "//p") is page.xpath("//p")[0]


def test_a_child_that_dies_is_reported_and_replaced(box):
    with pytest.raises(PluckError, match="Try again"):
        box.call(partial(os._exit, 1))
    assert box.call(partial(int, "7")) == 7
