"""Browse mode, and what the recipe learns from it."""

import pytest
from browsing import Browser
from driving import RIGHT
from PySide6.QtCore import Qt
from PySide6.QtNetwork import QNetworkProxyFactory
from PySide6.QtTest import QTest

from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.recipe.levels import needs_browser
from pagepluck.core.recipe.requests import Request
from pagepluck.gui.features.browser.steps_panel import StepDialog
from sites.server import Reply, Site

FRUIT = "".join(
    f"<li><a href=/{name}>{name}</a></li>" for name in ("quince", "medlar", "damson", "greengage")
)
SEARCH = """<div role=dialog><button id=ok onclick="this.parentNode.remove()">Accept</button></div>
<input name=q aria-label=Search onkeydown="if (event.key == 'Enter') find(this.value)"><ul id=list></ul>
<script>
  const row = (word) => (size) => `<li>${size} ${word} jam</li>`;
  window.find = (word) => (list.innerHTML = ["small", "middling", "large"].map(row(word)).join(""));
</script>"""
SCRIPTED = "<body><script>document.body.innerHTML = '<h1>Built by a script, just now</h1>'</script>"


@pytest.fixture
def site():
    with Site({"/fruit": f"<ul>{FRUIT}</ul>", "/search": SEARCH, "*": SCRIPTED}) as served:
        yield served


def texts(user):
    return user.state.page.xpath("//li//text()")


def test_search_is_recorded_and_its_steps_can_be_edited(user, site):
    user.open(site.url("/search"))
    browser = Browser(user)
    browser.click("#ok")
    browser.type("input", "plum")
    browser.key(Qt.Key.Key_Return)
    browser.wait_for("li")
    browser.pick()
    assert browser.steps() == [
        "Click “Accept”, if it is there",
        "Type “plum” in “Search”",
        "Press Enter in “Search”",
    ]
    assert texts(user)[0] == "small plum jam"

    panel = browser.modes.steps
    user.shell.inspectors.setCurrentWidget(panel)
    panel.list.setCurrentRow(1)
    user.press(panel.buttons["edit"])
    dialog = panel.findChild(StepDialog)
    user.type_into(dialog.text, "fig")
    QTest.keyClick(dialog.text, Qt.Key.Key_Return)
    user.wait(lambda: texts(user)[0] == "small fig jam")
    panel.list.setCurrentRow(0)
    user.press(panel.buttons["remove"])
    assert [step.do for step in user.state.level.steps] == ["type", "enter"]

    user.open(site.url("/fruit"))
    user.wait(lambda: not user.state.visit.rendered)
    assert not needs_browser(user.state.level, user.state.recipe.fetch)


def test_page_with_an_address_of_its_own_needs_no_steps_and_its_token_is_a_secret(user, site):
    site.routes["/"] = "<a href=/fruit?access_token=0123456789abcdef target=_blank>Fruit</a>"
    user.open(site.url("/"))
    browser = Browser(user)
    browser.click("a")
    browser.wait_for("li")
    browser.pick()
    recipe = user.state.recipe
    assert recipe.start == (site.url("/fruit?access_token={secret:access_token}"),)
    assert not needs_browser(recipe, recipe.fetch)
    assert {seen.query["access_token"] for seen in site.log if seen.path == "/fruit"} == {"0123456789abcdef"}


def test_sign_in_after_a_refusal_carries_over_and_can_be_remembered(user, site):
    def members(seen):
        if "member=yes" in seen.headers.get("Cookie", ""):
            return f"<ul>{FRUIT}</ul>"
        if seen.method == "POST":
            return Reply("", 303, {"Set-Cookie": "member=yes; HttpOnly", "Location": "/members"})
        return Reply("<form method=post><input type=password name=p><button>In</button></form>", 403)

    site.routes["/members"] = members
    user.open(site.url("/members"))
    assert "403" in user.notice("error")
    browser = Browser(user)
    browser.type("input", "hush-hush")
    browser.click("button")
    browser.wait_for("li")
    browser.pick()
    assert texts(user)[0] == "quince"
    user.press("Remember the sign-in")
    user.settle()
    recipe = user.state.recipe
    assert not needs_browser(recipe, recipe.fetch)
    assert b"quince" in Fetcher(recipe.fetch, recipe.start, CookieJar()).send(Request(recipe.start[0])).data


