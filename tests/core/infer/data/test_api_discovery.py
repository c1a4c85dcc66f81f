import json
from decimal import Decimal

import pytest

from pagepluck.core import Column, Page, Recipe, run
from pagepluck.core.fetch.browser.xhr import XhrResponse
from pagepluck.core.infer.data.api_discovery import find_data
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.paging_rules import ClickPaging, CounterPaging, CursorPaging, ScrollPaging
from pagepluck.core.recipe.requests import Fetch, Request
from pagepluck.core.values import display_text
from sites.server import Reply, Site

HOME = "http://127.0.0.1/shop"
ITEMS = [
    {
        "id": 100 + n,
        "rank": n,
        "name": f"Item &amp; {chr(65 + n)}",
        "cents": None if n == 2 else 1050 + 110 * n,
    }
    for n in range(12)
]
RECIPE = Recipe(
    start=(HOME,),
    rows="//li",
    columns=(Column("Name", "a"), Column("Price", "b", type="number"), Column("Link", "a", take="link")),
    next=ScrollPaging(),
    fetch=Fetch(render=True, delay=0),
)


def rendered(items, extra="", url=HOME):
    def card(item):
        price = f"<b>${item['cents'] / 100:.2f}</b>" if item["cents"] else ""
        return (
            f'<li><a href="/item/{item["id"]}.html">{item["name"]}</a>{price}<i>No. {item["id"]}</i><u>x</u>'
        )

    return Page.from_bytes(f"<ul>{''.join(map(card, items))}</ul>{extra}".encode(), url)


def captured(query, items, body=None, base="http://127.0.0.1", **facts):
    request = Request(f"{base}/api{query}")
    if body:
        request = request.but(method="POST", body=json.dumps(body).encode(), content_type="application/json")
    return XhrResponse(request, json.dumps({"found": items, **facts}).encode())


def test_each_column_is_traced_to_its_field():
    noise = [XhrResponse(Request(f"{HOME}/ad"), data) for data in (b'{"a": [1, 2]}', b'{"a', b"ok")]
    offer = find_data(rendered(ITEMS[:4]), RECIPE, [*noise, captured("?page=1", ITEMS[:4])])
    assert offer.missing == ()
    assert (offer.recipe.start, offer.recipe.next) == (
        ("http://127.0.0.1/api?page=1",),
        CounterPaging("page"),
    )
    assert not offer.recipe.fetch.render
    assert offer.recipe.extract(offer.page)[1:3] == [
        {"Name": "Item & B", "Price": Decimal("11.6"), "Link": "http://127.0.0.1/item/101.html"},
        {"Name": "Item & C", "Price": None, "Link": "http://127.0.0.1/item/102.html"},
    ]


def test_words_around_a_value_are_kept_and_what_the_data_lacks_is_named():
    recipe = RECIPE.but(columns=(Column("Name", "a"), Column("Code", "i"), Column("Badge", "u")))
    offer = find_data(rendered(ITEMS[:4]), recipe, [captured("?page=1", ITEMS[:4])])
    assert offer.missing == ("Badge",)
    later = Page.from_bytes(b'{"found": [{"id": 7, "name": "N"}, {"name": "M"}]}')
    assert [row["Code"] for row in offer.recipe.extract(later)] == ["No. 7", None]


def test_the_first_of_an_inner_list():
    items = [{**item, "pages": [f"/item/{item['id']}.html", "/more"], "id": None} for item in ITEMS[:4]]
    offer = find_data(rendered(ITEMS[:4]), RECIPE, [captured("?page=1", items)])
    assert offer.recipe.extract(offer.page)[0]["Link"] == "http://127.0.0.1/item/100.html"


def test_a_field_that_disagrees_in_one_row_is_not_taken():
    stale = [{**item, "cents": 1} if item["rank"] == 3 else item for item in ITEMS[:4]]
    assert find_data(rendered(ITEMS[:4]), RECIPE, [captured("?page=1", stale)]).missing == ("Price",)


def test_the_page_may_sort_the_items():
    offer = find_data(rendered(ITEMS[::-1]), RECIPE.but(next=None), [captured("", ITEMS)])
    assert offer.missing == ()


@pytest.mark.parametrize(
    ("first", "second", "facts", "paging"),
    [
        ("?_=1", "?page=2&_=2", {}, CounterPaging("page")),
        ("?start=0", "?start=4", {}, CounterPaging("start", step=4)),
        ("", "?after=k9", {"bookmark": "k9"}, CursorPaging("/json/bookmark", "after")),
        ("", "?c=k9", {"bookmark": "k9"}, CursorPaging("/json/bookmark", "c")),
        ("", "?since_id=103", {}, CursorPaging("/json/found/item[last()]/id", "since_id")),
        ("", "?z=2", {"next": "/api?z=2"}, "/json/next"),
    ],
)
def test_paging_is_what_the_page_was_seen_to_do(first, second, facts, paging):
    responses = [captured(first, ITEMS[:4], **facts), captured(second, ITEMS[4:8])]
    offer = find_data(rendered(ITEMS[:8]), RECIPE, responses)
    assert (offer.recipe.start, offer.recipe.next) == ((responses[0].request.url,), paging)


