"""A login that the site asks for in the middle of a run."""

import pytest
from browsing import Browser
from running import ending, run_to

from pagepluck.core import Column, Recipe, run
from pagepluck.core.fetch.http.cookies import browsing_jar
from pagepluck.core.recipe.requests import Fetch
from sites.server import Reply, Site, redirect

LOGIN = "<form method=post><input name=u><input type=password name=p><button>Sign in</button></form>"


def listing(seen):
    page = int(seen.query.get("p", 1))
    if page > 2 and "member=1" not in (seen.headers["Cookie"] or ""):
        return redirect("/login")
    return f"<li>{page}a<li>{page}b</li>" + (f"<a href='/?p={page + 1}'>Next</a>" if page < 4 else "")


def login(seen):
    return Reply("<h1>Welcome", headers={"Set-Cookie": "member=1"}) if seen.form.get("p") == "pear" else LOGIN


@pytest.fixture
def recipe():
    with Site({"/": listing, "/login": login}) as site:
        columns = (Column("Item", "."),)
        yield Recipe(start=(site.url(),), rows="//li", next="//a", columns=columns, fetch=Fetch(delay=0))
    browsing_jar().clear()


def test_a_run_that_stopped_elsewhere_shows_the_login_and_goes_on(user, recipe, tmp_path):
    assert run(recipe, tmp_path / "o.csv").halt.block_kind == "login"
    user.window.runner.offer_unfinished()
    with ending(user):
        user.press("Resume")
    assert "sign in" in user.notice("blocked page")
    user.settle()
    browser = Browser(user)
    browser.type("[name=p]", "pear")
    browser.click("button")
    browser.wait_for("h1")
    user.wait(lambda: browsing_jar().header(recipe.start[0]))
    with ending(user):
        user.press("Continue", user.shell.notices)
    assert (tmp_path / "o.csv").read_text("utf-8-sig").split()[1:] == [n + x for n in "1234" for x in "ab"]


@pytest.mark.parametrize(("choice", "failures"), [("Leave this page out", 1), ("Stop", 0)])
def test_a_pause_saves_nothing_until_the_user_gives_the_page_up(user, recipe, tmp_path, choice, failures):
    user.state.reset(recipe)
    assert run_to(user, tmp_path / "o.csv").halt and not (tmp_path / "o.csv").exists()
    with ending(user):
        user.press(choice, user.shell.notices)
    summary = user.window.runner.summary
    assert (summary.saved.rows, len(summary.failures), summary.halt) == (4, failures, None)