def test_browsing_elsewhere_leaves_a_recipe_with_columns_alone(user, site):
    user.open(site.url("/fruit"))
    user.click("//li/a")
    recipe = user.state.recipe
    browser = Browser(user)
    browser.click("li a")
    browser.wait_for("h1")
    browser.pick()
    assert user.state.recipe == recipe
    user.press("Start here")
    assert (user.state.recipe.start, user.state.recipe.render) == ((site.url("/quince"),), True)


def test_page_can_neither_block_nor_forge_a_step(user, site):
    site.routes[
        "/"
    ] = """<button onclick="alert('<b>hello'); open('/popup'); this.click()">Go</button><script>
      onbeforeunload = (event) => event.preventDefault();
      console.debug('{"action": "scroll"}');
      document.querySelector("button").dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    </script>"""
    user.open(site.url("/"))
    browser = Browser(user)
    browser.click("button")
    assert user.notice("dialog") == "The page says: <b>hello"
    user.wait(lambda: browser.steps() == ["Click “Go”"])
    user.open(site.url("/fruit"))
    browser.wait_for("li")
    assert user.window.modes.browsing
    user.wait(lambda: not browser.steps())


def test_detail_pages_choose_for_themselves_and_undo_goes_back(user, site):
    user.open(site.url("/fruit"))
    user.click("//li/a")
    user.window.details.follow(user.state.level.columns[0])
    user.settle()
    recipe = user.state.recipe
    assert [needs_browser(level, recipe.fetch) for level in recipe.levels] == [False, True]
    assert [bool(page.xpath("//h1")) for page in user.state.sample_pages(1)] == [True] * 4
    user.state.undo.undo()
    user.wait(lambda: not user.state.page.xpath("//h1"))


def test_choosing_and_scrolling_are_recorded(user, site):
    site.routes["/"] = """<!doctype html><select name=size><option>Small<option>Large</select>
      <div id=tall style="height: 1500px"></div><script>
      onscroll = () => scrollY > 500 && (tall.style.height = "3000px");</script>"""
    user.open(site.url("/"))
    browser = Browser(user)
    browser.wait_for("select")
    browser.script("document.querySelector('select').focus()")
    browser.key(Qt.Key.Key_Down)
    user.wait(browser.steps)
    browser.script("document.activeElement.blur()")
    browser.key(Qt.Key.Key_End)
    user.wait(lambda: browser.steps() == ["Choose “Large” in “size”", "Scroll to the end"])


def test_step_is_added_from_an_elements_menu(user, site):
    site.routes["/"] = "<p><button onclick=\"this.outerHTML = '<li>more</li>'\">Show</button></p>"
    user.open(site.url("/"))
    user.click("//button", RIGHT)
    user.choose("Before reading the page", "Click this")
    user.wait(lambda: texts(user) == ["more"])


@pytest.mark.parametrize("button", ["<button>", "<button type=button onclick=form.submit()>"])
def test_a_form_that_posts_to_a_new_window_is_posted_here(user, site, button):
    site.routes["/"] = f"<form method=post action=/fruit target=_blank><input name=q value=jam>{button}Go"
    user.open(site.url("/"))
    browser = Browser(user)
    browser.click("button")
    browser.wait_for("li")
    assert [(seen.method, seen.form) for seen in site.log if seen.path == "/fruit"] == [
        ("POST", {"q": "jam"})
    ]
    assert QNetworkProxyFactory.usesSystemConfiguration()


def test_a_site_that_refuses_plain_requests_is_offered_the_browser(user, site):
    site.routes["/"] = lambda seen: (
        f"<ul>{FRUIT}</ul>" if "Sec-Fetch-Mode" in seen.headers else Reply("", 403)
    )
    user.open(site.url("/"))
    user.press("Try PagePluck's browser")
    user.settle()
    assert texts(user)[0] == "quince" and user.state.recipe.fetch.render
    assert all("PagePluck" in seen.headers["User-Agent"] for seen in site.log if seen.path == "/")


def test_a_new_recipe_leaves_browse_for_the_start_screen(user, site):
    user.open(site.url("/fruit"))
    Browser(user)
    user.choose_from("file", "New recipe")
    user.settle()
    assert user.window.start.isVisible()
    assert user.state.page is None
