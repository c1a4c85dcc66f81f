import pytest
from browsing import Browser
from driving import LEFT
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit
from running import answering, drop_the_delay, ending, run_to

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe import Step
from pagepluck.gui.features.infer.suggestion_grid import SuggestionGrid
from pagepluck.gui.features.jobs.job_list import JobList
from pagepluck.gui.features.regexes.builder import RegexBuilder
from sites.saved import saved_rows
from sites.server import Site


def issues(state, count=3):
    rows = "".join(
        f'<li style="height:90px"><a href="/issue/{state}{n}">{state} issue {n}</a>' for n in range(count)
    )
    return f'<title>Issues</title><p><a id="closed" href="/?state=closed">Closed</a></p><ul>{rows}</ul>'


def issue(seen):
    comments = "".join(
        f'<div class="comment"><b class="author">{name}</b> <p>What {name} thinks of {seen.path}.</p></div>'
        for name in ("Ann", "Bo", "Cy")
    )
    facts = "<table><tr><th>Owner<td>Di<tr><th>Team<td>Web<tr><th>Place<td>Oslo</table>"
    return f"<h1>About {seen.path}</h1>{facts}<section>{comments}</section>"


@pytest.fixture
def tracker(user):
    with Site({"/": issues("open", 30), "/?state=closed": issues("closed"), "*": issue}) as site:
        user.open(site.url("/"))
        user.click("//li/a")
        drop_the_delay(user)
        user.settle()
        yield site


def drawn(user):
    return [name for name, widget in user.notices().items() if widget.isVisible()]


@pytest.mark.parametrize(
    ("way", "answer", "state"),
    [
        ("browse", "Those shown", "closed"),
        ("type", "Those shown", "closed"),
        ("type", "The recipe's own", "open"),
    ],
)
def test_run_asks_when_the_page_is_not_the_recipe_s(user, tracker, tmp_path, way, answer, state):
    if way == "browse":
        browser = Browser(user)
        browser.click("#closed")
        user.wait(lambda: user.window.address.box.text().endswith("state=closed"))
        browser.wait_for("a[href*=closed0]")
    else:
        user.open(tracker.url("/?state=closed"))
    with ending(user), answering(user, answer, tmp_path / "out.jsonl"):
        user.press("Run")
    user.settle()
    assert saved_rows(tmp_path / "out.jsonl")[0] == (f"{state} issue 0",) == tuple(user.table()[0])
    assert not user.notices()
    with ending(user):
        user.press("Run")


def test_browse_mode_uses_the_one_address_bar_and_its_arrows(user, tracker):
    browser, box = Browser(user), user.window.address.box
    browser.click("#closed")
    user.wait(lambda: box.text().endswith("state=closed"))
    assert not browser.modes.live.findChildren(QAbstractButton) + browser.modes.live.findChildren(QLineEdit)
    assert browser.script("innerWidth") >= 1280
    browser.wait_for("a[href*=closed0]")
    user.choose_from("view", "Back")
    user.wait(lambda: box.text() == tracker.url("/"))


def test_one_notice_is_drawn_with_a_count_and_its_hint_goes_with_it(user):
    shell = user.shell
    offer, error, aside = (
        shell.notices.slot("offer"),
        shell.error_notice,
        shell.notices.slot("aside", urgency="aside"),
    )
    offer.show("An offer", {"Take it": print})
    shell.say("Press “Take it”.", about=offer)
    error.show("An error", tone="error")
    aside.show("By the way")
    assert (drawn(user), user.notices()["error"].more.text()) == (["error"], "2 more")
    assert "Take it" not in shell.hint.text()
    user.press("2 more")
    assert (drawn(user), shell.hint.text()) == (["offer"], "Press “Take it”.")
    offer.hide()
    assert drawn(user) == ["aside"] and "Take it" not in shell.hint.text()


def test_a_notice_goes_once_it_is_untrue_or_its_recipe_is_closed(user, tracker):
    user.open(tracker.url("/?state=closed"))
    assert "strayed" in user.notices()
    user.press(user.window.outline.buttons["start"])
    user.choose("Start at this page")
    assert "strayed" not in user.notices()
    user.shell.notices.slot("of the recipe", until="recipe").show("Saved")
    with answering(user, "Don't save"):
        user.window.files.new()
    assert not user.notices()


def test_results_have_the_window_and_the_page_comes_back_as_it_was(user, tracker, tmp_path):
    view, tables = user.window.view, user.shell.tables
    size = view.size()
    assert user.script("innerWidth") >= 1280 > size.width()
    user.script("scrollTo(0, 900)")
    run_to(user, tmp_path / "out.xlsx")
    assert tables.height() > 0.8 * user.window.height() and not view.isVisible()
    place = tables.bar.mapToGlobal(QPoint())
    QTest.mouseClick(tables.bar, LEFT, pos=tables.bar.tabRect(0).center())
    user.settle()
    assert (view.width(), user.script("scrollY")) == (size.width(), pytest.approx(900, abs=2))
    assert view.isVisible() and tables.bar.mapToGlobal(QPoint()) == place


