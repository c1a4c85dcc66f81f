import threading

from pagepluck.core.crawl.scraper import parse_lock
from pagepluck.core.crawl.scraper.parse_lock import ParseLock


def enter_on_a_thread(shared):
    entered = threading.Event()

    def enter():
        with shared:
            entered.set()

    threading.Thread(target=enter).start()
    return entered


def test_threads_take_turns(monkeypatch):
    monkeypatch.setattr(parse_lock, "_SLOWEST_PAGE", 60)
    shared = ParseLock()
    with shared:
        entered = enter_on_a_thread(shared)
        while shared.wanted_by < 2:
            assert not entered.wait(0.001)
        assert not entered.is_set()
    assert entered.wait(30)


def test_a_page_that_never_ends_does_not_hold_up_the_others(monkeypatch):
    monkeypatch.setattr(parse_lock, "_SLOWEST_PAGE", 0.01)
    shared = ParseLock()
    with shared:
        assert enter_on_a_thread(shared).wait(30)


def test_others_parse_while_the_holder_waits_for_a_file(monkeypatch):
    monkeypatch.setattr(parse_lock, "_SLOWEST_PAGE", 600)
    shared = ParseLock()
    wait = shared.released_during(lambda: enter_on_a_thread(shared).wait(30))
    assert wait()
    with shared:
        assert wait()
        assert not enter_on_a_thread(shared).wait(0.05)
