from pagepluck.core.extract.takes.take import take
from pagepluck.core.fetch.opening import Opener
from pagepluck.core.model.levels import Level
from pagepluck.core.model.requests import Fetch
from sites.server import Site


def test_a_sites_script_file_is_fetched_once_for_all_its_pages():
    asked = []

    def script(visit):
        asked.append(visit)
        return "function openItem(n) { window.open('/item/' + n) }"

    pages = {f"/{n}": f'<script src="/site.js"></script><a onclick="openItem({n})">Item</a>' for n in (1, 2)}
    with Site({**pages, "/site.js": script}) as site:
        opener = Opener(Fetch(), (site.url("/1"),))
        for n in (1, 2):
            page = opener.open(site.url(f"/{n}"), Level(), 0).page
            assert take(page, page.xpath("//a")[0], "link") == site.url(f"/item/{n}")
    assert len(asked) == 1
