import plistlib
import subprocess
import time
from datetime import datetime, time as clock, timedelta
from pathlib import Path

import keyring
import pytest
from keyring.backends import fail
from lxml import etree
from msgspec.structs import replace

from pagepluck.core.errors import PluckError
from pagepluck.core.jobs.job_list import Job, find_job, save_job
from pagepluck.core.watch import system_schedule
from pagepluck.core.watch.job_setup import set_up_job, withdraw_job
from pagepluck.core.watch.next_due_time import first_refresh, is_due, next_refresh
from sites.mail import Webhook

DAY = 86_400
COMMAND = [r"C:\Program Files\A & B\python.exe", "-m", "x", "C:\\Users\\李 <x>\\" + "long\\" * 80 + "end"]


@pytest.fixture
def asked(monkeypatch):
    """The commands given to the system, each with the bytes of any XML file that it names."""
    commands = []

    def run(*words, **_):
        commands.append((words, Path(words[-1]).read_bytes() if "/XML" in words else None))
        return subprocess.CompletedProcess(words, 0)

    monkeypatch.setattr(system_schedule, "_run", run)
    return commands


def test_a_schedule_keeps_its_time_however_late_a_refresh_was():
    nine = datetime(2026, 3, 2, 9)
    job = Job("r", "o", "1d", starts=nine.timestamp())
    assert next_refresh(job) == nine.timestamp()
    late = replace(job, checked=(nine + timedelta(days=40, hours=5)).timestamp())
    assert datetime.fromtimestamp(next_refresh(late)) == nine + timedelta(days=41)


@pytest.mark.parametrize("weekday", range(7))
def test_a_weekly_schedule_starts_on_the_coming_such_day(weekday):
    first = datetime.fromtimestamp(first_refresh("1w", weekday, clock(8, 30)))
    assert (first.weekday(), first.time()) == (weekday, clock(8, 30))
    assert timedelta(0) < first - datetime.now() <= timedelta(7)


@pytest.mark.parametrize(("ago", "due"), [(60, False), (50 * DAY, True), (-DAY, False), (None, True)])
def test_a_released_watch_counts_from_its_last_check(ago, due):
    assert is_due(Job("r", "o", "1d", time.time() - ago if ago else 0)) == due


@pytest.mark.parametrize("starts", [0, time.time() - 30 * DAY])
def test_a_job_is_due_though_a_wrong_clock_dated_its_last_refresh_next_year(starts):
    assert is_due(Job("r", "o", "1d", checked=time.time() + 365 * DAY, starts=starts))


def test_cron_refreshes_due_jobs_and_sends_their_alerts(shop, tmp_path, crontab, monkeypatch):
    monkeypatch.setenv("PAGEPLUCK_DATA_DIR", str(tmp_path / "it's 50% $(off)"))
    keyring.set_keyring(fail.Keyring())
    shop.watch(changes=True)
    shop.recipe.save(recipe := tmp_path / "my recipe.toml")
    shop.check()
    shop.goods[0] = ("item-a", "£0.50")
    job = Job(str(recipe), str(shop.output), "1d", time.time() - 3 * DAY, while_closed=True)
    save_job(Job(str(recipe), str(tmp_path / "window only.xlsx"), "1d"))
    save_job(Job(str(tmp_path / "gone.toml"), str(tmp_path / "gone.xlsx"), "1d", while_closed=True))
    with Webhook() as hook:
        set_up_job(job, [hook.address])
        [line] = crontab.read_text().splitlines()
        *times, command = line.split(" ", 5)
        assert times == ["*/15", "*", "*", "*", "*"] and "%" not in command.replace(r"\%", "")
        for _ in range(2):
            variables = {"PATH": "/usr/bin:/bin", "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
            subprocess.run(command.replace(r"\%", "%"), shell=True, env=variables)
    assert ["went from £1.50 to £0.50" in posted["message"] for posted in hook.messages] == [True]
    assert (find_job(shop.output).changes, find_job(shop.output).verdict) == ("1 changed", "complete")
    assert "gone.toml" in find_job(tmp_path / "gone.xlsx").news
    assert not (tmp_path / "window only.xlsx").exists()


def test_one_line_serves_all_jobs_and_goes_with_the_last(crontab, tmp_path):
    crontab.write_bytes(own := b"# caf\xe9\n0 1 * * * backup\n")
    jobs = [Job("r.toml", str(tmp_path / name), "1h", while_closed=True) for name in ("a.xlsx", "b.xlsx")]
    for job in jobs:
        set_up_job(job, None)
    set_up_job(replace(jobs[0], while_closed=False), None)
    assert crontab.read_bytes().startswith(own) and crontab.read_bytes().count(b"*/15") == 1
    withdraw_job(jobs[1])
    assert crontab.read_bytes() == own


def test_a_scheduler_that_refuses_changes_neither_the_table_nor_the_job(crontab, tmp_path):
    crontab.write_text("0 1 * * * backup\n")
    crontab.with_suffix(".refuse").touch()
    with pytest.raises(PluckError, match="not allowed"):
        set_up_job(job := Job("r.toml", str(tmp_path / "a.xlsx"), "1h", while_closed=True), None)
    assert (find_job(job.output), crontab.read_text()) == (None, "0 1 * * * backup\n")


def test_the_windows_task_runs_on_battery_makes_up_missed_starts_and_takes_any_folder(asked):
    system_schedule.TaskScheduler().install("PagePluck-1", COMMAND)
    [(words, xml)] = asked
    assert words[:-1] == ("schtasks", "/Create", "/F", "/TN", "PagePluck-1", "/XML")
    task = {etree.QName(node).localname: node.text for node in etree.fromstring(xml).iter()}
    assert (task["DisallowStartIfOnBatteries"], task["StopIfGoingOnBatteries"]) == ("false", "false")
    assert (task["StartWhenAvailable"], task["Interval"]) == ("true", "PT15M")
    assert (task["Command"], task["Arguments"]) == (f'"{COMMAND[0]}"', f'-m x "{COMMAND[-1]}"')


def test_the_macos_agent_is_loaded_and_removed(asked, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    system_schedule.Launchd().install("PagePluck-1", COMMAND)
    [file] = tmp_path.rglob("*.plist")
    assert plistlib.loads(file.read_bytes())["ProgramArguments"] == COMMAND
    system_schedule.Launchd().remove("PagePluck-1")
    assert [words[1] for words, _ in asked] == ["load", "unload"] and not file.exists()
