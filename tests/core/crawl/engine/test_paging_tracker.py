"""Lists that are longer than what came, that move, or that never stop offering a next page."""

import re
from datetime import date, timedelta
from itertools import count
from random import Random

import openpyxl
import pytest

from pagepluck.core import Column, run
from pagepluck.core.crawl.runner import Run
from pagepluck.core.recipe.output_settings import Output
from pagepluck.core.recipe.paging_rules import CounterPaging
from sites.catalogue import QUICK, list_recipe, listing, next_link
from sites.server import Reply
from sites.store import DETAILS, Store, name_of, names

TOTAL = "{low}–{high} / {all}"


def first_cells(rows):
    return [row[0] for row in rows]


def test_fewer_rows_than_the_site_states_are_incomplete_until_a_retry_finds_them(site, crawl):
    store = Store(site, count=104, size=25, total="Näytetään {low}–{high} (yhteensä 230)")
    rows, summary = crawl(store.recipe())
    assert len(rows) == 104 and "126 fewer" in summary.headline and summary.can_resume
    assert "gave 104 of 230" in summary.remarks[0]
    store.items = list(range(230))
    rows, summary = crawl(store.recipe(), resume=True)
    assert (first_cells(rows), summary.complete) == (names(range(230)), True)


def test_a_pager_that_names_more_pages_than_came_is_incomplete(site, crawl):
    store = Store(site, pager=True)
    store.instead = {4: re.sub('<a rel="next".*?</a>', "", store.show(4))}
    summary = crawl(store.recipe())[1]
    assert not summary.complete and "ended at page 4 of 10" in summary.remarks[0]


@pytest.mark.parametrize("total", ["", TOTAL])
def test_a_start_in_the_middle_and_a_range_of_starts_are_not_short(site, crawl, total):
    store = Store(site, total=total, pager=True)
    for start, rule, rows in (
        ("3", "//a[@rel='next']", 80),
        ("[1-3]", "//a[@rel='next']", 100),
        ("[1-3]", None, 30),
    ):
        summary = crawl(store.recipe(start=(site.url(f"/list?p={start}"),), next=rule))[1]
        assert (summary.rows, summary.complete, summary.findings) == (rows, True, ())


def test_one_page_of_a_longer_list_is_a_finding_unless_all_was_expected(site, crawl):
    recipe = Store(site, total=TOTAL).recipe(next=None)
    summary = crawl(recipe)[1]
    assert summary.complete and "gave 10 of 100" in summary.findings[0].text
    assert not crawl(recipe, expect_all=True)[1].complete


def test_the_total_gives_the_progress_an_end(site, output):
    store, seen = Store(site, total=TOTAL), []
    job = Run(store.recipe(fetch=QUICK.but(delay=0.2)), output)

    def listen(progress):
        if progress.pages and not seen:
            seen.append(progress.pages + progress.left)
            job.stop()

    job.execute(listen)
    assert seen == [10]


@pytest.mark.parametrize("total", ["", TOTAL])
@pytest.mark.parametrize("change", ["added", "removed", "bumped", "shuffled once"])
def test_a_list_that_moves_gives_each_row_once(site, crawl, change, total):
    store, served = Store(site, total=total), count()

    def move(number):
        if not 0 < (turn := next(served)) < 9:
            return
        if change == "added":
            store.items[:0] = [100 + 2 * turn, 101 + 2 * turn]
        elif change == "removed":
            del store.items[:2]
        elif change == "bumped":
            store.items.insert(0, store.items.pop(-3))
        elif turn == 5:
            Random(1).shuffle(store.items)

    store.before_page = move
    rows, summary = crawl(store.recipe(follow=DETAILS))
    assert summary.complete and len(set(rows)) == len(rows)
    assert set(first_cells(rows)) >= set(names(n for n in store.items if n < 100))
    assert site.hits("/item/50") == 1


