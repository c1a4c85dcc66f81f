import threading
import time
from pathlib import Path

import pytest
from driving import User
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSystemTrayIcon
from running import answering, drop_the_delay, ending, open_job_settings, run_to

from pagepluck.core import Column, Recipe
from pagepluck.core.demo.book_data import books
from pagepluck.core.jobs.job_list import Job, list_jobs, save_job
from pagepluck.core.watch.alert_addresses import read_alert_addresses
from pagepluck.core.watch.next_due_time import next_refresh
from pagepluck.gui.features.jobs.job_list import JobList
from sites.catalogue import QUICK, catalogue, detail_recipe, list_recipe, listing, next_link
from sites.mail import Webhook
from sites.server import Site
from sites.watched import changes_in, go_to_day, market_recipe, sheet


@pytest.fixture
def notifications(monkeypatch):
    shown = []
    monkeypatch.setattr(QSystemTrayIcon, "showMessage", lambda _, title, text, sign: shown.append(text))
    return shown


@pytest.fixture
def site():
    with Site({"/": "<title>Oak: chairs / tables | Shop | Home</title>" + listing("abcdefghij")}) as served:
        yield served


@pytest.fixture
def overdue(site, tmp_path):
    """A daily job that was last refreshed a week ago. Ask for it before `user`."""
    recipe = list_recipe(site, "/")
    recipe.but(watch=recipe.watch.but(changes=True)).save(tmp_path / "r.toml")
    save_job(Job(str(tmp_path / "r.toml"), str(tmp_path / "out.xlsx"), "1d", time.time() - 7 * 86_400))
    return tmp_path / "out.xlsx"


def refreshing(user):
    return user.qtbot.waitSignal(user.window.job_queue.refreshed, timeout=100_000)


def refresh(user):
    with refreshing(user):
        user.press("Refresh")
    user.settle()


def run_again(user):
    with ending(user):
        user.press("Run")
    user.settle()


def shown_list(user):
    return next(each for each in user.window.findChildren(JobList) if each.isVisible())


def listed(user):
    """The shown list's lines, without their times."""
    tree = shown_list(user).list
    items = map(tree.topLevelItem, range(tree.topLevelItemCount()))
    return [[item.text(place) for place in (0, 2, 3, 4)] for item in items]


def pick_list(user, site):
    user.open(site.url("/"))
    user.click("//li")
    drop_the_delay(user)
    user.settle()


def test_clicks_become_a_job_that_alerts_of_a_limit_and_of_a_redesign(
    user, practice_site, tmp_path, notifications
):
    workbook, cheaper = tmp_path / "prices.xlsx", books()[2]
    limit = int(cheaper.price * 9 / 10)
    user.open(practice_site + "market")
    user.click("//h3/a")
    user.click("//p[@class='price']")
    user.press("Take all pages")
    drop_the_delay(user)
    user.settle()
    title, price = user.names()
    dialog = open_job_settings(user, workbook)
    with Webhook() as hook:
        user.press("Add…")
        adding = user.dialog()
        QTest.keyClick(adding.kind, Qt.Key.Key_Down)
        user.type_into(adding.address, "nonsense")
        user.press("OK")
        user.wait(lambda: "not an address" in adding.answer.text())
        user.type_into(adding.address, hook.address)
        user.press("OK")
        user.wait(lambda: QApplication.activeModalWidget() is dialog)
        user.press("Send a test")
        user.wait(lambda: dialog.alerts.answer.text() == "The test was sent.")
        assert dialog.lists.isChecked() and dialog.number.currentText() == price
        user.type_into(dialog.below, "cheap")
        user.press("Save and refresh now")
        assert "not a number" in dialog.problem.text()
        user.type_into(dialog.below, f"£{limit}")
        with ending(user):
            user.press("Save and refresh now")
        user.settle()
        [job] = list_jobs()
        assert Recipe.load(job.recipe).watch.below == limit and "s3cret" not in Path(job.recipe).read_text()
        assert (len(sheet(workbook, "Rows")), len(hook.messages)) == (99, 1)

        go_to_day(practice_site, 2)
        user.choose_from("file", "New recipe")
        refresh(user)
        for told in (notifications[0], hook.messages[1]["message"]):
            assert f"{cheaper.title}: {price} went from £{cheaper.price}" in told
        assert ("gone", books()[6].title) in [change[:2] for change in changes_in(workbook, title)]
        assert listed(user)[0][:3] == ["prices", "99", "Complete"] and "1 new, 1 gone" in listed(user)[0][3]

        go_to_day(practice_site, 4)
        good = workbook.read_bytes()
        refresh(user)
        refresh(user)
        assert "No rows were found" in user.notice("refresh")
        assert (len(notifications), len(hook.messages), workbook.read_bytes()) == (2, 3, good)

    user.press("More…")
    with answering(user, "Yes"):
        user.choose("Remove from the list…")
    user.settle()
    assert (list_jobs(), read_alert_addresses(workbook), workbook.exists()) == ([], [], True)


