import pytest

from pagepluck.core import Column, Fetch, Recipe, run
from sites.server import Reply, Site


@pytest.mark.parametrize(("target", "is_stray"), [("/item/7", True), ("/sorry", False), (None, False)])
def test_a_search_that_jumps_to_its_one_result_is_not_said_to_find_nothing(target, is_stray):
    def search(seen):
        if "lamp" in str(seen.query):
            return "<h1>Results</h1><ul><li>Oak lamp<li>Ash lamp</ul>"
        return Reply(status=302, headers={"Location": target}) if target else "<h1>Results</h1><p>None"

    routes = {"/find": search, "/item/7": "<h1>Fir desk</h1><p>£20", "/sorry": "<h1>Sorry</h1>"}
    with Site(routes) as site:
        fetch = Fetch(delay=0, robots=False, keywords=("lamp", "desk"))
        start = site.url("/find?q={keyword}")
        summary = run(Recipe(start=(start,), rows="//li", columns=(Column("Name", "."),), fetch=fetch), None)
    assert summary.rows == 2
    assert [finding.example for finding in summary.findings] == ([site.url("/item/7")] if is_stray else [])
    assert any("Nothing was found" in remark for remark in summary.remarks) != is_stray


def frame(main):
    return f"<nav><a href=/>Call 0800 1234</a></nav><main>{main}</main>"


@pytest.mark.parametrize("keywords", [("lamp", "desk", "xx", "yy"), ("desk", "xx", "yy", "lamp")])
@pytest.mark.parametrize("notice", ["<h1>Oops</h1><p>No {} in our 12 shops", "<h1>Results for {}</h1><p>0"])
def test_a_result_that_is_shown_at_the_searchs_own_address_is_told_by_its_layout(keywords, notice):
    pages = {
        "lamp": "<h1>Results for lamp</h1><p class=by>Name</p><ul class=hits><li>Oak lamp<li>Ash lamp</ul>",
        "desk": "<h1>Fir desk</h1><p class=price>£20",
    }
    with Site({"/": lambda seen: frame(pages.get(seen.query["q"], notice.format(seen.query["q"])))}) as site:
        fetch = Fetch(delay=0, robots=False, keywords=keywords, connections=1)
        start = site.url("/?q={keyword}")
        summary = run(Recipe(start=(start,), rows="//li", columns=(Column("Name", "."),), fetch=fetch), None)
    assert [finding.example for finding in summary.findings] == [site.url("/?q=desk")]
    assert [found.inputs for found in summary.list_counts.empty] == [("xx",), ("yy",)]
