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