def test_rows_that_keep_arriving_at_the_top_do_not_keep_a_run_going(site, crawl):
    store, numbers = Store(site), count(100)
    store.before_page = lambda number: store.items.insert(0, next(numbers))
    rows, summary = crawl(store.recipe())
    assert (
        summary.complete and len(set(rows)) == len(rows) and set(first_cells(rows)) >= set(names(range(100)))
    )
    assert any("earlier page had shown them" in remark for remark in summary.remarks)


@pytest.mark.parametrize("seed", range(4))
def test_a_list_in_a_new_order_at_each_request_is_whole_or_said_to_be_incomplete(site, crawl, seed):
    store, random = Store(site, total=TOTAL), Random(seed)
    store.before_page = lambda number: random.shuffle(store.items)
    rows, summary = crawl(store.recipe())
    assert len(set(rows)) == len(rows) > 85 and summary.complete == (len(rows) == 100)


def test_a_list_that_never_stands_still_is_incomplete(site, crawl):
    store, random = Store(site, count=300, size=30), Random(0)
    store.before_page = lambda number: random.shuffle(store.items)
    summary = crawl(store.recipe())[1]
    assert not summary.complete and "kept changing" in summary.remarks[0]


@pytest.mark.parametrize("slides", [True, False])
def test_rows_with_no_key_are_dropped_only_if_the_list_has_slid(site, crawl, slides):
    store = Store(site, count=30)
    store.card = lambda number: f'<li class="card"><h3>{name_of(number)}</h3><p>$5</p></li>'
    if slides:
        store.before_page = lambda number: number == 2 and 30 not in store.items and store.items.insert(0, 30)
    else:
        store.items.insert(10, 9)
    assert sorted(first_cells(crawl(store.recipe())[0])) == sorted(names(store.items))


def test_a_pinned_row_comes_once_and_a_row_shown_twice_on_a_page_stays(site, crawl):
    store = Store(site, count=30)
    store.pinned, store.items[15] = [99], 14
    rows, summary = crawl(store.recipe())
    assert first_cells(rows) == names([99, *store.items])
    assert summary.remarks == ["Rows left out because an earlier page had shown them: 2."]
    assert site.hits("/list?p=2") == 1


@pytest.mark.parametrize("noise", ["clock", "advert", "viewers", "PHPSESSID", "path", "short token"])
@pytest.mark.parametrize("beyond", [4, 1])
def test_a_last_page_that_repeats_with_something_new_ends_the_paging(site, crawl, noise, beyond):
    store, requests = Store(site, count=40), count(1)
    store.always_next, card = True, store.card

    def page(seen):
        turn, number = next(requests), int(seen.query["p"])
        token = f"{turn * 7919**9:032x}"
        ends = {"PHPSESSID": f"?PHPSESSID={token}", "path": f";tok={token}", "short token": f"?v={turn}"}
        store.link = lambda n: f"/item/{n}{ends.get(noise, '')}"
        extra = {"clock": f" at 10:00:{turn:02}", "viewers": f", {turn} looking"}.get(noise, "")
        store.card = lambda n: card(n).replace("</p>", f"{extra}</p>")
        store.pinned = [200 + turn] if noise == "advert" else []
        shown = number if number < 5 else beyond if beyond == 4 else (number - 1) % 4 + 1
        return store.show(shown, following=number + 1)

    site.routes["/list"] = page
    rows, summary = crawl(store.recipe(follow=DETAILS), max_pages=30)
    assert [name for name in first_cells(rows) if "x" not in name[-1]] == names(range(40))
    assert summary.complete and len(rows) <= 44


def test_the_same_things_with_each_days_figures_are_no_repeat(site, crawl):
    store = Store(site, count=5, size=5)

    def page(seen):
        day = int(seen.query["p"])
        store.always_next = day < 4
        store.items = [0, 1, 2, 3, 4] if day == 1 else [7, 0, 1, 2, 3]
        return store.show(1, following=day + 1).replace(".50", f".{day}0")

    site.routes["/list"] = page
    assert len(crawl(store.recipe())[0]) == 20


