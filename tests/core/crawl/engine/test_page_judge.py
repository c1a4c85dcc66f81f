"""Pages that answer 200 and are not the page that was asked for."""

import json

import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.recipe.paging_rules import CounterPaging, CursorPaging
from pagepluck.core.recipe.row_rules import RegexRows, SiblingRows
from sites.catalogue import QUICK
from sites.server import Reply, redirect
from sites.store import DETAILS, Store, framed, name_of, names, notice

BLOCKS = {
    "Kiintiö täynnä": notice("Kiintiö täynnä", "Yritä huomenna uudelleen."),
    "Phiên đã hết hạn": "<h2>Phiên đã hết hạn</h2><p>Vui lòng quay lại.</p>",
    "Ukurasa haupatikani": notice("Ukurasa haupatikani", "Samahani.") + '<span class="cost">$500</span>',
    "ხელმისაწვდომი არ არის": "<p>ხელმისაწვდომი არ არის</p>",
}
CONSENT = (
    "<h1>Sebelum lanjut</h1><ul><li><h3>Perlu</h3><p>Situs</p><li><h3>Iklan</h3><p>Tawaran</p></ul>"
    "<form action=/agree><button>Setuju</button></form>"
)


def first_cells(rows):
    return [row[0] for row in rows]


@pytest.mark.parametrize("heading", BLOCKS)
@pytest.mark.parametrize("paging", ["link", "counter", "counter with a total"])
def test_a_list_page_without_the_template_fails_and_a_retry_fills_the_gap(site, crawl, heading, paging):
    store = Store(site, total="{low}–{high} / {all}" if "total" in paging else "")
    store.instead = dict.fromkeys(range(6, 20), BLOCKS[heading])
    recipe = store.recipe() if paging == "link" else store.recipe(next=CounterPaging("p"))
    rows, summary = crawl(recipe)
    assert (len(rows), summary.complete, site.hits("/list?p=6")) == (50, False, 3)
    assert heading in summary.failures[0].reason and summary.table.missing_rows
    store.instead = {}
    rows, summary = crawl(recipe, resume=True)
    assert (first_cells(rows), summary.complete) == (names(range(100)), True)


def test_a_resumed_run_still_knows_the_template(site, crawl):
    store = Store(site)
    store.instead = {6: BLOCKS["Kiintiö täynnä"]}
    crawl(store.recipe())
    assert not crawl(store.recipe(), resume=True)[1].complete


def test_a_passing_wrong_page_costs_only_a_retry(site, crawl):
    store = Store(site)
    store.instead = {6: BLOCKS["Kiintiö täynnä"]}
    store.before_page = lambda number: site.hits("/list?p=6") > 1 and store.instead.clear()
    rows, summary = crawl(store.recipe())
    assert (first_cells(rows), summary.complete) == (names(range(100)), True)


@pytest.mark.parametrize("promise", [{"total": "共 {all} 件，{low}-{high}"}, {"pager": True}, {}])
def test_a_redirect_to_page_1_in_the_middle_fails(site, crawl, promise):
    store = Store(site, **promise)
    store.instead = {6: redirect("/list?p=1")}
    rows, summary = crawl(store.recipe())
    assert [failure.address for failure in summary.failures] == [site.url("/list?p=6")]
    assert len(set(rows)) == len(rows) >= 50


@pytest.mark.parametrize("target", ["/consent?back=/list%3Fp%3D6", "/consent"])
def test_a_consent_page_pauses_the_run_and_gives_no_rows(site, crawl, target):
    store = Store(site)
    store.instead, site.routes["/consent"] = {6: redirect(target)}, CONSENT
    rows, summary = crawl(store.recipe())
    assert (first_cells(rows), summary.halt.block_kind) == (names(range(50)), "consent")


def test_a_consent_page_in_place_of_the_start_is_never_the_rows(site, crawl):
    store = Store(site)
    store.instead, site.routes["/consent"] = {1: redirect("/consent?next=%2Flist")}, CONSENT
    rows, summary = crawl(store.recipe())
    assert (rows, summary.halt.block_kind) == (None, "consent")


