import pytest

from pagepluck.core.errors import FetchError
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.recipe.requests import Fetch, Request
from sites.server import Reply, Site


def reached(routes):
    with Site({"/new": "<p>New", **routes}) as site:
        return Fetcher(Fetch(), [site.url()]).send(Request(site.url())).url.removeprefix(site.base)


@pytest.mark.parametrize(
    "answer",
    [
        '<meta content="0;url=new" http-equiv="refresh">Moved.',
        "<META HTTP-EQUIV=REFRESH CONTENT=\"5; URL='/new'\">Wait.",
        Reply("Moved.", headers={"Refresh": "0; url=/new"}),
    ],
)
def test_a_refresh_is_followed(answer):
    assert reached({"/": answer}) == "/new"


@pytest.mark.parametrize(
    "answer",
    [
        '<meta http-equiv="refresh" content="300">Live scores',
        '<meta http-equiv="refresh" content="900;url=/new">Your session will end',
        '<meta http-equiv="refresh" content="20;url=/new">' + "A slide with much to read. " * 40,
        '<noscript><meta http-equiv="refresh" content="0;url=/new"></noscript>Content',
        '<meta http-equiv="refresh" content="0;url=file:///notes.html">',
    ],
)
def test_a_page_that_is_meant_to_be_read_stays(answer):
    assert reached({"/": answer}) == "/"


def test_refreshes_in_a_circle_fail():
    to = '<meta http-equiv="refresh" content="0;url={}">'
    with pytest.raises(FetchError, match="keeps leading on"):
        reached({"/": to.format("/b"), "/b": to.format("/")})