def test_an_earlier_search_is_not_the_start():
    responses = [captured("?q=&page=1", ITEMS[:4]), captured("?q=tea&page=1", ITEMS[6:10])]
    assert find_data(rendered(ITEMS[6:10]), RECIPE, responses).recipe.start == (responses[1].request.url,)


def test_rows_that_came_as_html_are_not_left_out():
    offer = find_data(rendered(ITEMS[:8]), RECIPE, [captured("?page=2", ITEMS[4:8])])
    assert offer.recipe.start == ("http://127.0.0.1/api?page=1",)
    assert find_data(rendered(ITEMS[:6]), RECIPE, [captured("?after=x", ITEMS[2:6], next_cursor="y")]) is None


def test_there_is_no_offer_that_would_lose_rows():
    page = rendered(ITEMS[:4])
    assert find_data(page, RECIPE, [captured("", ITEMS[:4])]) is None
    assert find_data(page, RECIPE, [captured("?page=1", ITEMS[8:])]) is None
    assert find_data(page, RECIPE.but(start=(f"{HOME}/[1-3]",)), [captured("?page=1", ITEMS[:4])]) is None


def test_an_embedded_blob_that_the_page_pages_by_itself():
    fetched = rendered([], f"<script>window.state = {json.dumps({'list': ITEMS})}</script>")
    offer = find_data(rendered(ITEMS[:4]), RECIPE.but(next=ClickPaging("//button")), [], fetched)
    assert (offer.recipe.start, offer.recipe.next) == ((HOME,), None)
    assert len(offer.recipe.extract(fetched)) == 12


def test_an_embedded_blob_whose_next_link_a_script_draws():
    fetched = rendered([], f'<script id="data">{json.dumps(ITEMS[:4])}</script>')
    page = rendered(ITEMS[:4], '<a id="next" href="?page=2">Next</a>')
    assert find_data(page, RECIPE.but(next="//a[@id='next']"), [], fetched).recipe.next == CounterPaging(
        "page"
    )


def test_one_row_a_page():
    fetched = rendered([], f'<script id="data">{json.dumps({"item": ITEMS[1]})}</script>')
    recipe = RECIPE.but(rows=None, next=None, columns=(Column("Name", "//a"), Column("Price", "//b")))
    offer = find_data(rendered(ITEMS[1:2]), recipe, [], fetched)
    assert offer.recipe.extract(fetched) == [{"Name": "Item & B", "Price": Decimal("11.6")}]


def test_a_posted_query_with_detail_pages_runs_without_a_browser(tmp_path, private_secrets):
    def api(seen):
        start = json.loads(seen.body)["variables"]["offset"]
        items = ITEMS[start : start + 4] if seen.headers["X-Shop"] == "7" else []
        return Reply(json.dumps({"found": items}), content_type="application/json")

    with Site({"/api": api, "*": lambda seen: Reply(f"<h1>{seen.path}</h1>")}) as site:
        first = captured("", ITEMS[:4], {"variables": {"offset": 0}}, site.base.rstrip("/"))
        follow = Level(link="a", columns=(Column("Path", "//h1"),))
        recipe = RECIPE.but(start=(site.url("/"),), follow=follow, render=True, fetch=Fetch(delay=0))
        responses = [XhrResponse(first.request, first.data, headers={"X-Shop": "7"})]
        offer = find_data(rendered(ITEMS[:4], url=site.url("/")), recipe, responses)
        assert not private_secrets.entries
        offer.accept().save(tmp_path / "r.toml")
        assert list(private_secrets.entries.values()) == ["7"]
        summary = run(Recipe.load(tmp_path / "r.toml"), tmp_path / "out.jsonl")
    assert summary.complete, summary.failures
    rows = map(json.loads, (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines())
    assert [row["Path"] for row in rows] == [f"/item/{item['id']}.html" for item in ITEMS]


@pytest.mark.parametrize(("own_currency", "shown"), [({}, "$11.60"), ({"currency": "CAD"}, "11.60 CAD")])
def test_a_price_keeps_the_pages_currency_unless_the_data_has_its_own(own_currency, shown):
    items = [item | own_currency for item in ITEMS[:4]]
    offer = find_data(rendered(items), RECIPE, [captured("?page=1", items)])
    assert [display_text(row["Price"]) for row in offer.recipe.extract(offer.page)[1:3]] == [shown, ""]
