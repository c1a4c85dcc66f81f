import os
import sqlite3
from contextlib import closing, suppress
from string import ascii_lowercase

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from pagepluck.core import Column
from pagepluck.core.crawl.store import past_runs
from pagepluck.core.crawl.store.run_lock import lock_run
from pagepluck.core.errors import OutputError, RecipeError
from pagepluck.core.jobs.job_files import job_folder
from pagepluck.core.recipe.columns import Replace
from pagepluck.core.recipe.output_settings import Filter, Output
from pagepluck.core.watch.refresh import Refresh
from sites.saved import saved_rows
from sites.server import Reply
from sites.watched import sheet

MISSING = Reply("", 404)


def test_new_gone_and_changed_rows_have_their_old_and_new_values(shop):
    assert shop.check().changes.first
    shop.goods[1:4] = [("item-b", "£2.00"), ("item-d", "Sold out"), ("=1+1", "£7")]
    outcome = shop.check()
    assert outcome.headline == "Checked 15 rows: 1 new, 1 gone, 2 changed."
    assert shop.changes() == [
        ("gone", "item-c", "Price", 3.5, None),
        ("changed", "item-b", "Price", 2.5, 2),
        ("changed", "item-d", "Price", 4.5, "Sold out"),
        ("new", "=1+1", "Price", None, 7),
    ]
    assert sheet(shop.output, "Changes")[1]["Difference"] == -0.5
    reported = shop.changes()
    assert not shop.check().changes.total
    assert (shop.changes(), shop.changes(sheet="Earlier changes")) == ([], reported)


def test_a_new_order_or_spelling_is_no_change_but_a_new_currency_is(shop):
    shop.check()
    shop.goods[:2] = [("item-a", "£1.5"), ("item-b", "€2.50")]
    shop.goods.reverse()
    assert [str(change) for change in shop.check().changes.examples] == [
        "item-b: Price went from £2.50 to €2.50"
    ]


def test_over_time_follows_a_row_that_goes_and_comes_back(shop):
    for goods in ([("item-a", "£1")], [("item-a", "£2")], [], [("item-a", "£2")]):
        shop.goods = [("other", "£9"), *goods]
        shop.check()
    rows = sheet(shop.output, "Over time")
    assert [(row["Rows"], row["item-a"], row["other"]) for row in rows] == [
        (2, 1, 9),
        (2, 2, 9),
        (1, None, 9),
        (2, 2, 9),
    ]
    assert [change[:2] for change in shop.changes()] == [("new", "item-a")]


@pytest.mark.parametrize("answer", [MISSING, "<h1>Back soon</h1><p>We are working on the shop.</p>"])
def test_rows_on_or_behind_a_failed_page_are_not_gone(shop, answer):
    shop.check()
    shop.goods.insert(0, ("item-z", "£1"))
    shop.overrides["/list/3"] = answer
    outcome = shop.check()
    assert (outcome.complete, outcome.changes.new, outcome.changes.gone, outcome.changes.unchecked) == (
        False,
        1,
        0,
        6,
    )
    shop.overrides.clear()
    shop.goods[-2:] = [("item-o", "£1")]
    assert shop.check().complete
    assert [change[:2] for change in shop.changes()] == [("gone", "item-n"), ("changed", "item-o")]


def test_a_list_that_is_shorter_than_the_site_states_has_no_gone_rows(shop):
    shop.recipe = shop.recipe.but(total="//h1")
    shop.row += "<h1>15 results</h1>"
    assert shop.check().complete
    del shop.goods[-1]
    outcome = shop.check()
    assert (outcome.complete, outcome.changes.gone, outcome.changes.unchecked) == (False, 0, 1)
    assert "Fewer rows came" in outcome.headline


def test_a_failed_detail_page_changes_nothing_and_hides_no_other_row(shop):
    shop.with_details()
    shop.watch(key=("Name",))
    shop.overrides["/item/item-c"] = MISSING
    shop.check()
    shop.overrides = {"/item/item-a": MISSING}
    del shop.goods[1]
    shop.check()
    assert [change[:2] for change in shop.changes()] == [("gone", "item-b")]
    shop.overrides, shop.stock = {}, {"item-a": "None left"}
    shop.check()
    assert shop.changes() == [("changed", "item-a", "Stock", "Stock of item-a", "None left")]


