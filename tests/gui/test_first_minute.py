"""What a newcomer meets: few choices, and an offer wherever a click would lead nowhere."""

import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from running import ending, run_to

from pagepluck.gui.features.infer.suggestion_grid import SuggestionGrid

MENU = (
    "<nav>"
    + "".join(f'<a href="/{name}">{name}</a> ' for name in ["Home", "Shop", "Club", "Help", "News"])
    + "</nav>"
)
LOGIN = "<form method=post><input name=user><input name=secret type=password><button>Go</button></form>"
SEARCH = "<form action=/search><input name=q><button>Go</button></form>"
ESSAY = "<p>" + "Nothing but words. " * 60


def show(user, tmp_path, body):
    path = tmp_path / "page.html"
    path.write_text(f"<!doctype html><body>{body}", encoding="utf-8")
    user.open(path)


def press_key(user, key):
    user.wait(user.window.isActiveWindow)
    QTest.keyClick(QApplication.focusWidget() or user.window, key)


def test_a_suggestion_shows_its_rows_and_is_taken_by_keyboard(user, furniture):
    sample = user.window.findChild(SuggestionGrid)
    user.wait(sample.isVisible)
    offered = [row.values for row in sample.table.preview.rows]
    press_key(user, Qt.Key.Key_F6)
    press_key(user, Qt.Key.Key_Return)
    user.settle()
    assert offered == [row.values for row in user.state.preview.rows] != []
    assert not sample.isVisible()


def test_a_title_and_its_link_are_one_way_to_the_detail_page(user, furniture):
    user.click("//h3/a")
    user.press("Add its link")
    user.settle()
    assert len(user.names()) == 2
    user.press(user.window.outline.buttons["follow"])
    user.settle()
    assert user.state.depth == 1


def test_links_to_different_pages_are_a_choice(user, tmp_path):
    row = '<li><h3><a href="/item/{0}">Item {0}</a></h3><a class=author href="/by/{0}">Writer {0}</a></li>'
    show(user, tmp_path, "<ul>" + "".join(map(row.format, range(5))))
    user.press("Take this list")
    user.settle()
    user.press(user.window.outline.buttons["follow"])
    entries = [action.text() for action in QApplication.activePopupWidget().actions() if action.text()]
    QApplication.activePopupWidget().close()
    assert entries == ["Open the link of “Title”", "Open the link of “Author”"]


def test_a_login_page_offers_the_login_and_not_its_menu(user, tmp_path):
    show(user, tmp_path, MENU + LOGIN)
    assert list(user.notices()) == ["login"]


def test_a_login_that_needs_scripts_is_offered_in_browse(user, tmp_path):
    show(user, tmp_path, MENU + "<form><input id=user><input id=secret type=password></form>")
    user.press("Open it in Browse")
    assert user.shell.pages.currentIndex() > 0


def test_a_list_of_two_is_offered_only_on_request(user, tmp_path):
    show(
        user,
        tmp_path,
        "<ul><li><a href=/1>Oak desk</a> <b>£20</b><li><a href=/2>Pine shelf</a> <b>£30</b></ul>",
    )
    assert not user.notices()
    user.press(user.window.outline.buttons["rows"])
    user.choose("Find the lists on this page")
    assert "2 rows" in user.notice("suggestion")


def test_a_lone_search_box_is_offered_and_not_the_menu(user, tmp_path):
    show(user, tmp_path, MENU + SEARCH)
    assert list(user.notices()) == ["search form"]


def test_a_click_in_an_empty_box_makes_an_offer_and_no_column(user, tmp_path):
    show(user, tmp_path, SEARCH + LOGIN + ESSAY)
    assert not user.notices()
    user.click("//input[@name='q']")
    user.click("//input[@name='user']")
    assert list(user.notices()) == ["search form", "login"]
    assert user.state.recipe.is_blank


def test_a_click_on_the_sites_menu_offers_to_go_there(user, tmp_path):
    (tmp_path / "shop.html").write_text("<title>The shop</title><p>Open", encoding="utf-8")
    show(user, tmp_path, MENU.replace('"/Shop"', '"shop.html"') + ESSAY)
    user.click("//a[.='Shop']")
    assert user.state.recipe.is_blank
    user.press("Go to that page")
    user.settle()
    assert user.state.page.title == "The shop"
    assert user.state.recipe.is_blank
    assert user.state.recipe.start == (user.state.page.url,)


def test_a_sidebar_is_a_menu_and_does_not_go_on_with_the_lists_pages(user, tmp_path):
    links = "".join(f"<li><a href=/{name}>{name}</a></li>" for name in ("Saws", "Lamps", "Mops"))
    goods = "".join(f"<div><h3>Thing {n}</h3><b>£{n}.50</b></div>" for n in range(6))
    pager = "<a rel=next href=2.html>Next</a>"
    show(user, tmp_path, f"<title>Shop -</title><aside><ul>{links}</ul></aside><main>{goods}{pager}</main>")
    assert user.window.windowTitle().startswith("Shop[*]")
    user.click("//a[.='Lamps']")
    user.press("Make a column of it")
    user.settle()
    assert len(user.table()) == 3 and "next" not in user.notices()
    user.state.undo.undo()
    user.click("//h3")
    assert "more pages" in user.notice("next")


def test_the_sites_menu_can_still_be_made_a_column(user, tmp_path):
    show(user, tmp_path, MENU.replace('"/Shop"', '"shop.html"') + ESSAY)
    user.click("//a[.='Shop']")
    user.press("Make a column of it")
    user.settle()
    assert ["Shop"] in user.table()


def test_a_click_on_a_document_offers_to_download(user, tmp_path):
    show(user, tmp_path, "".join(f'<p><a href="get?id={n}">Plan {n}.pdf (2 MB)</a>' for n in range(4)))
    user.click("//a")
    user.press("Download all files like this")
    user.settle()
    assert [column.download for column in user.state.recipe.columns] == [False, True]


def test_repeated_rows_can_be_left_out_after_a_run(user, tmp_path):
    names = ["Pinned", "First", "Pinned", "Second", "Pinned"]
    show(user, tmp_path, "<ul>" + "".join(f"<li>{name}" for name in names))
    user.click("//li")
    workbook = tmp_path / "notices.xlsx"

    def saved():
        return [name for (name,) in openpyxl.load_workbook(workbook).active.values][1:]

    run_to(user, workbook)
    assert user.notice("repeated rows").startswith("2 rows")
    assert saved() == names
    with ending(user):
        user.press("Save without repeats")
    assert saved() == ["Pinned", "First", "Second"]


def test_a_new_recipe_has_no_results_of_the_last(user, furniture):
    user.click("//h3/a")
    user.press("Trial run")
    user.wait(lambda: user.shell.hint.text().startswith("Trial"))
    assert user.window.runner.panel.isVisible()
    user.state.mark_saved(None)
    user.window.files.new()
    assert user.shell.tables.indexOf(user.window.runner.panel) < 0


def test_seldom_needed_panels_wait_in_a_menu(user, furniture):
    tabs = user.shell.inspectors

    def titles():
        return [tabs.tabText(place) for place in range(tabs.count()) if tabs.isTabVisible(place)]

    assert titles() == ["Tree", "Source", "Explain"]
    user.press(tabs.more)
    user.choose("Response")
    assert titles()[3:] == ["Response"]
    assert user.window.response.isVisible()


def test_expert_panels_hide_and_come_back_when_needed(user, furniture):
    press_key(user, Qt.Key.Key_F12)
    assert not user.window.tree.isVisible()
    user.choose_from("edit", "Find in the source")
    assert user.window.source.isVisible()
