import json

import pytest

from pagepluck.core import Page, find_next, learn_next
from pagepluck.core.recipe.paging_rules import CounterPaging, CursorPaging

API = "http://127.0.0.1/api"
ROWS = [{"id": n, "next": f"/rows/{n + 1}"} for n in range(3)]


def page_of(facts, query=""):
    return Page.from_bytes(json.dumps({"rows": ROWS, **facts}).encode(), API + query)


@pytest.mark.parametrize(
    ("facts", "query", "following"),
    [
        ({"previous": f"{API}?p=1", "next": f"{API}?p=3"}, "?p=2", "?p=3"),
        ({"_links": {"self": {"href": "/api"}, "next": {"href": "/api?n=2"}}}, "", "?n=2"),
        ({"links": [{"rel": "self", "href": "/api"}, {"rel": "next", "href": "/api?n=2"}]}, "", "?n=2"),
        ({"@odata.nextLink": f"{API}?skip=3"}, "", "?skip=3"),
        ({"meta": {"next_cursor": "/abc=="}}, "", "?cursor=%2Fabc%3D%3D"),
        ({"nextPageToken": "t2"}, "?access_token=k", "?access_token=k&pageToken=t2"),
        ({"pageInfo": {"hasNextPage": True, "endCursor": "e"}}, "", "?after=e"),
        ({"next": "c2"}, "?marker=c1", "?marker=c2"),
        ({"data": {"before": None, "after": "t3"}}, "", "?after=t3"),
        ({}, "?size=3&pageNo=4", "?size=3&pageNo=5"),
        ({}, "?offset=6", "?offset=9"),
        ({"current_page": 1, "last_page": 4, "from": 1}, "", "?page=2"),
        ({"page": 0, "nbPages": 4}, "", "?page=1"),
        ({"total_pages": 4}, "", "?page=2"),
        ({"has_more": True}, "", "?page=2"),
        ({"totalCount": 30}, "", "?page=2"),
        ({"next_page": 2}, "", "?page=2"),
        ({"total": 30, "skip": 0, "limit": 3}, "", "?skip=3"),
    ],
)
def test_the_next_page_is_found_with_no_click(facts, query, following):
    assert find_next(page_of(facts, query)) == API + following


@pytest.mark.parametrize(
    ("facts", "query"),
    [({}, ""), ({"total": 3}, ""), ({"next": None}, ""), ({"next": None}, "?page=5"), ({"next": API}, "")],
)
def test_the_last_or_only_page_has_none(facts, query):
    assert learn_next(page_of(facts, query)) is None


def test_a_file_is_not_counted_on():
    assert learn_next(Page.from_bytes(b'{"page": 1, "pages": 2, "r": [1]}', "file:///a.json")) is None


def test_a_link_among_links_is_found_by_its_relation_on_later_pages():
    links = [{"rel": "prev", "href": "/api?n=1"}, {"rel": "next", "href": "/api?n=3"}]
    rule = learn_next(page_of({"links": links[1:]}))
    assert page_of({"links": links}).xpath(rule)[0].text == "/api?n=3"
    assert page_of({"links": links[:1]}).xpath(rule) == []


def test_xml_may_count_its_pages_in_attributes():
    page = Page.from_bytes(b'<list pageNo="1" pages="3"><i>a</i><i>b</i></list>', API, "text/xml")
    assert find_next(page) == f"{API}?pageNo=2"


def test_a_feeds_next_link():
    feed = (
        '<rss xmlns:atom="urn:a"><channel><atom:link rel="self" href="/"/><atom:link rel="next" href="?p=2"/>'
    )
    assert find_next(Page.from_bytes(f"{feed}<item/></channel></rss>".encode(), API)) == f"{API}?p=2"


@pytest.mark.parametrize(
    ("key", "rule"),
    [
        ("more", "/json/more"),
        ("bookmark", CursorPaging("/json/bookmark", "bookmark")),
        ("pg", CounterPaging("pg")),
    ],
)
def test_a_click_says_which_value_leads_on(key, rule):
    page = page_of({"more": "/api?n=2", "bookmark": "b7", "pg": 1})
    assert learn_next(page, page.root.find(key)) == rule
