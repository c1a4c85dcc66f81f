import pytest

from pagepluck.core import Column, Recipe, run
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch
from sites.server import Reply, Site, redirect

TITLE = (Column("Title", "//h1"),)


@pytest.fixture
def other():
    with Site({"*": "<h1>Elsewhere"}, host="127.0.0.2") as site:
        yield site


@pytest.fixture
def home(other):
    page = f"<li><p>private-text</p><a href='/out?to={other.url('/own')}'>Away</a>"
    routes = {
        "/": Reply(page, headers={"Set-Cookie": "session=1"}),
        "/out": lambda seen: redirect(seen.query["to"]),
        "/item/private-text": "<h1>Here",
    }
    with Site(routes) as site:
        yield site


def crawl(home, tmp_path, **parts):
    recipe = Recipe(start=(home.url(),), rows="//li", columns=(Column("Text", "a"),), fetch=Fetch(delay=0))
    return run(recipe.but(**parts), tmp_path / "out.csv")


@pytest.mark.parametrize("way", ["follow", "next", "download"])
def test_a_made_up_address_does_not_leave_through_the_sites_own_redirect(home, other, tmp_path, way):
    xpath = f"concat('/out?to=/out%3Fto={other.url()}', //p)"
    parts = {
        "follow": {"follow": Level(link=xpath, columns=TITLE)},
        "next": {"next": xpath},
        "download": {"columns": (Column("File", xpath, "link", download=True),)},
    }
    [failure] = crawl(home, tmp_path, **parts[way]).failures
    assert "could carry private text" in failure.reason
    assert home.hits("/out") == 2 and not other.log


def test_the_pages_own_link_may_leave_and_a_made_up_one_may_stay(home, other, tmp_path):
    assert crawl(home, tmp_path, follow=Level(link="a", columns=TITLE)).complete
    assert other.hits("/own") == 1
    stays = "concat('/out?to=/item/', //p)"
    assert crawl(home, tmp_path, follow=Level(link=stays, columns=TITLE)).complete


def test_text_that_anyone_can_read_may_leave(home, other, tmp_path):
    home.routes["/"].headers = {}
    link = f"concat('/out?to={other.url()}', //p)"
    assert crawl(home, tmp_path, follow=Level(link=link, columns=TITLE)).complete


@pytest.mark.parametrize(
    "leave",
    [
        redirect,
        lambda to: f"<meta http-equiv=refresh content='0; url={to}'>",
        lambda to: f"<script>location = '{to}'</script>",
    ],
    ids=["redirect", "refresh", "script"],
)
@pytest.mark.browser
def test_a_rendered_page_is_stopped_before_it_leaves(home, other, tmp_path, leave):
    home.routes["/out"] = lambda seen: leave(seen.query["to"])
    follow = Level(link=f"concat('/out?to={other.url()}', //p)", render=True, columns=TITLE)
    [failure] = crawl(home, tmp_path, follow=follow).failures
    assert "could carry private text" in failure.reason
    assert not other.log
