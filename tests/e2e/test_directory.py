"""A directory behind a search form, from clicks to a workbook, and again from the command line."""

import openpyxl
import pytest
from browsing import Browser
from driving import LEFT
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from running import answering, drop_the_delay, ending, run_to

from pagepluck.core.demo.sections.session_search import COUNTIES, MOST_SHOWN, firms
from sites.command import run_command
from sites.saved import sheets_in


@pytest.fixture
def dialog(user, practice_site):
    user.open(practice_site + "directory")
    user.press("Fill it in…")
    user.settle()
    return user.dialog()


def test_the_offer_to_fill_in_the_form_goes_once_there_is_a_column(user, practice_site):
    user.open(practice_site + "directory")
    user.wait(lambda: "search form" in user.notices())
    user.click("//h1")
    assert user.names()
    assert "search form" not in user.notices()


def pick_the_results(user, dialog):
    user.press(dialog.ok)
    user.settle()
    assert QApplication.activeModalWidget() is None, dialog.problem.text()
    for cell in (1, 2, 3):
        user.click(f"//tr[3]/td[{cell}]")
    user.click("//p/b[3]")
    user.press("Take all pages")
    user.settle()
    drop_the_delay(user)


def found(trade, county):
    return [
        (firm.name, firm.phone, firm.staff)
        for firm in firms()
        if trade.lower() in firm.trade.lower() and county.lower() in ("", firm.county.lower())
    ]


def test_each_row_of_a_spreadsheet_is_searched_for(user, dialog, tmp_path):
    searches = [("Bookseller", "Kent"), ("Printer", "Rutland"), ("Pen & ink", ""), ("Book", "ynys môn")]
    book = openpyxl.Workbook()
    for row in (["Firms to call"], [], ["County", "Note", "Trade"], *([c, "ring", t] for t, c in searches)):
        book.active.append(row)
    book.save(tmp_path / "searches.xlsx")
    with answering(user, tmp_path / "searches.xlsx"):
        user.press("Add from a file…", dialog)
    user.settle()
    pick_the_results(user, dialog)
    summary = run_to(user, tmp_path / "firms.xlsx")

    saved = sheets_in(tmp_path / "firms.xlsx")
    rows = [(trade, county or None, *firm) for trade, county in searches for firm in found(trade, county)]
    assert summary.complete and summary.pages > len(searches)
    assert saved["Rows"] == [("Trade", "County", "Firm", "Telephone", "Staff"), *rows]
    assert [row[:2] for row in saved.pop("Found nothing")] == [("Trade", "County"), ("Printer", "Rutland")]
    assert list(saved) == ["Rows"]

    user.state.recipe.save(tmp_path / "firms.toml")
    command = ["run", tmp_path / "firms.toml", "-o", tmp_path / "again.xlsx"]
    for options in ([], ["--keywords", tmp_path / "searches.xlsx"]):
        assert run_command(*command, *options).returncode == 0
        assert sheets_in(tmp_path / "again.xlsx")["Rows"] == saved["Rows"]

    (tmp_path / "wide.csv").write_text("Trade;County\nBook;\n")
    ended = run_command(*command, "--keywords", tmp_path / "wide.csv")
    assert ended.returncode == 1 and ended.stderr.startswith("Incomplete")
    assert sheets_in(tmp_path / "again.xlsx")["Incomplete"][1][-2:] == (len(found("Book", "")), MOST_SHOWN)


def test_every_county_is_searched_with_a_pause_for_the_check(user, dialog, tmp_path):
    county = dialog.fields.choices["ddlArea"]
    QTest.mouseClick(county, LEFT)
    options = county.view()
    user.wait(options.isVisible)
    every = options.visualRect(county.model().index(county.findText("Every option (6)"), 0)).center()
    QTest.mouseMove(options.viewport(), every)
    user.wait(lambda: QTest.mouseClick(options.viewport(), LEFT, pos=every) or not options.isVisible())
    pick_the_results(user, dialog)
    recipe = user.state.recipe

    assert run_to(user, tmp_path / "firms.xlsx").halt
    assert "check for robots" in user.notice("blocked page")
    user.settle()
    browser = Browser(user)
    browser.wait_for("button[name=person]")
    browser.click("button[name=person]")
    browser.wait_for("table")
    with ending(user):
        user.press("Continue", user.shell.notices)

    rows = [(county, *firm) for county in COUNTIES.values() for firm in found("", county)]
    assert user.window.runner.summary.complete
    assert user.state.recipe == recipe and not user.window.modes.browsing
    saved = sheets_in(tmp_path / "firms.xlsx")
    assert saved["Rows"] == [("County", "Firm", "Telephone", "Staff"), *rows]
    assert [row[0] for row in saved["Found nothing"]] == ["County", "Rutland"]

    recipe.save(tmp_path / "firms.toml")
    command = ["run", tmp_path / "firms.toml", "-o", tmp_path / "again.xlsx"]
    ended = run_command(*command)
    assert ended.returncode == 1 and "check for robots" in ended.stderr and "--resume" in ended.stderr
    assert run_command(*command, "--resume").returncode == 0
    assert sheets_in(tmp_path / "again.xlsx") == saved
