import csv
import gzip
import json
from urllib.parse import parse_qs

import pytest

from pagepluck.core import Column, Recipe, run
from pagepluck.core.errors import AddressError, FetchError
from pagepluck.core.fetch.fetcher import Fetcher
from pagepluck.core.fetch.middleware.robots import RobotsRules
from pagepluck.core.inputs.initial_requests import check_starts, start_requests
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.inputs.sitemaps import StartFailure
from pagepluck.core.recipe.paging_rules import CounterPaging
from pagepluck.core.recipe.requests import Fetch, Pair, Search, Send
from sites.server import Reply, Site


def first_requests(starts, top=None, **settings):
    return list(start_requests(Fetcher(Fetch(delay=0, retries=1, **settings), starts), top))


def sitemap(kind, entry, *addresses):
    entries = "".join(f"<{entry}><loc> {address} </loc></{entry}>" for address in addresses)
    return f'\n<?xml version="1.0"?><{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_search_form_runs_for_each_keyword_in_the_pages_encoding(method, tmp_path):
    def results(seen):
        fields = parse_qs(seen.body.decode() or seen.target.partition("?")[2], encoding="gbk")
        assert (fields["area"], fields["sort"]) == (["书"], ["new"])
        page = int(fields.get("p", "1")[0])
        return f"<p>{fields['wd'][0]} {page}</p>" if page < 3 else "Nothing"

    form = f"""<meta charset=gbk><form action=/s method={method}><input name=wd>
    <input type=hidden name=area value=书><select name=sort><option>old<option>new</select></form>"""
    with Site({"/": form.encode("gbk"), "/s": results}) as site:
        recipe = Recipe(
            start=(site.url(),),
            rows="//p",
            next=CounterPaging("p"),
            columns=(Column("Keyword", take="keyword"), Column("Hit", ".")),
            fetch=Fetch(delay=0, keywords=("中文", "a+b c"), search=Search("wd", (Pair("sort", "new"),))),
        )
        assert run(recipe, tmp_path / "rows.csv").complete
    rows = list(csv.reader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1:] == [[word, f"{word} {page}"] for word in ("中文", "a+b c") for page in (1, 2)]


def test_a_search_box_that_is_gone():
    with (
        Site({"/": "<p>New design"}) as site,
        pytest.raises(FetchError, match='no form with a field named "q"'),
    ):
        open_page(site.url(), Fetch(keywords=("a",), search=Search("q")))


def test_a_keyword_stays_text_in_a_path_a_query_and_json():
    send = Send(body='{"q": "{keyword}"}')
    [request] = first_requests(["a.example/{keyword}?q={keyword}"], keywords=('a/b "&\\',), send=send)
    assert request.url == "https://a.example/a%2Fb%20%22%26%5C?q=a%2Fb+%22%26%5C"
    assert json.loads(request.body) == {"q": 'a/b "&\\'}
    assert (request.content_type, request.once) == ("application/json", False)


def test_a_post_is_sent_once_unless_it_is_marked_as_repeatable():
    send = Send(fields=(Pair("a", "1 2"), Pair("a", "中")))
    [request] = first_requests(["a.example"], send=send, request_encoding="gbk")
    assert (request.method, request.body, request.once) == ("POST", b"a=1+2&a=%D6%D0", True)
    assert not first_requests(["a.example"], send=send.but(repeat=True))[0].once


def test_keywords_and_their_place_need_each_other():
    assert check_starts(Fetch(keywords=("a", "b")), ["a.example/[1-3]?q={keyword}"]) == 6
    with pytest.raises(AddressError, match="no place"):
        check_starts(Fetch(keywords=("a",)), ["a.example"])
    with pytest.raises(AddressError, match="has none"):
        check_starts(Fetch(), ["a.example/?q={keyword}"])


def test_a_sitemap_index_with_gzip_a_loop_a_passing_fault_and_a_missing_part():
    with Site() as site:
        pages = sitemap(
            "urlset", "url", site.url("/1?a=1&b=2"), "file:///private.html", site.url("/2?a&amp;b")
        )
        answers = iter(
            [Reply("", 503), Reply(gzip.compress(pages.encode()), content_type="application/gzip")]
        )
        parts = map(site.url, ("/sitemap.xml", "/gone.xml", "/pages.xml.gz"))
        site.routes["/sitemap.xml"] = sitemap("sitemapindex", "sitemap", *parts)
        site.routes["/pages.xml.gz"] = lambda _: next(answers)
        failure, *requests = first_requests([site.url("/sitemap.xml")])
    assert isinstance(failure, StartFailure) and failure.error.status == 404
    assert [request.url for request in requests] == [site.url("/1?a=1&b=2"), site.url("/2?a&b")]


def test_a_sitemap_is_a_page_for_a_recipe_that_reads_its_tags():
    top = Recipe(rows="/urlset/url", columns=(Column("Address", "loc"),))
    assert first_requests(["a.example/sitemap.xml"], top)[0].url == "https://a.example/sitemap.xml"


@pytest.mark.parametrize(
    ("body", "words"),
    [("<html><p>Welcome</html>", "not a sitemap"), (gzip.compress(b" " * 2**24) * 4, "larger than 50 MB")],
    ids=["page", "bomb"],
)
def test_what_is_no_sitemap(body, words):
    with Site({"/map": body}) as site:
        [failure] = first_requests([site.url("/map")], sitemap=True)
    assert words in str(failure.error)


class TestRobots:
    def read(self, answer):
        with Site({"/robots.txt": answer}) as site:
            return Fetcher(Fetch(), []).robots.rules_for(site.url("/page"))

    def test_a_byte_order_mark_does_not_void_the_first_group(self):
        robots = self.read("\ufeffUser-agent: *\nDisallow: /private\nAllow: /private/open$\nCrawl-delay: 2")
        allowed = [robots.allows(f"https://a.example{path}") for path in ("/", "/private/a", "/private/open")]
        assert (allowed, robots.delay) == ([True, False, True], 2)
        assert "robots = false" in robots.refusal("https://a.example/private")

    def test_rules_for_browsers_are_not_ours_and_the_delay_has_a_cap(self):
        robots = RobotsRules("User-agent: Mozilla\nDisallow: /\n\nUser-agent: pagepluck\nCrawl-delay: 99999")
        assert (robots.allows("https://a.example/"), robots.delay) == (True, 60)

    def test_no_file_allows_all_and_a_server_fault_allows_nothing_yet(self):
        assert self.read(Reply("Disallow: /", 404)).allows("https://a.example/")
        with pytest.raises(FetchError, match=r"robots\.txt cannot be read") as caught:
            self.read(Reply("", 503))
        assert caught.value.retry


@pytest.mark.parametrize(
    "feed",
    [
        "<rss><channel><link>/</link><image><url>/a.png</url></image>"
        "<item><link>/1</link></item></channel></rss>",
        '<feed xmlns="http://www.w3.org/2005/Atom">'
        '<entry><link rel="edit" href="/e"/><link href="/1"/></entry></feed>',
    ],
)
def test_a_feed_serves_as_a_sitemap(feed):
    with Site({"/map": feed}) as site:
        assert [request.url for request in first_requests([site.url("/map")], sitemap=True)] == [
            site.url("/1")
        ]