@pytest.mark.parametrize("needs", ["key", "filter"])
def test_a_row_whose_key_or_filter_is_on_a_failed_page_is_not_gone(shop, needs):
    shop.with_details()
    if needs == "key":
        shop.watch(key=("Stock",))
    else:
        shop.recipe = shop.recipe.but(output=Output(filters=(Filter("Stock", "filled"),)))
    shop.check()
    shop.overrides["/item/item-a"] = MISSING
    outcome = shop.check()
    assert (outcome.changes.total, outcome.changes.unchecked) == (0, 1)


def test_single_pages_are_told_apart_by_their_address(shop):
    starts = tuple(shop.site.url(f"/item/{name}") for name in "ab")
    shop.recipe = shop.recipe.but(start=starts, rows=None, next=None, columns=(Column("Stock", "//p"),))
    shop.check()
    shop.stock["b"] = "None left"
    shop.check()
    assert shop.changes("Source address") == [("changed", starts[1], "Stock", "Stock of b", "None left")]


def test_a_limit_is_reported_once_for_each_crossing(shop):
    shop.watch(below=2, above=100)
    crossings = []
    for price in ("£2", "£1.99", "£1", "£101", "£1"):
        shop.goods[5] = ("item-f", price)
        crossings.append([change.crossing for change in shop.check().changes.crossings])
    assert crossings == [[], ["below 2"], [], ["above 100"], ["below 2"]]


def test_an_edit_of_the_recipe_or_the_key_is_no_change(shop):
    shop.check()
    link = Column("Link", "./a", take="link")
    shop.recipe = shop.recipe.but(columns=(shop.recipe.columns[0], Column("Price", "./b"), link))
    assert not shop.check().changes.total
    shop.watch(key=("Link",))
    outcome = shop.check()
    assert not (outcome.changes.total or outcome.changes.first)
    shop.recipe = shop.recipe.but(columns=(link.but(name="Address"),))
    shop.watch()
    outcome = shop.check()
    assert not (outcome.changes.total or outcome.changes.first)
    shop.recipe = shop.recipe.but(columns=(Column("Other", "."),))
    outcome = shop.check()
    assert outcome.changes.first
    assert not outcome.changes.total


def test_a_change_that_could_not_be_saved_is_reported_by_the_next_check(shop):
    shop.check()
    shop.goods[0] = ("item-a", "£9")

    def block_the_workbook(progress):
        if progress.phase == "saving":
            shop.output.unlink()
            shop.output.mkdir()

    assert "cannot be saved" in shop.refresh().check(block_the_workbook).headline
    shop.output.rmdir()
    assert shop.check().changes.changed == 1


def test_a_stopped_or_overlapping_check_saves_nothing(shop):
    check = shop.refresh()
    check.stop()
    assert "stopped" in check.check().headline
    with lock_run(job_folder(shop.output) / "check"):
        assert "still going on" in shop.check().headline
    assert not shop.output.exists()


def test_checks_are_not_past_runs_and_outlast_their_clearing(shop, data_folder):
    shop.check()
    assert past_runs.past_runs() == []
    for path in data_folder.rglob("*"):
        os.utime(path, (0, 0))
    past_runs.delete_old_runs()
    assert not shop.check().changes.first


def test_downloads_do_not_pile_up_or_count_as_changes(shop, tmp_path):
    file = Column("File", "./a", take="link", download=True, cleanup=(Replace("/item/", "/file/"),))
    shop.overrides |= {f"/file/item-{letter}": Reply(f"%PDF-{letter}") for letter in ascii_lowercase}
    shop.recipe = shop.recipe.but(columns=(*shop.recipe.columns, file))
    shop.check()
    shop.overrides["/file/item-a"] = MISSING
    del shop.goods[1]
    shop.check()
    assert [change[:2] for change in shop.changes()] == [("gone", "item-b")]
    assert len(list((tmp_path / "out_files").iterdir())) == 15


