import pytest

from pagepluck.core.extract.level_rows import extract_rows
from pagepluck.core.fetch.browser.downloader import BrowserDownloader
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.http.cookies import CookieJar
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.requests import Fetch, Request
from sites.server import Site


@pytest.fixture(scope="module")
def renderer():
    with BrowserDownloader(Fetcher(Fetch(delay=0, timeout=60), (), CookieJar())) as shared:
        yield shared


@pytest.fixture
def site():
    with Site({}) as served:
        yield served


@pytest.fixture
def read(renderer, site):
    """Serve some HTML, and give the text of each `li` that rendering it yields."""

    def read(html, into=None, by=None, **changes):
        site.routes["/"] = html
        level = Level(rows="//li", columns=(Column("Text", "."),)).but(**changes)
        texts = [] if into is None else into
        for batch in (by or renderer).render(Request(site.url("/")), level):
            rows = extract_rows(batch.page, level)
            texts += [rows[i][0] for i in (range(len(rows)) if batch.fresh is None else batch.fresh)]
        return texts

    return read
