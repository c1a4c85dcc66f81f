import pytest

from pagepluck.core import Column, Recipe, run
from pagepluck.core.recipe.browser_steps import Step
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch
from pagepluck.core.secrets.vault import store_secret
from sites.server import Reply, redirect

FORM = "<form method=post action=/login><input name=word type=password><button>In</button></form>"
STEPS = (Step("type", "//input", secret="word", optional=True), Step("click", "//button", optional=True))


class Club:
    """Each session is good for two items."""

    def __init__(self, site, most_logins):
        self.logins, self.items_left, self._most_logins = 0, 0, most_logins
        site.routes |= {"/": self.list, "/login": self.login, "*": self.item}
        store_secret(site.url(), "word", "quince")

    def admits(self, seen):
        return self.items_left > 0 and seen.headers["Cookie"] == f"sid={self.logins}"

    def login(self, seen):
        if seen.form.get("word") != "quince" or self.logins == self._most_logins:
            return FORM
        self.logins, self.items_left = self.logins + 1, 2
        return Reply(status=302, headers={"Location": "/", "Set-Cookie": f"sid={self.logins}"})

    def list(self, seen):
        return "".join(f"<li><a href=/item/{n}>{n}</a>" for n in range(5)) if self.admits(seen) else FORM

    def item(self, seen):
        if not self.admits(seen):
            return redirect("/login")
        self.items_left -= 1
        return f"<h1>{seen.path}</h1>"


def recipe_for(site, render=None):
    return Recipe(
        start=(site.url(),),
        steps=STEPS,
        rows="//li",
        follow=Level(link=".//a", columns=(Column("Title", "//h1"),), render=render),
        fetch=Fetch(delay=0, connections=1, robots=False, timeout=60),
    )


@pytest.mark.parametrize("render", [False, True])
def test_the_steps_sign_in_again_among_the_detail_pages(site, tmp_path, render):
    club = Club(site, most_logins=9)
    assert run(recipe_for(site, render), tmp_path / "rows.csv").complete
    assert (tmp_path / "rows.csv").read_text("utf-8-sig").split()[1:] == [f"/item/{n}" for n in range(5)]
    assert club.logins == 3


def test_a_refused_sign_in_halts_the_run_and_is_not_tried_again(site, tmp_path):
    Club(site, most_logins=1)
    assert run(recipe_for(site), tmp_path / "rows.csv").halt.block_kind == "login"
    assert sum(seen.method == "POST" for seen in site.log) == 2
