"""Tender notices on an old GBK site, from clicks to a workbook that grows, and from the command line."""

from datetime import date, datetime, time
from urllib.request import urlopen

import openpyxl
import pytest
from driving import RIGHT
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from running import drop_the_delay, ending, open_job_settings, run_to

from pagepluck.core.demo.sections.tenders import LOST_FILE, PINNED, notices
from sites.command import run_command
from sites.saved import saved_rows, sheets_in

SINCE = date(2026, 3, 1)


@pytest.fixture
def site(user, practice_site, tmp_path):
    user.open(practice_site + "tenders")
    drop_the_delay(user)
    pick_notices(user, tmp_path / "tenders.xlsx")
    return practice_site


def pick_notices(user, book):
    user.click("//tr[@class='xx'][3]//span")
    user.click("//tr[@class='xx'][3]/td[3]")
    user.click("//a[.='下一页']")
    title, day = user.names()
    user.column_menu(day)
    user.choose("Stop at a date…")
    box = user.dialog().day
    box.selectAll()
    QTest.keyClicks(box, SINCE.isoformat())
    QTest.keyClick(box, Qt.Key.Key_Return)
    user.settle()
    user.column_menu(title)
    user.choose("Open these links for more columns")
    user.settle()
    user.click("//td[.='预算（元）：']/following-sibling::td")
    user.click("//div[@class='fj']/a", RIGHT)
    user.choose("Download all files like this")
    user.settle()
    open_job_settings(user, book)
    user.press("Keep rows that have left the site")
    user.press("Save")
    user.settle()


def wanted(day):
    """As the site lists them: the pinned ones first."""
    recent = [notice for notice in notices(day) if notice.day >= SINCE]
    return sorted(recent, key=lambda notice: notice.id not in PINNED)


def row_of(notice, site, lost=None):
    files = [
        f"{site}tenders/down.asp?id={notice.id}&n={n}"
        if (notice.id, n) == lost
        else f"tenders_files/{file.name}"
        for n, file in enumerate(notice.files)
    ]
    link = f"{site}tenders/show.asp?id={notice.id}"
    return notice.title, datetime.combine(notice.day, time()), link, notice.budget, "\n".join(files) or None


def test_notices_and_their_files_are_collected_and_the_table_grows(user, site, tmp_path):
    book, recipe = tmp_path / "tenders.xlsx", tmp_path / "tenders.toml"
    first = run_to(user, book)
    assert saved_rows(book) == [row_of(notice, site, LOST_FILE) for notice in wanted(1)]
    assert openpyxl.load_workbook(book).active["E2"].alignment.wrap_text
    assert not first.complete
    assert [
        "a web page instead of the file" in reason for _, reason in sheets_in(book)["Failed pages"][1:]
    ] == [True]

    user.state.recipe.save(recipe)
    (other := tmp_path / "other" / book.name).parent.mkdir()
    command = ["run", recipe, "-o", other]
    assert run_command(*command).returncode == 1
    assert saved_rows(other) == saved_rows(book)

    urlopen(site + "tenders/day", b"").close()
    second = run_to(user, book)
    every = [*wanted(1), *(notice for notice in wanted(2) if notice not in wanted(1))]
    assert saved_rows(book) == [row_of(notice, site) for notice in every]
    assert second.complete and "4 new rows" in second.headline
    saved = {path.name: path.read_bytes() for path in (tmp_path / "tenders_files").iterdir()}
    assert saved == {file.name: file.data for notice in every for file in notice.files}
    assert run_command(*command).returncode == 0
    assert saved_rows(other) == saved_rows(book)

    third = run_to(user, book)
    assert (third.complete, third.rows, third.pages) == (True, 0, 2)
    assert saved_rows(book) == saved_rows(other)


def test_a_note_in_the_workbook_stays(user, site, tmp_path):
    user.column_menu("Files")
    user.choose("Name the files", f"From “{user.state.recipe.columns[0].name}”")
    run_to(user, book := tmp_path / "tenders.xlsx")
    before, notice = saved_rows(book), wanted(1)[0]
    assert before[0][-1] == f"tenders_files/{notice.title}.doc\ntenders_files/{notice.title} (2).pdf"
    edited = openpyxl.load_workbook(book)
    edited.active["H2"] = "Ring them on Monday"
    edited.save(book)

    with ending(user):
        user.press("Run")
    assert [row[:5] for row in saved_rows(book)] == before
    assert saved_rows(book)[0][-1] == "Ring them on Monday"
