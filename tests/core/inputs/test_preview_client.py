from pagepluck.core.extract.extractors.registry import extract_value
from pagepluck.core.inputs.preview_client import PreviewClient
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch
from sites.server import Site


def test_a_sites_script_file_is_fetched_once_for_all_its_pages():
    asked = []

    def script(visit):
        asked.append(visit)
        return "function openItem(n) { window.open('/item/' + n) }"

    pages = {f"/{n}": f'<script src="/site.js"></script><a onclick="openItem({n})">Item</a>' for n in (1, 2)}
    with Site({**pages, "/site.js": script}) as site:
        opener = PreviewClient(Fetch(), (site.url("/1"),))
        for n in (1, 2):
            page = opener.open(site.url(f"/{n}"), Level(), 0).page
            assert extract_value(page, page.xpath("//a")[0], "link") == site.url(f"/item/{n}")
    assert len(asked) == 1
