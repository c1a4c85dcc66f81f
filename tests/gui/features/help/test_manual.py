import os
import re
from importlib.resources import files
from pathlib import Path

import pytest
from driving import LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from pagepluck.gui.features.help.manual import Manual

GUIDE = Path(str(files("pagepluck.docs") / "guide"))


@pytest.fixture
def manual(user):
    user.choose_from("help", "Manual")
    return user.window.findChild(Manual)


def search(user, manual, words):
    user.type_into(manual.search, words)
    QTest.keyClick(manual.search, Qt.Key.Key_Return)


def follow(manual, link):
    page = manual.page
    assert page.find(link)
    QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect().center() - QPoint(10, 0))


def test_the_contents_list_every_page_with_the_reference_apart(manual):
    titles = [manual.titles.item(row).text() for row in range(manual.titles.count())]
    tasks, reference = titles[: titles.index("Reference")], titles[titles.index("Reference") + 1 :]
    tasks.remove("Tasks")
    for listed, folder in ((tasks, GUIDE), (reference, GUIDE / "reference")):
        headings = [page.read_text("utf-8").splitlines()[0] for page in folder.glob("*.md")]
        assert sorted(f"# {title}" for title in listed) == sorted(headings)


def test_it_opens_on_the_index_which_leads_to_first_steps_with_pictures_that_fit(manual):
    assert manual.page.toPlainText().startswith("Which page do I need?")
    follow(manual, "Your first workbook")
    assert manual.page.toPlainText().startswith("Your first workbook")
    assert manual.page.document().size().height() > 2000
    assert manual.page.horizontalScrollBar().maximum() == 0


def test_a_search_leads_to_its_words(user, manual):
    search(user, manual, "LAUNCHAGENTS")
    assert manual.titles.currentItem().text() == "How a refresh works"
    assert manual.page.textCursor().selectedText() == "LaunchAgents"


@pytest.mark.parametrize(
    ("words", "link", "title", "heading"),
    [
        ("no developer's signature", "Past runs", "Runs and limits", "Past runs"),
        ("no developer's signature", "data folder", "Installing", "The data folder"),
        ("Each run is one SQLite file", "data folder", "Installing", "The data folder"),
    ],
)
def test_a_link_leads_to_a_part_of_a_page(user, manual, words, link, title, heading):
    search(user, manual, words)
    follow(manual, link)
    page = manual.page
    assert manual.titles.currentItem().text() == title
    found = page.document().find(heading)
    while not found.blockFormat().headingLevel():
        found = page.document().find(heading, found)
    assert page.verticalScrollBar().value() > 0
    assert page.viewport().rect().contains(page.cursorRect(found).center())


def test_no_link_leads_out_of_the_installed_folder():
    pages = list(GUIDE.rglob("*.md"))
    assert len(pages) > 20
    for page in pages:
        for link in re.findall(r"\]\((\.\./.*?)\)", page.read_text("utf-8")):
            assert Path(os.path.normpath(page.parent / link)).is_relative_to(GUIDE), link
