"""Single-page apps in the window: their data, their buttons, and details with no link."""

import pytest
from running import drop_the_delay, run_to

from pagepluck.gui.features.recipe import suggested_stem
from sites import apps
from sites.apps import GOODS
from sites.saved import saved_rows
from sites.server import Site


@pytest.fixture
def site():
    with Site(apps.api()) as served:
        yield served


def open_app(user, site, page):
    site.routes["/"] = page
    user.open(site.url())
    assert user.state.visit.rendered


def test_the_data_is_offered_before_any_pick_and_undo_returns_to_the_page(user, site):
    open_app(user, site, apps.app())
    assert "12 rows and 1 more column" in user.notice("data")
    user.press("Take this list")
    user.settle()
    assert (user.state.page.kind, user.names()) == ("json", ["Name", "Shelf", "ID"])
    user.state.undo.undo()
    assert user.state.page.xpath("//li/h3") and user.state.recipe.start == (site.url(),)


def test_the_move_to_data_is_explained_and_keeps_the_pages_name(user, site):
    open_app(user, site, "<title>Pantry</title>" + apps.app())
    user.notice("data")
    assert "Take this list" in user.shell.hint.text()
    user.press("Take this list")
    assert "data behind the page" in user.notice("moved to data")
    assert suggested_stem(user.state) == "Pantry" and user.window.windowTitle().startswith("Pantry")
    assert "next" not in user.shell.hint.text()
    user.state.undo.undo()
    assert "moved to data" not in user.notices()


def test_a_link_that_the_data_gives_by_an_id_opens_a_detail_page(user, site):
    site.routes |= {f"/goods/{good['id']}": apps.app() for good in GOODS}
    open_app(user, site, apps.app().replace("<a>", "<a href=/goods/${item.id}>"))
    user.press("Take this list")
    user.settle()
    user.press("Add")
    user.settle()
    assert user.state.depth == 1 and user.state.page.xpath("string(//dd)") == GOODS[0]["code"]


def test_details_that_arrive_as_data_are_explained_and_keep_the_offered_names(user, site):
    open_app(user, site, apps.app(apps.DRAWER))
    user.press("Open each row's details")
    assert "as this data" in user.notice("details as data")
    assert [column.name for column in user.state.recipe.columns] == ["Name", "Shelf"]


@pytest.mark.parametrize("by_the_outline", [False, True])
def test_details_can_be_added_after_the_data_was_taken(user, site, tmp_path, by_the_outline):
    open_app(user, site, apps.app(apps.DRAWER))
    user.press("Take this list")
    user.settle()
    user.state.edit_column("Rename", "Shelf", user.state.recipe.columns[1].but(name="Place"))
    if by_the_outline:
        user.press("Add")
        user.choose("Open each row's details")
    else:
        user.press("Open each row's details")
    user.notice("details as data")
    user.settle()
    user.click("//code")
    drop_the_delay(user)
    assert run_to(user, tmp_path / "rows.xlsx").complete
    assert [column.name for column in user.state.recipe.columns] == ["Name", "Place", "ID"]
    assert [row[-1] for row in saved_rows(tmp_path / "rows.xlsx")] == [good["code"] for good in GOODS]


def test_details_that_only_a_click_shows_lead_back_from_the_data_to_the_page(user, site):
    open_app(user, site, apps.app(apps.MODAL))
    user.press("Take this list")
    user.notice("moved to data")
    user.press("Open each row's details")
    assert "gone: ID" in user.notice("back from data")
    assert user.state.recipe.start == (site.url(),) and user.state.page.xpath("//dd")


def test_back_returns_from_the_data_to_the_page_where_a_click_opens_the_rows(user, site):
    open_app(user, site, apps.app(apps.MODAL).replace("View details", "Go"))
    user.press("Take this list")
    user.settle()
    user.choose_from("view", "Back")
    user.settle()
    assert (user.state.page.kind, user.names()) == ("html", ["Name", "Shelf"])
    user.press("Add")
    user.choose("Click what opens a row's details…")
    user.click("//li/a")
    assert user.state.depth == 1 and user.state.page.xpath("//dd")


def test_a_button_asks_and_the_next_button_is_marked(user, site):
    open_app(user, site, apps.app(pager="<button id=next>Onward</button>"))
    user.click("//h3")
    user.click("//button")
    assert len(user.names()) == 1 and "button" in user.notice("button")
    user.press("Use it as Next")
    user.settle()
    assert user.marked("next") == user.state.page.xpath("//button")


def test_clicking_every_rows_dialog_makes_a_detail_level(user, site, tmp_path):
    open_app(user, site, apps.app(apps.MODAL))
    user.press("Take only what the page shows")
    user.settle()
    user.click("//li/a")
    user.press("Press it in every row")
    user.settle()
    assert user.state.depth == 1 and not user.state.recipe.steps
    user.click("//dd[1]")
    drop_the_delay(user)
    assert run_to(user, tmp_path / "rows.xlsx").complete
    rows = saved_rows(tmp_path / "rows.xlsx")
    assert [(row[0], row[-1]) for row in rows] == [(good["name"], good["code"]) for good in GOODS]


def test_a_grid_that_draws_only_the_rows_in_view_is_said_to_have_more(user, site):
    site.routes["/"] = apps.plain_grid(apps.ROWS_UNDER_A_HEADER)
    user.open(site.url())
    user.choose_from("recipe", "Run JavaScript on this page")
    user.settle()
    user.press("Take this list")
    user.settle()
    facts = user.window.outline.facts
    assert "more below" in facts["rows"].text() and "scrolls" in facts["next"].text()
