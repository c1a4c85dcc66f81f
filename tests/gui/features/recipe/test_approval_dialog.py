import pytest
from running import answering

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.requests import Fetch, Pair, Send
from pagepluck.core.secrets.vault import store_secret
from sites.server import Site

SEND = Send(fields=(Pair("action", "delete"), Pair("token", "{secret:token}")))


@pytest.fixture
def site():
    with Site({"/": "<li>One<li>Two"}) as served:
        store_secret(served.url(), "token", "the-users-own-token")
        yield served


def saved(site, tmp_path, send):
    recipe = Recipe(start=(site.url(),), rows="//li", columns=(Column("Text", "."),), fetch=Fetch(send=send))
    recipe.save(tmp_path / "given.toml")
    return tmp_path / "given.toml"


def test_a_recipe_from_elsewhere_sends_nothing_until_it_is_allowed(user, site, tmp_path):
    path = saved(site, tmp_path, SEND.but(repeat=True))
    with answering(user, "Cancel"):
        user.open(path)
    assert not site.log and not user.state.recipe.start
    with answering(user, "Allow and open"):
        user.open(path)
    assert site.log[0].form["token"] == "the-users-own-token" and len(user.table()) == 2
    user.open(path)
    assert site.hits("/") == 2


def test_neither_opening_nor_reloading_sends_a_request_that_may_change_something(user, site, tmp_path):
    with answering(user, "Allow and open"):
        user.open(saved(site, tmp_path, SEND))
    assert "was not sent" in user.notice("held back") and not site.log
    user.press("Send it")
    user.settle()
    assert len(user.table()) == 2
    user.shell.loader.reload()
    user.settle()
    assert "was not sent" in user.notice("held back") and site.hits("/") == 1


def test_a_recipe_that_was_saved_here_opens_without_a_question(user, site, tmp_path):
    user.state.edit("Edit", Recipe.load(saved(site, tmp_path, SEND.but(repeat=True))))
    assert user.window.files.write(tmp_path / "own.toml")
    user.open(tmp_path / "own.toml")
    assert len(user.table()) == 2