@pytest.mark.parametrize("missing", [[4], [4, 5]])
def test_a_missing_page_in_a_counter_fails_and_the_rest_are_read(site, crawl, missing):
    store = Store(site)
    store.instead = dict.fromkeys([*missing, *range(11, 20)], Reply("", 404))
    show = store.show
    store.show = lambda number: re.sub('<a rel="next".*?</a>', "", show(number))
    recipe = store.recipe(next=CounterPaging("p"))
    rows, summary = crawl(recipe)
    assert (len(rows), len(summary.failures)) == (100 - 10 * len(missing), len(missing))
    del store.instead[4], store.instead[missing[-1] if missing[1:] else 11]
    assert first_cells(crawl(recipe, resume=True)[0]) == names(range(100))


@pytest.mark.parametrize("dated", [True, False])
def test_a_calendar_goes_on_after_empty_pages(site, crawl, dated):
    def address(number):
        return f"/list?d={date(2026, 1, 1) + timedelta(number) if dated else number}"

    for n in range(60):
        shown = [f"Event {n}{sign}" for sign in "abcde"] if n in (0, 1, 5, 6) else []
        site.routes[address(n)] = listing(shown, next_link(address(n + 1)))
    rows, summary = crawl(list_recipe(site, address(0)))
    assert (len(rows), summary.complete) == (20, True)


@pytest.mark.parametrize("order", ["oldest first", "by name"])
def test_adding_rows_reads_on_where_the_newest_are_not_first(site, output, order):
    store = Store(site, count=40)
    recipe = store.recipe(output=Output(add_new=True, key=("Name",)))
    for size in (40, 45):
        store.items = list(range(size)) if order == "oldest first" else sorted(range(size), key=name_of)
        summary = run(recipe, output)
    assert (summary.rows, summary.saved.rows) == (5, 45)


@pytest.mark.parametrize("rule", ["//a[@rel='next']", CounterPaging("p")])
def test_a_gap_in_a_growing_table_heals(site, output, rule):
    store = Store(site, count=60)
    store.items.reverse()
    columns = (Column("Name", ".//h3"), Column("Link", ".//a", "link"))
    recipe = store.recipe(columns=columns, next=rule, output=Output(add_new=True, key=("Link",)))
    store.instead = dict.fromkeys(range(4, 20), "<h1>Kvóti búinn</h1>")
    assert not run(recipe, output).complete
    store.instead = {}
    assert run(recipe, output).saved.rows == 60
    site.log.clear()
    assert (run(recipe, output).rows, len(site.log)) == (0, 2)


