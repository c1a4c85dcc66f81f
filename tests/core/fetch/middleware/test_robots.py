import pytest

from pagepluck.core import Column, Recipe, run
from pagepluck.core.fetch.middleware.robots import RobotsRules
from pagepluck.core.recipe.requests import Fetch, Search
from sites.server import Reply, Site, redirect

RULES = Reply("User-agent: *\nDisallow: /closed", content_type="text/plain")
TITLE = (Column("Title", "//h1"),)


@pytest.mark.parametrize("robots", [True, False])
def test_a_redirect_does_not_lead_past_robots_txt(tmp_path, robots):
    pages = {"/robots.txt": RULES, "/closed": "<h1>Closed", "/open": "<h1>Open"}
    with Site(dict(pages), host="127.0.0.2") as other, Site(dict(pages)) as site:
        targets = ("/closed", other.url("/closed"), other.url("/open"))
        site.routes |= {f"/{number}": redirect(target) for number, target in enumerate(targets)}
        recipe = Recipe(start=(site.url("/[0-2]"),), columns=TITLE, fetch=Fetch(delay=0, robots=robots))
        summary = run(recipe, tmp_path / "o.csv")
    assert (summary.rows, site.hits("/closed") + other.hits("/closed")) == ((1, 0) if robots else (3, 2))
    assert all("robots.txt asks" in failure.reason for failure in summary.failures)


def test_nor_does_a_search_form(tmp_path):
    with Site({"/robots.txt": RULES, "/": "<form action=/closed><input name=q></form>"}) as site:
        fetch = Fetch(delay=0, keywords=("a",), search=Search("q"))
        [failure] = run(Recipe(start=(site.url(),), columns=TITLE, fetch=fetch), tmp_path / "o.csv").failures
    assert "robots.txt asks" in failure.reason and not site.hits("/closed")


@pytest.mark.parametrize(
    ("agent", "applies"),
    [
        ("page", False),
        ("PagePluckBot", False),
        ("PagePluck/1.0", True),
        ("pagepluck # us", True),
        ("*", True),
    ],
)
def test_a_group_applies_by_its_whole_product_token(agent, applies):
    assert RobotsRules(f"User-agent: {agent}\r\nDisallow: /").allows("http://127.0.0.1/a") is not applies
