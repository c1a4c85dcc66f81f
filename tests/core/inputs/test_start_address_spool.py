import pytest

from pagepluck.core.crawl.runner import Run
from pagepluck.core.crawl.store.past_runs import job_id, past_runs
from pagepluck.core.errors import AddressError
from pagepluck.core.inputs import start_address_spool
from pagepluck.core.inputs.start_address_spool import StartList
from pagepluck.core.recipe.requests import Fetch, Pair
from sites.catalogue import QUICK, list_recipe, listing
from sites.server import Reply, Site


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(start_address_spool, "BLOCK", 20)


def addresses(count, query=""):
    return [f"http://127.0.0.1:{8000 + n // 30}/café/{n}{query}" for n in range(count)]


def test_the_sample_has_each_origin_and_all_that_is_more_than_an_address():
    given = addresses(100)
    special = [
        "http://127.0.0.1:8000/[1-3]",
        "http://127.0.0.1:8000/#/view",
        "http://127.0.0.1:8000/{keyword}",
    ]
    given[70:70] = [*special, given[0]]
    starts = StartList.of(given)
    assert list(starts.addresses()) == given
    assert list(starts.sample) == [*given[:20], given[30], given[60], *special, given[94]]
    assert starts.unsampled == len(given) - len(starts.sample)


def test_a_bad_address_late_in_a_list_is_told_before_the_run():
    with Site() as site, pytest.raises(AddressError, match="not a web address"):
        Run(list_recipe(site, start="/").but(start=(*addresses(100), "http://bad host/")), None).execute()


def test_a_key_late_in_a_list_is_not_stored():
    given = [*addresses(25), *addresses(25, "?api_key=sesame-4")]
    starts, _ = StartList.of(given).without_secrets(Fetch())
    assert ["sesame" in start for start in starts.addresses()] == [False] * 50


def test_lists_that_differ_only_outside_the_sample_are_different_jobs():
    with Site() as site:
        jobs = {job_id(list_recipe(site), "a.csv", StartList.of(addresses(count))) for count in (25, 25, 26)}
    assert len(jobs) == 2


def test_a_long_list_is_read_in_order_and_resumed_from_the_store_alone(tmp_path):
    def page(seen):
        return listing([seen.path[1:]])

    with Site({"*": page}) as first, Site({"*": page, "/45": Reply(status=404)}) as late:
        given = [(first if n < 40 else late).url(f"/{n}") for n in range(50)]
        recipe = list_recipe(first, fetch=QUICK.but(headers=(Pair("X-Team", "blue"),)))
        assert Run(recipe, tmp_path / "a.csv", starts=StartList.of(given), workers=2).execute().rows == 49
        assert {seen.headers["X-Team"] for seen in late.log} == {"blue"}
        del late.routes["/45"]
        [past] = past_runs()
        summary = Run(past.recipe, past.output, resume=past.path).execute()
    assert [name for (name,) in summary.table.rows()] == [str(n) for n in range(50)]