def test_a_job_remembers_its_output_and_the_next_start_lists_it(user, site, tmp_path, qtbot, qapp):
    pick_list(user, site)
    run_to(user, workbook := tmp_path / "chairs.xlsx")
    site.routes["/"] = listing("abcdefghijk")
    run_again(user)
    assert len(sheet(workbook, "Rows")) == 11 and user.window.close()
    later = User(qtbot, qapp)
    later.settle()
    assert listed(later) == [["chairs", "11", "Complete", "1 new"]]
    later.press("Change the columns")
    later.settle()
    run_again(later)
    later.choose_from("run", "All jobs")
    assert listed(later) == [["chairs", "11", "Complete", "no changes"]]
    later.leave()


def test_a_new_job_is_named_after_its_page_and_never_offered_another_s_file(
    user, site, tmp_path, monkeypatch
):
    offered = []

    def accept_offer(parent, title, suggested, *_):
        offered.append(Path(suggested).name)
        return str(tmp_path / offered[-1]), ""

    monkeypatch.setattr("pagepluck.gui.widgets.output_chooser.QFileDialog.getSaveFileName", accept_offer)
    pick_list(user, site)
    run_again(user)
    [first] = list_jobs()
    site.routes["/other"] = site.routes["/"]
    user.open(site.url("/other"))
    user.press("Start here")
    run_again(user)
    assert offered == ["Oak chairs tables.xlsx", "Oak chairs tables-2.xlsx"]
    assert Recipe.load(first.recipe).start == (site.url("/"),) and len(list_jobs()) == 2


def test_a_job_follows_its_recipe_to_the_file_that_the_user_chooses(user, site, tmp_path):
    pick_list(user, site)
    run_to(user, tmp_path / "out.xlsx")
    with answering(user, tmp_path / "mine.toml"):
        user.window.files.save_as()
    assert [job.recipe for job in list_jobs()] == [str(tmp_path / "mine.toml")]


def test_undo_brings_back_the_file_and_the_history(user, site, tmp_path):
    pick_list(user, site)
    run_to(user, workbook := tmp_path / "out.xlsx")
    before = workbook.read_bytes()
    site.routes["/"] = listing("bcdefghijk")
    run_again(user)
    user.choose_from("run", "Undo last refresh")
    assert "as it was" in user.notice("job") and workbook.read_bytes() == before
    run_again(user)
    assert list_jobs()[0].changes == "1 new, 1 gone" and "job" not in user.notices()


def test_rows_that_match_under_another_key_are_asked_about(user, site, tmp_path):
    def show(visit):
        site.routes["/"] = "".join(f"<li><b>Item {name}</b><i>{name}{visit}</i>" for name in "abcdefgh")

    show(1)
    recipe = Recipe(
        start=(site.url("/"),), rows="//li", columns=(Column("Name", "b"), Column("Visit", "i")), fetch=QUICK
    )
    recipe.but(output=recipe.output.but(add_new=True, key=("Visit",))).save(tmp_path / "r.toml")
    user.open(tmp_path / "r.toml")
    run_to(user, workbook := tmp_path / "out.xlsx")
    show(2)
    run_again(user)
    assert "by Name" in user.notice("refresh")
    with ending(user):
        user.press("They are the same rows")
    assert [row["Visit"] for row in sheet(workbook, "Rows")] == [f"{name}2" for name in "abcdefgh"]
    assert Recipe.load(tmp_path / "r.toml").output.key == ("Name",)