def test_a_workbook_says_which_list_is_short(site, tmp_path):
    store = Store(site, count=30, total="{low}–{high} / 50")
    run(store.recipe(), tmp_path / "o.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "o.xlsx")["Incomplete"]
    assert list(sheet.values)[1:] == [(site.url("/list?p=1"), 50, 30)]


def test_a_counter_ends_at_a_repeat_though_the_last_page_links_on(site, crawl):
    store = Store(site, count=30)
    store.always_next = True
    site.routes["/list"] = lambda seen: store.show(min(n := int(seen.query["p"]), 3), following=n + 1)
    rows, summary = crawl(store.recipe(next=CounterPaging("p")))
    assert (len(rows), summary.complete, summary.findings) == (30, True, ())


def test_a_next_link_that_no_longer_matches_is_noticed_by_the_pager(site, crawl):
    store = Store(site, pager=True)
    store.instead = {1: store.show(1).replace("steps", "pagination")}
    summary = crawl(store.recipe(start=(site.url("/list"),), next="//a[@id='old']"))[1]
    assert "ended at page 1 of 10" in summary.remarks[0]


def test_endless_pages_drawn_at_random_from_the_same_rows_end(site, crawl):
    store, random = Store(site, count=20), Random(0)
    store.always_next = True

    def page(seen):
        random.shuffle(store.items)
        return store.show(1, following=int(seen.query["p"]) + 1)

    site.routes["/list"] = page
    assert sorted(first_cells(crawl(store.recipe())[0])) == sorted(names(range(20)))


@pytest.mark.parametrize("seed", range(12))
def test_done_means_every_row_that_was_there_throughout(site, crawl, seed):
    random = Random(seed)
    store, numbers, changes = Store(site, count=60, total=TOTAL, pager=seed % 2), count(60), iter(range(4))

    def change(number):
        if random.random() < 0.5 and next(changes, None) is not None:
            item = store.items.pop(random.randrange(60 - 8)) if random.random() < 0.7 else next(numbers)
            if random.random() < 0.6:
                store.items.insert(random.randrange(len(store.items)), item)

    store.before_page = change
    rows, summary = crawl(store.recipe())
    assert len(set(rows)) == len(rows)
    assert not summary.complete or set(first_cells(rows)) >= set(names(n for n in store.items if n < 60))


def test_a_pager_that_leaves_out_the_page_shown_promises_no_more_than_it_has(site, crawl):
    store = Store(site, count=30, pager=True)
    store.instead = {number: store.show(number).replace(f"<b>{number}</b>", "") for number in (1, 2, 3)}
    assert crawl(store.recipe())[1].complete


@pytest.mark.parametrize("number", [2, 4, 9])
def test_an_empty_page_between_full_ones_fails(site, crawl, number):
    store = Store(site, count=95)
    store.instead = {number: re.sub("<li class=.card.*</li>", "", store.show(number))}
    summary = crawl(store.recipe())[1]
    assert not summary.complete
    assert [failure.address for failure in summary.failures] == [site.url(f"/list?p={number}")]


def test_page_1_in_place_of_a_later_page_fails(site, crawl):
    store = Store(site)
    store.instead = {4: store.show(1)}
    summary = crawl(store.recipe())[1]
    assert [failure.address for failure in summary.failures] == [site.url("/list?p=4")]


def test_a_limit_that_is_not_reached_hides_no_finding(site, crawl):
    summary = crawl(Store(site, count=30, total="Hela 48 stycken").recipe(), max_pages=50)[1]
    assert "gave 30 of 48" in summary.findings[0].text


@pytest.mark.parametrize(
    ("words", "count", "is_complete"),
    [
        ("48 artículos", 27, False),
        ("48 bidhaa", 30, False),
        ("Viti (48)", 30, False),
        ("48 bidhaa", 27, True),
        ("12,345 wateja", 30, True),
        ("{all} artículos", 30, True),
    ],
)
def test_a_bare_count_is_a_promise_by_its_word_or_after_a_full_page(site, crawl, words, count, is_complete):
    rows, summary = crawl(Store(site, count=count, total=words).recipe())
    assert (len(rows), summary.complete) == (count, is_complete)


def emptied(store, numbers, words=""):
    return {number: re.sub("<li class=.card.*</li>", words, store.show(number)) for number in numbers}


@pytest.mark.parametrize("numbers", [[2, 3], [4, 5, 6], [8, 9, 10]])
def test_several_empty_pages_among_full_ones_fail(site, crawl, numbers):
    store = Store(site, count=95)
    store.instead = emptied(store, numbers)
    failures = crawl(store.recipe())[1].failures
    assert [failure.address for failure in failures] == [site.url(f"/list?p={n}") for n in numbers]


@pytest.mark.parametrize(("heals", "count"), [(True, 95), (False, 75)])
def test_empty_pages_that_say_so_are_asked_for_once_more_and_then_believed(site, crawl, heals, count):
    store = Store(site, count=95)
    store.instead = emptied(store, [4, 5], "<p class=none>No events</p>")
    store.before_page = lambda number: heals and number == 6 and store.instead.clear()
    rows, summary = crawl(store.recipe())
    assert (len(rows), summary.complete, summary.findings) == (count, True, ())


def test_an_error_past_the_stated_total_ends_a_counter(site, crawl):
    store = Store(site, total=TOTAL)
    store.instead = dict.fromkeys(range(11, 20), Reply("", 500))
    recipe = store.recipe(next=CounterPaging("p"))
    rows, summary = crawl(recipe.but(fetch=recipe.fetch.but(retries=0)))
    assert (len(rows), len(summary.failures)) == (100, 0)
