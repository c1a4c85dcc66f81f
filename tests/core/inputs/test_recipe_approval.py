import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.inputs.recipe_approval import approve, describe_actions, needs_approval
from pagepluck.core.recipe.browser_steps import Step
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.paging_rules import ClickPaging
from pagepluck.core.recipe.requests import Fetch, Login, Pair, Search, Send

PLAIN = Recipe(start=("http://127.0.0.1/a",), columns=(Column("Title", "//h1"),), next="//a")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"fetch": Fetch(send=Send(body='{"drop": 1}'))},
            'POST request to http://127.0.0.1/a with: {"drop": 1}',
        ),
        ({"fetch": Fetch(login=Login("http://127.0.0.1/in", "ann"))}, "signs in at http://127.0.0.1/in"),
        ({"fetch": Fetch(search=Search("q"), keywords=("a",))}, "sends the form"),
        ({"fetch": Fetch(headers=(Pair("X-Key", "{secret:key}"),))}, 'secret "key" to http://127.0.0.1.'),
        ({"fetch": Fetch(basic_user="ann")}, 'secret "password"'),
        ({"start": ("http://127.0.0.1/?k=%7Bsecret:key%7D",)}, 'secret "key"'),
        ({"steps": (Step("click", "//button", "Accept"),)}, 'presses "Accept" (//button)'),
        ({"follow": Level(link="a", steps=(Step("type", "//input", secret="pin"),))}, 'secret "pin"'),
        ({"next": ClickPaging("//button")}, "presses //button"),
    ],
)
def test_whatever_posts_acts_or_uses_a_secret_is_told_and_needs_approval(change, words):
    recipe = PLAIN.but(**change)
    assert words in " ".join(describe_actions(recipe)) and needs_approval(recipe)
    approve(recipe)
    assert not needs_approval(recipe)
    assert needs_approval(recipe.but(start=(*recipe.start, "http://127.0.0.2/")))


def test_a_recipe_that_only_opens_pages_needs_none():
    assert not needs_approval(PLAIN.but(steps=(Step("scroll"),)))