@pytest.mark.parametrize("in_front", [True, False])
def test_a_list_that_shrank_is_accepted_from_its_notice(overdue, user, site, notifications, in_front):
    user.wait(overdue.exists)
    user.settle()
    site.routes["/"] = listing("a")
    if in_front:
        user.press("Change the columns")
        user.settle()
    (run_again if in_front else refresh)(user)
    assert len(sheet(overdue, "Rows")) == 10
    with (ending if in_front else refreshing)(user):
        user.press("The new rows are right")
    assert len(sheet(overdue, "Rows")) == 1
    assert in_front or notifications[-1] == "Checked 1 row: 9 gone."


def test_missed_refreshes_happen_once_at_the_next_start_and_never_overlap(overdue, user):
    queue = user.window.job_queue
    queue.progressed.connect(lambda _: queue.current and queue.refresh(str(overdue)))
    user.wait(overdue.exists)
    user.settle()
    assert len(sheet(overdue, "Over time")) == 1
    assert time.time() < next_refresh(list_jobs()[0]) < time.time() + 90_000


def test_the_dialog_sets_up_and_removes_the_system_s_schedule(overdue, user, crontab):
    user.wait(overdue.exists)
    user.settle()
    for lines in (1, 0):
        user.press("Settings…")
        user.press("Also while PagePluck is closed", dialog := user.dialog())
        if lines:
            crontab.with_suffix(".refuse").touch()
            user.press("Save")
            user.wait(lambda dialog=dialog: "not allowed" in dialog.problem.text())
            crontab.with_suffix(".refuse").unlink()
        user.press("Save")
        user.settle()
        assert (len(crontab.read_text().splitlines()), list_jobs()[0].while_closed) == (lines, bool(lines))
    assert user.state.page is None


def test_with_limits_only_other_changes_give_no_notification(user, practice_site, tmp_path, notifications):
    market_recipe(practice_site).save(tmp_path / "r.toml")
    save_job(Job(str(tmp_path / "r.toml"), str(workbook := tmp_path / "out.xlsx")))
    user.window.job_queue.reload()
    user.press("Settings…")
    dialog = user.dialog()
    user.press("List what is new, gone or changed")
    QTest.keyClick(dialog.notify, Qt.Key.Key_Down)
    user.type_into(dialog.above, "1000")
    with refreshing(user):
        user.press("Save and refresh now")
    go_to_day(practice_site, 2)
    refresh(user)
    assert (bool(changes_in(workbook, "Title")), notifications) == (True, [])


def test_a_missing_recipe_is_told_and_the_next_job_goes_on(overdue, user, tmp_path, notifications):
    user.wait(overdue.exists)
    user.settle()
    save_job(Job(str(tmp_path / "<gone>.toml"), str(tmp_path / "other.xlsx")))
    for output in (tmp_path / "other.xlsx", overdue):
        user.window.job_queue.refresh(str(output))
    user.settle()
    assert "‹gone›.toml cannot be opened" in notifications[0]
    assert len(sheet(overdue, "Over time")) == 2


def test_closing_offers_to_keep_running_in_the_tray(overdue, user, monkeypatch):
    monkeypatch.setattr(QSystemTrayIcon, "isSystemTrayAvailable", lambda: True)
    user.wait(overdue.exists)
    QTimer.singleShot(0, lambda: user.press("Keep it running"))
    assert not user.window.close()
    assert not user.window.isVisible()
    opening, *_, quitting = user.window.findChild(QSystemTrayIcon).contextMenu().actions()
    opening.trigger()
    assert shown_list(user)
    with user.qtbot.waitSignal(user.shell.closing):
        quitting.trigger()


def test_the_results_tab_names_the_first_changes(user, tmp_path):
    with Site({"/": "<li>Tea<li>Jam<li>Rye<li>Oat"}) as site:
        recipe = Recipe(start=(site.url(),), rows="//li", columns=(Column("Name", "."),))
        user.state.edit("Shop", recipe.but(watch=recipe.watch.but(changes=True)))
        run_to(user, tmp_path / "shop.xlsx")
        site.routes["/"] += "<li>Ink"
        run_to(user, tmp_path / "shop.xlsx")
    assert user.window.runner.panel.remarks.text().splitlines()[0] == "Ink is new"