@pytest.mark.parametrize("heading", BLOCKS)
@pytest.mark.parametrize("spoiled", [[0], [17], range(0, 40, 2)], ids=["first", "one", "half"])
def test_a_detail_page_that_is_another_page_fails(site, crawl, heading, spoiled):
    store = Store(site, count=40)
    store.instead = {f"/item/{number}": BLOCKS[heading] for number in spoiled}
    rows, summary = crawl(store.recipe(follow=DETAILS))
    assert [row[2] for row in rows] == [None if n in spoiled else name_of(n) for n in range(40)]
    assert [heading in failure.reason for failure in summary.failures] == [True] * len(spoiled)
    assert [bool(origin.unread) for origin in summary.table.origins()] == [n in spoiled for n in range(40)]


def test_a_level_whose_every_page_is_the_same_other_page_fails(site, crawl):
    store = Store(site, count=5)
    store.instead = {f"/item/{number}": BLOCKS["Kiintiö täynnä"] for number in range(5)}
    assert len(crawl(store.recipe(follow=DETAILS))[1].failures) == 5


def test_detail_pages_of_another_template_fail_with_that_reason(site, crawl):
    store = Store(site, count=20)
    other = '<div class="hero"><h1>{0}</h1><ul class="spec"><li class="fee">$9</li></ul></div>'
    store.instead = {f"/item/{n}": framed(name_of(n), other.format(name_of(n))) for n in range(1, 20, 2)}
    summary = crawl(store.recipe(follow=DETAILS))[1]
    assert ["laid out differently" in failure.reason for failure in summary.failures] == [True] * 10
    rows, summary = crawl(store.recipe(follow=DETAILS, verify=False))
    assert summary.complete and [row[2] for row in rows] == names(range(20))


def test_several_wrong_pages_in_a_row_pause_the_run_once(site, crawl):
    store = Store(site, count=40)
    store.instead = {f"/item/{number}": BLOCKS["Kiintiö täynnä"] for number in range(15, 40)}
    recipe = store.recipe(follow=DETAILS, fetch=QUICK.but(connections=1))
    halt = crawl(recipe)[1].halt
    assert "Kiintiö täynnä" in str(halt)
    summary = crawl(recipe, resume=True)[1]
    assert (summary.halt, len(summary.failures)) == (None, 25)


def test_sold_out_products_and_optional_facts_are_normal(site, crawl):
    store = Store(site, count=30)
    for number in range(0, 30, 3):
        store.instead[f"/item/{number}"] = store.item(number, offer='<b class="gone">Sold out</b>')
    bare = f'<article class="product"><h1>{name_of(7)}</h1></article>'
    store.instead["/item/7"] = framed(name_of(7), bare)
    rows, summary = crawl(store.recipe(follow=DETAILS))
    assert (summary.complete, summary.findings, [row[2] for row in rows]) == (True, (), names(range(30)))


@pytest.mark.parametrize("ending", ['<ul class="cards"></ul>', "<p>Hakuna kitu.</p>"])
@pytest.mark.parametrize("rule", ["//a[@rel='next']", CounterPaging("p")])
def test_a_list_that_ends_on_an_empty_page_is_complete(site, crawl, ending, rule):
    store = Store(site, count=30)
    store.always_next = True
    store.instead = dict.fromkeys(range(4, 20), framed("Furniture", f"<h1>Furniture</h1>{ending}"))
    rows, summary = crawl(store.recipe(next=rule))
    assert (len(rows), summary.complete, summary.findings) == (30, True, ())


@pytest.mark.parametrize(
    ("last", "complete"),
    [({"items": [], "next": None}, True), ({"fel": "Kvoten är slut"}, False), ("<h1>Underhåll</h1>", False)],
)
def test_data_is_judged_by_its_keys(site, crawl, last, complete):
    def answer(seen):
        first = int(seen.query.get("after", 0))
        items = [{"id": n, "name": name_of(n)} for n in range(first, first + 10)]
        data = {"items": items, "next": first + 10} if first < 30 else last
        return data if isinstance(data, str) else Reply(json.dumps(data), content_type="application/json")

    site.routes["/"] = answer
    columns, rule = (Column("Name", "name"),), CursorPaging("/*/next", "after")
    rows, summary = crawl(
        Recipe(start=(site.url(),), rows="//items/*", next=rule, columns=columns, fetch=QUICK)
    )
    assert (len(rows), summary.complete) == (30, complete)


