import re
from importlib.resources import files

import pytest
from driving import LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from pagepluck.gui.features.help.manual import Manual


@pytest.fixture
def manual(user):
    user.choose_from("help", "Manual")
    return user.window.findChild(Manual)


def search(user, manual, words):
    user.type_into(manual.search, words)
    QTest.keyClick(manual.search, Qt.Key.Key_Return)


def test_it_opens_on_the_first_steps_with_pictures_that_fit(manual):
    assert manual.page.toPlainText().startswith("Your first workbook")
    assert manual.page.document().size().height() > 2000
    assert manual.page.horizontalScrollBar().maximum() == 0


def test_a_search_leads_to_its_words(user, manual):
    search(user, manual, "SCHTASKS")
    assert manual.titles.currentItem().text() == "Watching for changes"
    assert manual.page.textCursor().selectedText() == "schtasks"


@pytest.mark.parametrize(
    ("link", "title", "heading"),
    [("Past runs", "Runs", "Past runs"), ("data folder", "Installing", "The data folder")],
)
def test_a_link_leads_to_a_part_of_a_page(user, manual, link, title, heading):
    search(user, manual, "no developer's signature")
    page = manual.page
    assert page.find(link)
    QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect().center() - QPoint(10, 0))
    assert manual.titles.currentItem().text() == title
    found = page.document().find(heading)
    while not found.blockFormat().headingLevel():
        found = page.document().find(heading, found)
    assert page.verticalScrollBar().value() > 0
    assert page.viewport().rect().contains(page.cursorRect(found).center())


def test_no_link_leads_out_of_the_installed_folder():
    pages = [
        file.read_text("utf-8") for file in (files("pagepluck.docs") / "guide").iterdir() if file.is_file()
    ]
    assert len(pages) > 20
    assert [link for page in pages for link in re.findall(r"\]\((\.\./.*?)\)", page)] == []