@pytest.mark.parametrize(("choice", "rows"), [("Take all pages", 12), ("This page only", 10)])
def test_a_list_that_outgrew_its_page_is_asked_about_after_run(user, site, tmp_path, choice, rows):
    pick_list(user, site)
    run_to(user, workbook := tmp_path / "out.xlsx")
    site.routes |= {"/": listing("yzabcdefgh", next_link("/?page=2")), "/?page=2": listing("ij")}
    run_again(user)
    assert "more pages" in user.notice("refresh") and list_jobs()[0].verdict == "incomplete"
    with ending(user):
        user.press(choice)
    run_again(user)
    assert (len(sheet(workbook, "Rows")), list_jobs()[0].verdict) == (rows, "complete")


def test_the_list_shows_a_refresh_going_on_and_its_message_moves_no_button(
    overdue, user, site, notifications
):
    user.wait(overdue.exists)
    user.settle()
    button, may_answer = shown_list(user).refresh, threading.Event()
    place = button.mapToGlobal(QPoint())
    site.routes["/"] = lambda _: may_answer.wait(30) and listing("abcdefghijk")
    with refreshing(user):
        user.press("Refresh")
        assert listed(user)[0][2] == "Refreshing…"
        may_answer.set()
    user.settle()
    assert listed(user)[0][2] == "Complete" and "1 new" in user.notice("refresh")
    assert button.mapToGlobal(QPoint()) == place
    user.press("More…")
    user.choose("Undo last refresh")
    user.settle()
    assert set(user.notices()) == {"job"}
    refresh(user)
    assert set(user.notices()) == {"refresh"}


def test_settings_offer_the_workbook_s_columns_and_say_what_tells_rows_apart(user, site, tmp_path):
    site.routes |= catalogue(1)
    recipe = detail_recipe(site)
    labels = Column("Other labels", label="*")
    user.state.edit("Shop", recipe.with_level(1, columns=(*recipe.follow.columns, labels)))
    run_to(user, tmp_path / "out.xlsx")
    user.choose_from("file", "New recipe")
    user.press("Settings…")
    dialog = user.dialog()
    offered = [dialog.key.item(place).text() for place in range(dialog.key.count())]
    assert offered == ["Name", "Link (a new column)", "About"]
    assert "each row's link, and then: " in dialog.key_note.text()
    dialog.key.tick("Link")
    assert "adds it as a column" in dialog.key_note.text()
    user.press("Cancel")


def test_a_job_that_is_refreshed_keeps_its_line(user, site, tmp_path):
    list_recipe(site, "/").save(tmp_path / "r.toml")
    for checked, name in enumerate(("older", "newer"), 1):
        save_job(Job(str(tmp_path / "r.toml"), str(tmp_path / f"{name}.xlsx"), checked=checked))
    user.window.job_queue.reload()
    user.settle()
    shown_list(user).select(str(tmp_path / "older.xlsx"))
    refresh(user)
    assert [(line[0], line[2]) for line in listed(user)] == [("newer", ""), ("older", "Complete")]


def test_one_job_s_news_does_not_stay_over_another_s_result(user, site, tmp_path, notifications):
    def refresh_job(name):
        shown_list(user).select(str(tmp_path / f"{name}.xlsx"))
        refresh(user)

    site.routes |= {f"/item/{name}": "<h1>A</h1><p>B</p>" for name in "abcdefghijk"}
    for name, recipe in (("deep", detail_recipe(site, "/")), ("flat", list_recipe(site, "/"))):
        recipe.save(tmp_path / f"{name}.toml")
        save_job(Job(str(tmp_path / f"{name}.toml"), str(tmp_path / f"{name}.xlsx")))
    user.window.job_queue.reload()
    user.settle()
    refresh_job("deep")
    refresh_job("flat")
    site.routes["/"] = listing("abcdefghijz")
    refresh_job("deep")
    assert user.notice("refresh").startswith("deep: ") and "failed" in user.notice("refresh")
    refresh_job("flat")
    assert [notice.text[:5] for notice in user.window.shell.notices.shown.values()] == ["flat:"]
    user.open(site.url("/"))
    assert "refresh" not in user.notices()