@pytest.mark.browser
def test_a_rendered_page_is_judged_like_a_plain_one(site, crawl):
    store = Store(site, count=30)
    store.instead = {3: BLOCKS["Kiintiö täynnä"]}
    rows, summary = crawl(store.recipe(fetch=QUICK.but(render=True, retries=0)))
    assert len(rows) == 20 and "Kiintiö täynnä" in summary.failures[0].reason


def test_large_pages_at_full_speed_are_judged_too(site, crawl):
    store = Store(site, count=20)
    store.instead = {f"/item/{n}": store.item(n) + "<!--" + "x" * 200_000 + "-->" for n in range(20)}
    store.instead["/item/15"] = BLOCKS["Ukurasa haupatikani"]
    [failure] = crawl(store.recipe(follow=DETAILS))[1].failures
    assert failure.address.endswith("/item/15")


@pytest.mark.parametrize(
    "rows", [RegexRows("<h3><a[^>]*>([^<]+)"), SiblingRows("//h3")], ids=["regex", "siblings"]
)
def test_other_kinds_of_row_are_judged_too(site, crawl, rows):
    store = Store(site, count=40)
    store.instead = {3: BLOCKS["Kiintiö täynnä"]}
    column = Column("Name", group=1) if isinstance(rows, RegexRows) else Column("Name", ".")
    found, summary = crawl(store.recipe(rows=rows, columns=(column,)))
    assert first_cells(found) == names(range(20)) and "Kiintiö täynnä" in summary.failures[0].reason


EXPIRED = notice("Furniture", "Sessionen har gått ut.")


@pytest.mark.parametrize("lasts", [False, True])
def test_a_notice_under_the_lists_own_heading_is_not_its_end(site, crawl, lasts):
    store = Store(site)
    store.instead = {6: EXPIRED}
    if lasts:
        store.before_page = lambda number: (
            number == 6 and store.instead.update(dict.fromkeys(range(20), EXPIRED))
        )
    summary = crawl(store.recipe())[1]
    assert [failure.address for failure in summary.failures] == [site.url("/list?p=6")]
    store.instead, store.before_page = {}, lambda number: None
    rows, summary = crawl(store.recipe(), resume=True)
    assert (first_cells(rows), summary.complete) == (names(range(100)), True)


def test_a_last_page_that_only_says_so_ends_the_list(site, crawl):
    store = Store(site, count=50)
    store.always_next = True
    store.instead = dict.fromkeys(range(6, 20), notice("Furniture", "Inga fler varor."))
    rows, summary = crawl(store.recipe())
    assert (len(rows), summary.complete, summary.findings) == (50, True, ())


def test_suggestions_on_an_error_page_are_no_rows(site, crawl):
    store = Store(site)
    store.instead = {6: framed("Fel", f'<h1>Sidan finns inte</h1><ol class="tips">{store.card(200)}</ol>')}
    rows, summary = crawl(store.recipe())
    assert first_cells(rows) == names(range(50)) and "Sidan finns inte" in summary.failures[0].reason


def test_a_page_that_breaks_off_before_its_next_link_fails(site, crawl):
    store = Store(site)
    store.instead = {6: store.show(6).partition(store.card(55))[0]}
    rows, summary = crawl(store.recipe())
    assert len(rows) == 50 and "breaks off" in summary.failures[0].reason


def test_a_gap_is_asked_for_again_under_a_page_limit(site, crawl):
    store = Store(site)
    store.instead = {4: redirect("/list?p=1")}
    summary = crawl(store.recipe(), max_pages=50)[1]
    assert [failure.address for failure in summary.failures] == [site.url("/list?p=4")]


def test_rows_whose_values_are_masked_do_not_end_the_list(site, crawl):
    store, masked = Store(site), '<li class="card"><h3>••••••</h3></li>' * 10
    store.instead = dict.fromkeys(
        range(4, 20), framed("Furniture", f'<h1>Furniture</h1><ul class="cards">{masked}</ul>')
    )
    rows, summary = crawl(store.recipe(columns=(Column("Name", ".//a"), Column("Price", ".//p"))))
    assert (len(rows), [failure.address for failure in summary.failures]) == (30, [site.url("/list?p=4")])
