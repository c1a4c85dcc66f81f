import pytest

from pagepluck.core import Page
from pagepluck.core.infer.pagination.page_parameters import counter_choices
from pagepluck.core.recipe.paging_rules import CounterPaging
from pagepluck.core.recipe.requests import Request

SITE = "https://shop.example"


def test_counters_are_offered_from_the_address_and_the_links():
    request = Request(f"{SITE}/list?per_page=50&id=7")
    page = Page.from_bytes(b"<a href='?offset=50'></a><a href='/book/12'></a>", request.url)
    choices = counter_choices(page, request, rows=50)
    assert choices == [CounterPaging("offset", 0, 50), CounterPaging("per_page"), CounterPaging("id")]


@pytest.mark.parametrize(
    ("address", "body", "best"),
    [
        ("/list?id=7&page[number]=1", None, CounterPaging("page[number]")),
        ("/list?id=7&limit=50&limitstart=0", None, CounterPaging("limitstart", 0, 50)),
        ("/list/page/3/?id=7", None, CounterPaging("/page/{}/")),
        ("/api?v=2", b'{"variables": {"size": 9, "page": 1}}', CounterPaging("variables.page")),
    ],
)
def test_the_number_that_is_named_for_paging_comes_first(address, body, best):
    request = Request(SITE + address, body=body)
    assert counter_choices(Page.from_bytes(b"<p>", request.url), request, rows=50)[0] == best


def test_a_link_to_page_two_gives_a_counter_in_the_path_and_a_product_does_not():
    page = Page.from_bytes(b"<a href=/p481.html></a><a href=/news/index_2.html></a>", f"{SITE}/news/")
    assert counter_choices(page, Request(page.url), rows=20) == [CounterPaging("index_{}.html")]