def test_the_start_shows_its_filter(user, tracker):
    address = tracker.url("/some/long/path/" * 9 + "issues?state=closed")
    user.state.edit("Start", user.state.recipe.but(start=(address,)))
    assert user.window.outline.facts["start"].lines()[-1].endswith("state=closed")


def test_a_detail_page_shows_the_list_s_columns_and_offers_a_row_for_each_comment(user, tracker):
    user.press(user.window.outline.buttons["follow"])
    user.settle()
    beside = user.window.parent_rows
    assert beside.isVisible() and beside.model().index(0, 0).data() == "open issue 0"
    for target in ("//tr[1]/td", "//tr[2]/td", "//b[.='Ann']", "//b[.='Bo']"):
        user.click(target)
    assert user.table()[0] == ["Di", "Web", "Ann"] and drawn(user) == ["repeats"]
    user.press("One row for each")
    user.settle()
    assert [row[-1] for row in user.table()[:4]] == ["Ann", "Bo", "Cy", "Ann"]
    titles = [beside.model().index(row, 0).data() for row in range(4)]
    assert titles[:3] == ["open issue 0"] * 3 != titles[1:]


def test_a_second_value_can_still_have_a_column_of_its_own(user, tracker):
    user.press(user.window.outline.buttons["follow"])
    user.settle()
    user.click("//b[.='Ann']")
    user.click("//b[.='Bo']")
    user.press("A column of its own")
    user.settle()
    assert user.table()[0] == ["Ann", "Bo"]


def test_a_long_expression_shows_whole(user, tracker):
    box = user.window.tester.box
    user.shell.expression_asked.emit("xpath", "//ul/li[not(contains(@class, 'advert\xa0'))]" * 3)
    user.settle()
    assert box.verticalScrollBar().maximum() == 0 and box.document().size().height() > 2
    assert box.text().count("\xa0") == 3


def test_the_regex_builder_opens_with_the_current_row(user, tracker):
    user.click("(//li/a)[2]")
    user.choose_from("recipe", "Regex builder…")
    assert user.window.findChild(RegexBuilder).snippet.text.endswith(
        '<a href="/issue/open1">open issue 1</a>'
    )


def test_the_start_breaks_between_an_address_s_parts(user, tracker):
    user.state.edit("Start", user.state.recipe.but(start=(tracker.url("/abc" * 30),)))
    _, second, _ = user.window.outline.facts["start"].lines()
    assert second.startswith("/abc") and second.endswith("/abc")


def test_a_new_column_is_scrolled_into_view(user):
    rows = "".join(
        "<li>"
        + "".join(f'<p class="{name}">{name} {n} {"long words " * 6}</p>' for name in "abcdef")
        + f'<p class="stars"><i class="mark">{n + 1}</i> <b>x</b></p>'
        for n in range(4)
    )
    with Site({"/": f"<style>p {{margin: 0}}</style><ul>{rows}</ul>"}) as site:
        user.open(site.url("/"))
        for name in "abcdef":
            user.click(f"//p[@class='{name}']")
        preview = user.window.preview
        preview.horizontalScrollBar().setValue(0)
        user.state.select(None)
        user.state.edit_level("Add", columns=(*user.state.level.columns, Column("Mark", ".//i")))
        user.settle()
    assert preview.horizontalScrollBar().value() > 0
    assert preview.columnViewportPosition(6) + preview.columnWidth(6) <= preview.viewport().width()


def test_an_offer_on_a_detail_page_continues_each_of_the_list_s_rows(user):
    def town(seen):
        facts = {"County": f"Moor {seen.path[-1]}", "River": "Lea", "Founded": "1740", "Twin": "Ay"}
        return "<h1>Town</h1><table>" + "".join(f"<tr><th>{k}<td>{v}" for k, v in facts.items()) + "</table>"

    links = "".join(f"<li><a href=/t/{n}>{'Long name ' * 9}{n}</a><p>{'More ' * 20}{n}" for n in range(6))
    with Site({"/": f"<ul>{links}</ul>", "*": town}) as site:
        user.open(site.url("/"))
        user.click("//li/a")
        user.click("//li/p")
        user.press(user.window.outline.buttons["follow"])
        user.settle()
        offer, beside = user.window.findChild(SuggestionGrid), user.window.parent_rows
        user.wait(lambda: offer.table.rowCount() == beside.table.rowCount() > 1)
    names = [column.name for column in offer.table.preview.columns]
    for row in range(offer.table.rowCount()):
        assert (
            offer.table.index(row, names.index("County")).data()[-1] == beside.table.index(row, 0).data()[-1]
        )
    assert "Other labels" not in user.notice("suggestion")
    swatches = (
        grid.table.headerData(0, Qt.Orientation.Horizontal, Qt.ItemDataRole.DecorationRole)
        for grid in (offer, beside)
    )
    assert len({swatch.toImage().pixel(0, 0) for swatch in swatches}) == 2
    assert offer.isColumnHidden(names.index("Other labels")) and offer.verticalHeader().isHidden()
    assert beside.columnAt(beside.viewport().width() - 1) == 0


