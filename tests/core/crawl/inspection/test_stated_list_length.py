import json

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.crawl.inspection.row_identity import without_tracking
from pagepluck.core.crawl.inspection.stated_list_length import find_stated_size
from pagepluck.core.extract.record_finder import find_records

URL = "http://shop.example/list"
ROWS = "<ul>" + "".join(f"<li>Thing {n}, 4 of 5 stars</li>" for n in range(25)) + "</ul>"
PAGER = '<div><b>1</b> <a href="?page=2">2</a> <a href="?page=3">3</a> … <a href="?page=10">10</a></div>'


def size_in(source, rows="//li"):
    page = Page.from_bytes(source.encode(), URL)
    return find_stated_size(page, find_records(page, rows), f"{URL}?page=2", 1, pages=True)


def promised(source, rows="//li"):
    size = size_in(source, rows)
    return size.rows if size and size.certain else None


@pytest.mark.parametrize(
    "words",
    [
        "Showing 1–25 of 230",
        "<b>230</b> results - showing <b>1</b> to <b>25</b>.",
        "230件中 1～25件を表示",
        "Matokeo 1 hadi 25 kati ya 230",
        "عرض ١–٢٥ من ٢٣٠",
        "25 / 230 tuotetta",
        "총 230개",
        "230 producten gevonden",
        "230 results for “chair 90210”",
        '<span class="product-count">230 tárgy</span>',
        f"Nalezeno 230 židlí</p>{PAGER}<p>",
    ],
)
def test_a_total_is_found_in_any_language(words):
    assert promised(f"<h1>Chairs</h1><p>{words}</p>{ROWS}") == 230


@pytest.mark.parametrize(
    "words",
    [
        "About 1,200 results",
        "1–25 of about 1,234",
        "1–25 / takriban 1,200",
        "1–25 of 500+",
        "12,000 customers",
        "Trusted by 12,345 customers",
        "Best chairs of 2026",
        "50 results per page",
        "25 checks took 188 ms.",
        "Delivery in 1–25 days over $230",
        '<a href="?c=1">Stools (230 results)</a>',
        "<span hidden>1–25 of 230</span>",
    ],
)
def test_other_numbers_are_no_promise(words):
    assert promised(f"<h1>Chairs</h1><p>{words}</p>{ROWS}") is None


def test_a_count_is_no_promise_where_the_recipe_passes_over_rows():
    assert promised(f"<p>230 results</p>{ROWS}", "//li[position() > 3]") is None


@pytest.mark.parametrize(
    ("markup", "left"),
    [
        (PAGER, 9),
        ('<div class="pager">Sivu 1 / 10</div>', 9),
        (PAGER.replace("?page=", "?size="), 0),
        (PAGER.replace("?page=", "/2026/03/"), 0),
        ('<div class="slides">1 / 5</div>', 0),
        ('<div class="swiper"><p class="swiper-pagination">1 of 9</p></div><a rel="next">Next</a>', 0),
    ],
)
def test_only_the_lists_own_pager_names_its_pages(markup, left):
    size = size_in(ROWS + markup)
    assert (size.pages_left if size else 0) == left


@pytest.mark.parametrize(
    ("beside", "total"),
    [
        ({"total": 230}, 230),
        ({"meta": {"total_count": 230}}, 230),
        ({"count": 25}, None),
        ({"views": 900}, None),
    ],
)
def test_data_states_its_count(beside, total):
    data = {"items": [{"id": n, "total": 999} for n in range(25)], **beside}
    assert promised(json.dumps(data), "//items/*") == total


@given(
    st.lists(st.integers(0, 10**6), min_size=2, max_size=9, unique=True),
    st.sampled_from(["/p/{}?{}={}", "/p?id={}&{}={}", "/p/{};{}={}"]),
    st.sampled_from(["PHPSESSID", "utm_source", "zq"]),
)
def test_links_agree_across_sessions_and_stay_distinct(ids, shape, name):
    first, second = ([shape.format(n, name, token) for n in ids] for token in ("a1", "b2"))
    assert without_tracking(first) == without_tracking(second)
    assert len(set(without_tracking(first))) == len(ids)


def test_a_counter_is_the_pagers_only_beside_its_link():
    counter, link = "<div><span>1 / 12</span></div>", '<a rel="next" href="?page=2">Next</a>'
    assert size_in(ROWS + counter + link).pages_left == 11
    assert size_in(counter + ROWS + link) is None
