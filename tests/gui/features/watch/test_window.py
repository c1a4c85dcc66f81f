import time

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSystemTrayIcon
from running import answering

from pagepluck.core import Recipe
from pagepluck.core.demo.books import books
from pagepluck.core.jobs.job_list import Job, list_jobs, save_job
from pagepluck.gui.features.watch.dialog import WatchDialog
from pagepluck.gui.features.watch.panel import WatchPanel
from sites.catalogue import list_recipe, listing
from sites.server import Site
from sites.watched import changes_in, go_to_day, market_recipe, sheet


@pytest.fixture
def notifications(monkeypatch):
    shown = []
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda _, title, text, sign: shown.append(text))
    return shown


def checking(user):
    return user.qtbot.waitSignal(user.window.watcher.checked, timeout=100_000)


def check_now(user):
    with checking(user):
        user.press("Check now")


def open_dialog(user, workbook):
    user.open_menu("run")
    with answering(user, workbook):
        user.choose("Watch for changes…")
    user.wait(lambda: user.window.findChild(WatchDialog))
    return user.window.findChild(WatchDialog)


def test_clicks_become_a_watch_that_tells_of_a_limit_and_of_a_redesign(
    user, practice_site, tmp_path, notifications
):
    workbook, cheaper = tmp_path / "prices.xlsx", books()[2]
    limit = int(cheaper.price * 9 / 10)
    user.open(practice_site + "market")
    user.click("//h3/a")
    user.click("//p[@class='price']")
    user.press("Take all pages")
    title, price = user.names()
    dialog = open_dialog(user, workbook)
    assert (title in dialog.key.currentText(), dialog.number.currentText()) == (True, price)
    user.press("Check while PagePluck is closed…")
    user.press("Copy")
    user.press("Close")
    assert f"watch {tmp_path / 'prices.toml'} -o {workbook}" in QApplication.clipboard().text()
    user.type_into(dialog.below, "cheap")
    user.press("Save and check now")
    assert "not a number" in dialog.problem.text()
    user.type_into(dialog.below, f"£{limit}")
    with checking(user):
        user.press("Save and check now")
    assert Recipe.load(tmp_path / "prices.toml").watch.below == limit
    assert (len(sheet(workbook, "Rows")), notifications) == (99, [])
    assert user.window.findChild(QSystemTrayIcon).isVisible()

    go_to_day(practice_site, 2)
    check_now(user)
    assert f"{cheaper.title}: {price} went from £{cheaper.price}" in notifications[0]
    assert ("gone", books()[6].title) in [change[:2] for change in changes_in(workbook, title)]
    assert "1 new, 1 gone" in user.window.findChild(WatchPanel).news.toPlainText()

    go_to_day(practice_site, 4)
    good = workbook.read_bytes()
    check_now(user)
    check_now(user)
    assert "No rows were found" in user.notice("watch")
    assert (len(notifications), workbook.read_bytes()) == (2, good)

    user.press("Stop watching")
    user.settle()
    assert list_jobs() == []
    assert not user.window.findChild(QSystemTrayIcon).isVisible()


def test_a_list_that_shrank_is_accepted_from_its_notice(user, tmp_path, notifications):
    with Site({"/": listing("abcdefghij")}) as site:
        list_recipe(site, "/").save(tmp_path / "r.toml")
        user.open(tmp_path / "r.toml")
        open_dialog(user, tmp_path / "out.xlsx")
        with checking(user):
            user.press("Save and check now")
        site.routes["/"] = listing("a")
        check_now(user)
        with checking(user):
            user.press("The new rows are right")
    assert notifications[-1] == "Checked 1 row: 9 gone."


@pytest.fixture
def overdue(practice_site, tmp_path):
    """A daily watch that was last checked a week ago. Ask for it before `user`."""
    market_recipe(practice_site).save(tmp_path / "r.toml")
    save_job(Job(str(tmp_path / "r.toml"), str(tmp_path / "out.xlsx"), "1d", time.time() - 7 * 86_400))
    return tmp_path / "out.xlsx"


def test_missed_checks_happen_once_at_the_next_start_and_never_overlap(overdue, user):
    watcher = user.window.watcher
    watcher.progressed.connect(lambda _: watcher.check(str(overdue)))
    user.wait(overdue.exists)
    user.settle()
    assert len(sheet(overdue, "Over time")) == 1
    assert watcher.next_time(list_jobs()[0]) > time.time() + 80_000


def test_settings_open_the_recipe_and_only_limits_are_then_told(overdue, user, practice_site, notifications):
    user.wait(overdue.exists)
    user.choose_from("run", "Watches")
    user.press("Settings…")
    dialog = user.window.findChild(WatchDialog)
    QTest.keyClick(dialog.notify, Qt.Key.Key_Down)
    QTest.keyClick(dialog.every, Qt.Key.Key_End)
    user.type_into(dialog.above, "1000")
    user.settle()
    go_to_day(practice_site, 2)
    with checking(user):
        user.press("Save and check now")
    assert (bool(changes_in(overdue, "Title")), notifications) == (True, [])
    assert list_jobs()[0].every is None


def test_a_missing_recipe_is_told_and_the_next_watch_goes_on(overdue, user, tmp_path, notifications):
    user.wait(overdue.exists)
    user.settle()
    watcher = user.window.watcher
    watcher.add(Job(str(tmp_path / "<gone>.toml"), str(tmp_path / "other.xlsx")))
    watcher.check(str(overdue))
    user.settle()
    assert "‹gone›.toml cannot be opened" in notifications[0]
    assert len(sheet(overdue, "Over time")) == 2


def test_closing_offers_to_keep_watching_in_the_tray(overdue, user, monkeypatch):
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    user.wait(overdue.exists)
    QTimer.singleShot(0, lambda: user.press("Keep watching"))
    assert not user.window.close()
    assert not user.window.isVisible()
    opening, *_, quitting = user.window.findChild(QSystemTrayIcon).contextMenu().actions()
    opening.trigger()
    assert user.window.findChild(WatchPanel).isVisible()
    with user.qtbot.waitSignal(user.shell.closing):
        quitting.trigger()
