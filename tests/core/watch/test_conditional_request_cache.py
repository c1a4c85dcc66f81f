import pickle
import threading
from contextlib import closing

import pytest

from pagepluck.core.export import KnownRows
from pagepluck.core.fetch.run_fetcher import RunFetcher
from pagepluck.core.jobs.job_files import job_folder
from pagepluck.core.recipe import Column, Recipe
from pagepluck.core.recipe.requests import Request
from pagepluck.core.watch.conditional_request_cache import CachingScraper, PageCache, load_page_pairs
from sites.server import Reply, redirect

MONDAY = "Mon, 05 Jan 2026 10:00:00 GMT"


def test_unchanged_pages_cost_a_conditional_request(shop):
    shop.with_details()
    shop.check()
    shop.statuses.clear()
    shop.goods[7] = ("item-h", "£1")
    outcome = shop.check()
    assert sorted(shop.statuses) == [200] + [304] * 18
    assert (outcome.saved.rows, outcome.changes.changed, outcome.complete) == (15, 1, True)


def test_a_date_serves_too_but_not_after_a_redirect_to_another_page(shop):
    def dated(name):
        def answer(seen):
            same = seen.headers.get("If-Modified-Since") == MONDAY
            shop.statuses.append(304 if same else 200)
            return Reply("" if same else f"<li><a>{name}</a>", shop.statuses[-1], {"Last-Modified": MONDAY})

        return answer

    shop.site.routes |= {"/a": dated("a"), "/b": dated("b"), "/list/1": redirect("/a")}
    shop.check()
    assert not shop.check().changes.total
    assert shop.statuses == [200, 304]
    shop.site.routes["/list/1"] = redirect("/b")
    assert shop.check().changes.new == 1


def test_a_worker_process_s_copy_of_the_reader_asks_conditionally_too(shop):
    shop.check()
    recipe = shop.recipe
    with closing(PageCache(job_folder(shop.output))) as shelf:
        reader = CachingScraper(recipe, RunFetcher(recipe), None, None, shelf)
        with closing(pickle.loads(pickle.dumps(reader))) as copy:
            response = copy.send(Request(recipe.start[0]), threading.Event())
    assert (response.status, b"item-a" in response.data) == (304, True)


@pytest.mark.parametrize("checks", [1, 2])
def test_the_last_good_page_of_each_level_outlasts_broken_checks(shop, checks):
    assert load_page_pairs(shop.output) == []
    shop.with_details()
    shop.check()
    shop.row = '<li><a href="/item/{0}">{0}</a><i>{1}</i>'
    for _ in range(checks):
        assert shop.check().breakage
    top, detail = load_page_pairs(shop.output)
    assert (top.old.xpath("count(//b)"), top.new.xpath("count(//i)")) == (5, 5)
    assert top.old.url == top.new.url == shop.recipe.start[0]
    assert detail.old.url == detail.new.url


def test_a_worker_process_gets_the_rows_that_are_known_already(tmp_path):
    recipe = Recipe(start=("http://127.0.0.1/",), columns=(Column("Name", "//h1"),))
    with closing(PageCache(tmp_path)) as cache:
        scraper = CachingScraper(recipe, RunFetcher(recipe), None, None, cache)
        scraper.known = KnownRows(("Name",), frozenset({b"row"}), stops=True)
        copy = pickle.loads(pickle.dumps(scraper))
        copy._cache.close()
    assert copy.known == scraper.known
