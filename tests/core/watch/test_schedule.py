import signal
import subprocess
import sys
import time
from contextlib import closing
from datetime import datetime, timedelta
from queue import Queue

import pytest
from apscheduler.schedulers import base

from pagepluck.core.errors import PluckError
from pagepluck.core.watch import schedule
from pagepluck.core.watch.schedule import Schedule, parse_interval
from sites.command import PAGEPLUCK

HOUR = 3600


@pytest.mark.parametrize(
    ("text", "seconds"), [("1d", 86_400), (" 2 Hours", 7200), ("week", 604_800), ("1.5m", 90)]
)
def test_an_interval_as_people_type_it(text, seconds):
    assert parse_interval(text) == seconds


@pytest.mark.parametrize("text", ["", "5", "0h", "-1d", "1 month", "999999999w"])
def test_a_bad_interval_is_refused(text):
    with pytest.raises(PluckError, match="like 30m"):
        parse_interval(text)


def test_checks_that_were_missed_with_the_program_closed_happen_once():
    due = Queue()
    with closing(Schedule(due.put)) as clock:
        clock.add("recent", HOUR, last=time.time() - 60)
        clock.add("overdue", HOUR, last=time.time() - 50 * HOUR)
        assert due.get(timeout=60) == "overdue"
        assert clock.next_time("recent") > time.time()
    assert due.empty()


def test_checks_that_were_missed_while_the_computer_slept_happen_once(monkeypatch):
    class Morning(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(hours=9.5)

    monkeypatch.setattr(schedule, "POLL_SECONDS", 0.05)
    due = Queue()
    with closing(Schedule(due.put)) as clock:
        clock.add("prices", HOUR, last=time.time())
        # The clock jumps, and no timer notices.
        monkeypatch.setattr(base, "datetime", Morning)
        assert due.get(timeout=60) == "prices"
        clock.add("marker", HOUR)
        assert due.get(timeout=60) == "marker"
        assert clock.next_time("prices") == pytest.approx(time.time() + 10 * HOUR, abs=600)


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal.")
def test_the_command_keeps_checking_until_it_is_stopped(shop, tmp_path):
    shop.recipe.save(tmp_path / "r.toml")
    words = [
        "watch",
        tmp_path / "r.toml",
        "-o",
        shop.output,
        "--key",
        "Name",
        "--below",
        "1",
        "--every",
        "1s",
    ]
    with subprocess.Popen([*PAGEPLUCK, *words], stderr=subprocess.PIPE) as watch:
        try:
            assert any(b"First run" in line for line in watch.stderr)
            shop.goods[0] = ("item-a", "£0.50")
            assert any(b"0.50, below 1" in line for line in watch.stderr)
        finally:
            watch.send_signal(signal.SIGTERM)
        assert b"Traceback" not in watch.stderr.read()