def test_the_start_screen_comes_back_with_an_empty_box_and_the_latest_job(user, tracker, tmp_path):
    for name in ("a", "c", "b"):
        user.window.files.replace(Recipe(), None)
        user.type_into(user.window.start.box, tracker.url("/"))
        user.press("Open")
        user.settle()
        user.click("//li/a")
        run_to(user, tmp_path / f"{name}.xlsx")
        user.settle()
        user.window.files.new()
        assert user.window.start.box.text() == ""
        assert user.window.focusWidget() is user.window.start.box
        assert user.window.start.findChild(JobList).job.title == name


def test_the_start_names_the_clicks_that_lead_to_the_rows(user, tracker):
    steps = Step("click", "//button", "Accept", optional=True), Step("click", "//a", "Closed")
    user.state.edit("Steps", user.state.recipe.but(render=True, steps=steps))
    assert user.window.outline.facts["start"].text().endswith("/ › Closed")


def test_the_preview_aligns_dates_as_the_results_do(user):
    with Site({"/": "<ul>" + "".join(f"<li><time>2025-03-1{n}</time>" for n in range(4))}) as site:
        user.open(site.url("/"))
        user.click("//time")
    cell = user.window.preview.table.index(0, 0)
    assert cell.data(Qt.ItemDataRole.TextAlignmentRole) & Qt.AlignmentFlag.AlignRight


def test_a_question_about_a_click_ends_with_the_run(user, tracker, tmp_path):
    user.open(tracker.url("/?state=closed"))
    user.press(user.window.outline.buttons["start"])
    user.choose("Start at this page")
    user.press(user.window.outline.buttons["follow"])
    user.settle()
    user.click("//tr[1]/td")
    assert "repeats" not in user.notices()
    user.click("//b[.='Ann']")
    assert drawn(user) == ["repeats"]
    run_to(user, tmp_path / "out.xlsx")
    assert "repeats" not in user.notices()


def test_back_does_not_lead_to_the_last_recipes_pages(user):
    with Site({"*": "<p>Hello"}) as site:
        user.open(site.url("/a"))
        user.open(site.url("/b"))
        assert user.shell.loader.behind
        user.choose_from("file", "New recipe")
        user.open(site.url("/c"))
    assert not user.shell.loader.behind


def test_the_start_breaks_between_words(user, tracker):
    steps = (Step("click", "//a", label="19 Closed"), Step("click", "//a", label="Label bug"))
    recipe = user.state.recipe.but(start=("https://example.test/lab/tracker/issues",), steps=steps)
    user.state.edit("Start", recipe)
    shown = " ".join(user.window.outline.facts["start"].lines()).replace("…", " ").replace("/", " ")
    whole = "example.test lab tracker issues › 19 Closed › Label bug"
    assert shown.endswith("bug") and set(shown.split()) <= set(whole.split())


def test_a_detail_page_s_outline_has_its_list_s_paging(user, practice_site):
    user.open(practice_site)
    user.click("//h3/a")
    user.press("Take all pages")
    user.settle()
    outline = user.window.outline
    paging = outline.facts["next"].text()
    user.press(outline.buttons["follow"])
    user.settle()
    assert (outline.facts["next"].text(), outline.titles["follow"].text()) == (paging, "Deeper page")
    user.press(outline.buttons["next"])
    user.choose("Go to the list, to change its pages")
    assert user.state.depth == 0


def test_a_double_click_does_not_press_the_next_message_s_button(user, tracker):
    pressed = []
    for name in ("second", "first"):
        user.shell.notices.slot(name).show(name, {f"Do the {name}": lambda name=name: pressed.append(name)})
    user.qtbot.wait(50)
    button, window = user.notices()["first"].buttons["Do the first"], user.window.windowHandle()
    spot = button.mapTo(user.window, button.rect().center())
    QCursor.setPos(user.window.mapToGlobal(spot))
    for _ in range(2):
        QTest.mouseClick(window, LEFT, pos=spot)
        user.qtbot.wait(30)
    assert pressed == ["first"]
    user.qtbot.wait(QApplication.doubleClickInterval() + 100)
    QTest.mouseClick(window, LEFT, pos=spot)
    assert pressed == ["first", "second"]


def test_a_page_with_no_form_says_so_in_place_of_the_dialog(user, tracker):
    user.choose_from("recipe", "Fill in the search form…")
    assert "no search form" in user.notice("error") and not QApplication.activeModalWidget()
