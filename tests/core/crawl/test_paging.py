from itertools import count

import pytest

from pagepluck.core import Column, learn_next
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.paging_rules import CounterPaging, FormPaging
from sites.catalogue import (
    all_names,
    all_rows,
    catalogue,
    detail_recipe,
    list_recipe,
    listing,
    names_on,
    next_link,
)
from sites.server import Reply, redirect


def names(rows):
    return [row[0] for row in rows]


def learned(site):
    recipe = list_recipe(site, "/list?p=1")
    return recipe.but(next=learn_next(open_page(recipe.start[0]).page()))


def test_it_never_goes_backwards_where_previous_takes_the_place_of_next(site, crawl):
    def page(seen):
        number = int(seen.query["p"])
        before = f'<a href="?p={number - 1}">Previous</a>' if number > 1 else ""
        after = f'<a href="?p={number + 1}">Next</a>' if number < 4 else ""
        return listing(names_on(number), f"<div>{before}{after}</div>")

    site.routes["/list"] = page
    assert names(crawl(learned(site))[0]) == all_names(4)


@pytest.mark.parametrize(
    "shown",
    [lambda n: range(n - 2, n + 3), lambda n: range((n - 1) // 10 * 10, (n - 1) // 10 * 10 + 12)],
    ids=["moving window", "blocks of ten"],
)
def test_page_numbers_alone_give_every_page_once(site, crawl, shown):
    def page(seen):
        number = int(seen.query["p"])
        numbers = (n for n in shown(number) if 1 <= n <= 23)
        pager = " ".join(f"<b>{n}</b>" if n == number else f'<a href="?p={n}">{n}</a>' for n in numbers)
        return listing(names_on(number), f'<div class="pager">{pager}</div>')

    site.routes["/list"] = page
    assert names(crawl(learned(site))[0]) == all_names(23)


@pytest.mark.parametrize("last_leads_to", ["?p=3", "?p=1", "/list", "/back", "?p={next}"])
def test_a_last_page_that_still_has_a_next_link_ends_without_repeats(site, crawl, last_leads_to):
    clock = count()

    def page(seen):
        number = int(seen.query.get("p", 1))
        link = f"?p={number + 1}" if number < 3 else last_leads_to.format(next=number + 1)
        return listing(names_on(min(number, 3)), f"{next_link(link)}<p>{next(clock)}")

    site.routes |= {"/list": page, "/back": redirect("/list")}
    rows, summary = crawl(list_recipe(site, "/list?p=1"))
    assert names(rows) == all_names(3)
    assert summary.complete


def test_pages_that_differ_only_outside_the_columns_are_all_kept(site, crawl):
    def page(seen):
        number = int(seen.query["p"])
        items = "".join(f"<li>{name} at 10:{number:02} <a>In stock</a>" for name in names_on(min(number, 3)))
        return items + f"<p>{next_link(f'?p={number + 1}')}".replace("<p>", "</li>")

    site.routes["/list"] = page
    assert crawl(list_recipe(site, "/list?p=1"))[0] == [("In stock",)] * 9


def test_an_empty_page_in_the_middle_is_passed_and_endless_empty_pages_end(site, crawl):
    def page(seen):
        number = int(seen.query["p"])
        return listing(names_on(number) if number in (1, 3) else [], next_link(f"?p={number + 1}"))

    site.routes["/list"] = page
    assert names(crawl(list_recipe(site, "/list?p=1"))[0]) == names_on(1) + names_on(3)


@pytest.mark.parametrize(
    "beyond", [listing([]), Reply("No", 404), listing(names_on(3)), listing(names_on(1))]
)
def test_a_counter_ends_however_the_site_says_so(site, crawl, beyond):
    site.routes["/list"] = lambda seen: (
        listing(names_on(n)) if (n := int(seen.query.get("p", 1))) < 4 else beyond
    )
    rows, summary = crawl(list_recipe(site, "/list", next=CounterPaging("p")))
    assert names(rows) == all_names(3)
    assert summary.complete


@pytest.mark.parametrize(("last", "complete"), [("c", True), ("cd", False)])
def test_a_bad_request_ends_a_counter_only_after_a_short_page(site, crawl, last, complete):
    site.routes |= {"/list?p=1": listing("ab"), "/list?p=2": listing(last), "/list": Reply("", 400)}
    rows, summary = crawl(list_recipe(site, "/list?p=1", next=CounterPaging("p")))
    assert (names(rows), summary.complete) == ([*"ab", *last], complete)


def test_a_form_pages_even_when_every_post_is_the_same(site, crawl):
    session = count(1)
    form = '<form method="post"><button name="go" value="next">Next</button></form>'
    site.routes["/list"] = lambda seen: listing(names_on(min(next(session), 4)), form)
    assert names(crawl(list_recipe(site, "/list", next=FormPaging("//button")))[0]) == all_names(4)
    assert site.log[-1].form == {"go": "next"}


def test_a_postback_pages(site, crawl):
    def page(seen):
        number = int(seen.form.get("__VIEWSTATE", 0)) + 1
        link = """<a id="next" href="javascript:__doPostBack('pager','')">Next</a>""" if number < 3 else ""
        state = f'<input type="hidden" name="__VIEWSTATE" value="{number}">'
        return f'<form method="post">{state}{listing(names_on(number), link)}</form>'

    site.routes["/list"] = page
    assert names(crawl(list_recipe(site, "/list", next=FormPaging("//a[@id='next']")))[0]) == all_names(3)


def test_a_range_of_starts_that_also_pages_gives_each_page_once(site, crawl):
    site.routes |= catalogue(5)
    assert names(crawl(list_recipe(site, "/list/[1-3]"))[0]) == all_names(5)


def test_a_middle_page_that_fails_is_said_and_retried_from_there(site, crawl):
    site.routes |= catalogue(4) | {"/list/3": Reply("Oops", 500)}
    rows, summary = crawl(detail_recipe(site))
    assert rows == all_rows(2)
    assert summary.headline.startswith("Incomplete")
    assert [failure.address for failure in summary.failures] == [site.url("/list/3")]
    site.routes |= catalogue(4)
    rows, summary = crawl(detail_recipe(site), resume=True)
    assert rows == all_rows(4)
    assert summary.complete
    assert site.hits("/list/2") == site.hits("/item/n1x0") == 1


def test_a_detail_page_of_two_rows_is_fetched_once_and_both_get_it(site, crawl):
    site.routes |= catalogue(1) | {"/list/1": listing(["n1x0", "n1x1", "n1x0"])}
    assert [row[1] for row in crawl(detail_recipe(site))[0]] == ["About n1x0", "About n1x1", "About n1x0"]
    assert site.hits("/item/n1x0") == 1


def test_a_row_whose_detail_page_fails_stays_and_a_retry_fills_the_gap(site, crawl):
    site.routes |= catalogue(2) | {"/item/n1x1": Reply("Gone", 404)}
    rows, summary = crawl(detail_recipe(site))
    assert rows == [(name, None if name == "n1x1" else about) for name, about in all_rows(2)]
    assert "404" in summary.failures[0].reason
    assert site.hits("/item/n1x1") == 1
    site.routes |= catalogue(2)
    assert crawl(detail_recipe(site), resume=True)[0] == all_rows(2)


def test_rows_below_rows_have_their_own_paging_and_a_row_with_none_stays(site, crawl):
    site.routes |= {
        "/list/1": listing("abc"),
        "/item/a": "<p>1<p>2</p>" + next_link("/more"),
        "/more": "<p>3<p>4</p>" + next_link("/item/a"),
        "/item/b": "<h1>No reviews</h1>",
        "/item/c": "<p>5<p>6</p>" + next_link("/more"),
    }
    reviews = Level(link=".//a", rows="//p", next="//a", columns=(Column("Review", "."),))
    rows, _ = crawl(list_recipe(site, follow=reviews))
    assert rows == [*(("a", n) for n in "1234"), ("b", None), *(("c", n) for n in "563412")]


@pytest.mark.parametrize("row", ["Tool {page}-{n} <a>${n}</a>", "{page}:{n}0 <a>On time</a>"])
def test_a_few_equal_figures_or_a_timetable_do_not_end_the_paging(site, crawl, row):
    def page(seen):
        number = int(seen.query["p"])
        items = "".join(f"<li>{row.format(page=min(number, 3), n=n)}</li>" for n in range(3))
        return items + next_link(f"?p={number + 1}")

    site.routes["/list"] = page
    assert len(crawl(list_recipe(site, "/list?p=1"))[0]) == 9


def test_paging_goes_on_where_page_0_and_page_1_are_the_same(site, crawl):
    site.routes["/list"] = lambda seen: listing(names_on(min(max(int(seen.query["p"]), 1), 3)))
    rows, summary = crawl(list_recipe(site, "/list?p=0", next=CounterPaging("p")))
    assert (names(rows), summary.complete) == (all_names(3), True)


@pytest.mark.parametrize("broken", [None, 2, 5])
def test_a_repeat_in_the_middle_fails_but_not_one_at_the_end(site, crawl, broken):
    pages = {n: listing(names_on(shown)) for n, shown in enumerate([1, 2, 1, 3, 4, 4, 4], 1)}
    site.routes["/list"] = lambda seen: pages[int(seen.query["p"])]
    recipe = list_recipe(site, "/list?p=1", next=CounterPaging("p"))
    if broken:
        good, pages[broken] = pages[broken], Reply(status=500)
        assert crawl(recipe)[1].can_resume
        pages[broken] = good
    rows, summary = crawl(recipe, resume=bool(broken))
    assert names(rows) == all_names(4)
    [failure] = summary.failures
    assert failure.address.endswith("/list?p=3") and "repeats an earlier page" in failure.reason


def test_the_last_page_in_another_order_is_a_repeat(site, crawl):
    pages = {"1": "abc", "2": "def", "3": "fed", "4": "edf"}
    site.routes["/list"] = lambda seen: listing([f"Tool {sign}" for sign in pages[seen.query["p"]]])
    rows, summary = crawl(list_recipe(site, "/list?p=1", next=CounterPaging("p")))
    assert (len(rows), summary.complete) == (6, True)


def test_an_error_page_with_status_200_is_a_failure_and_no_end(site, crawl):
    site.routes["/list?p=1"] = listing(names_on(1), next_link("?p=2"))
    site.routes["/list?p=2"] = "<h1>Database error</h1>"
    rows, summary = crawl(list_recipe(site, "/list?p=1"))
    assert (names(rows), summary.complete) == (names_on(1), False)
    assert "Database error" in summary.failures[0].reason


@pytest.mark.parametrize("extra", [Column("From", take="address"), Column("As of", "//time")])
def test_a_column_of_the_address_or_the_clock_does_not_hide_a_repeat(site, crawl, extra):
    def page(seen):
        number = int(seen.query["p"])
        return listing(names_on(min(number, 3)), f"<time>10:00:{number:02}</time>")

    site.routes["/list"] = page
    recipe = list_recipe(site, "/list?p=1", next=CounterPaging("p"))
    assert names(crawl(recipe.but(columns=(*recipe.columns, extra)), max_pages=9)[0]) == all_names(3)