def test_a_text_file_gets_its_changes_in_a_file_beside_it(shop, tmp_path):
    shop.output = tmp_path / "out.jsonl"
    shop.check()
    shop.goods[0] = ("item-a", "£9.00")
    shop.check()
    assert [row[1:6] for row in saved_rows(tmp_path / "out-changes.jsonl")] == [
        ("changed", "item-a", "Price", "£1.50", "£9.00")
    ]


@pytest.mark.parametrize("terms", [{"key": ("name",)}, {"number": "Name"}])
def test_a_wrong_column_is_refused_before_any_request(shop, terms):
    shop.watch(**terms)
    with pytest.raises(RecipeError, match=r"Choose from: (Name|Price)"):
        shop.check()
    assert not shop.site.log


def test_a_damaged_history_is_explained(shop):
    shop.check()
    with closing((job_folder(shop.output) / "current" / "history.sqlite").open("r+b")) as file:
        file.write(b"damage" * 100)
    with pytest.raises(OutputError, match="move that folder away"):
        shop.check()


GOODS = st.lists(st.tuples(st.sampled_from("abc"), st.integers(1, 3)), min_size=1, max_size=5)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(GOODS, GOODS)
def test_the_changes_turn_the_old_rows_into_the_new_even_with_repeated_keys(shop, old, new):
    shop.watch(key=("Name",))
    for shop.goods in (old, new):
        shop.check(accept=True)
    rows = list(old)
    for _, name, _, before, after in shop.changes():
        if before:
            rows.remove((name, before))
        rows += [(name, after)] if after else []
    assert sorted(rows) == sorted(new)
    assert not shop.changes() or sorted(old) != sorted(new)


@pytest.mark.parametrize("kind", ["text", "date"])
def test_the_drift_of_a_relative_date_is_no_change(shop, kind):
    shop.recipe = shop.recipe.but(columns=(Column("Name", "./a"), Column("Age", "./b", type=kind)))
    shop.goods = [("item-a", "2 days ago"), ("item-b", "6 days ago"), ("item-c", "7 months ago")]
    shop.check()
    shop.goods = [("item-a", "3 days ago"), ("item-b", "last week"), ("item-c", "8 months ago")]
    assert not shop.check().changes.total
    shop.goods[0] = ("item-a", "Withdrawn")
    assert shop.check().changes.changed == 1


def test_hidden_text_that_an_older_history_holds_is_no_change(shop):
    shop.goods[0] = ("item-a", "£19.99")
    shop.row = '<li><a href="/item/{0}">{0}<i> (opens in a new tab)</i></a><b>{1}</b>'
    shop.check()
    for path in job_folder(shop.output).rglob("*.sqlite"):
        with closing(sqlite3.connect(path)) as db, db, suppress(sqlite3.OperationalError):
            db.execute("DELETE FROM facts WHERE name = 'reads_styles'")
    shop.row, shop.goods[0] = shop.row.replace("<i>", "<i hidden>"), ("item-a", "£9.99")
    assert [str(change) for change in shop.check().changes.examples] == [
        "item-a: Price went from £19.99 to £9.99"
    ]


def test_a_failed_download_hides_no_gone_row_from_a_filtered_job(shop):
    file = Column("File", "./a", take="link", download=True)
    filters = (Filter("Price", "at least", 2),)
    shop.recipe = shop.recipe.but(columns=(*shop.recipe.columns, file), output=Output(filters=filters))
    shop.overrides = {
        f"/item/{name}": Reply("a,b", 200, {"Content-Type": "text/csv"}) for name, _ in shop.goods
    }
    assert Refresh(shop.recipe, shop.output).check().complete
    shop.goods[2] = ("item-z", "£7")
    shop.overrides["/item/item-z"] = MISSING
    outcome = Refresh(shop.recipe, shop.output).check()
    assert (outcome.complete, outcome.details[-2:]) == (
        False,
        ["item-c is gone", "item-z is new (Price: £7)"],
    )


def test_rows_that_an_incomplete_run_leaves_out_are_counted(shop):
    Refresh(shop.recipe, shop.output).check()
    shop.overrides["/list/3"] = MISSING
    outcome = Refresh(shop.recipe, shop.output).check()
    assert (outcome.rows, outcome.changes.gone) == (10, 0)
    assert any(line.startswith("Earlier rows") and line.endswith(": 5.") for line in outcome.details)
