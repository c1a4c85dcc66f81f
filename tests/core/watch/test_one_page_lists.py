import openpyxl
import pytest

from pagepluck.core import Column, Recipe
from pagepluck.core.jobs.job_files import job_folder
from pagepluck.core.jobs.job_list import Job, save_job
from pagepluck.core.recipe.levels import Level
from pagepluck.core.watch.refresh import Refresh
from pagepluck.core.watch.unattended_refresh import JobRefresh
from sites.watched import sheet


def pager(address):
    return f'<nav class="pagination"><b class="active">1</b> <a href="{address}">2</a></nav>'


@pytest.fixture
def short(shop):
    """The shop with four goods, and a recipe without paging."""
    shop.goods, shop.recipe = shop.goods[:4], shop.recipe.but(next=None)
    return shop


def add_goods(shop, *names):
    shop.goods[:0] = [(name, "£1.00") for name in names]


def list_job(shop, folder=None):
    folder = folder or job_folder(shop.output)
    folder.mkdir(parents=True, exist_ok=True)
    shop.recipe.save(path := folder / "shop.toml")
    save_job(Job(str(path), str(shop.output)))
    return path


def refresh(shop, **options):
    return JobRefresh(str(shop.output), **options).execute().result


def names(shop):
    return sorted(row["Name"] for row in sheet(shop.output, "Rows"))


@pytest.mark.parametrize("has_pager", [False, True])
def test_a_job_follows_a_list_that_gains_a_next_page(short, has_pager):
    short.next_link = pager if has_pager else short.next_link
    path = list_job(short)
    refresh(short)
    add_goods(short, "oak", "elm", "ash")
    result = refresh(short)
    assert (result.verdict, result.changes.counts_text) == ("complete", "3 new")
    assert "takes them all" in result.notes[0] and Recipe.load(path).next
    assert names(short) == sorted(name for name, _ in short.goods)


def test_the_user_s_own_recipe_is_left_alone_and_no_row_is_lost(short, tmp_path):
    path = list_job(short, tmp_path)
    refresh(short)
    book = openpyxl.load_workbook(short.output)
    book.worksheets[0]["C1"] = "Note"
    book.save(short.output)
    add_goods(short, "oak", "elm", "ash")
    for _ in range(2):
        result = refresh(short)
        assert (result.verdict, result.changes.gone, len(names(short))) == ("incomplete", 0, 7)
    assert result.outgrown.paging and "more pages" in result.headline and not Recipe.load(path).next
    result = refresh(short, accept=True)
    assert (result.verdict, result.changes.gone, len(names(short))) == ("complete", 2, 5)


def test_an_untouched_workbook_keeps_the_rows_that_were_not_read(short, tmp_path):
    list_job(short, tmp_path)
    refresh(short)
    add_goods(short, "oak", "elm", "ash")
    assert (refresh(short).verdict, len(names(short))) == ("incomplete", 7)
    assert [path.name for path in tmp_path.glob("*.xlsx")] == ["out.xlsx"]
    assert (refresh(short, accept=True).changes.gone, len(names(short))) == (2, 5)


@pytest.mark.parametrize("was_paged", [False, True])
def test_one_page_of_a_longer_list_stays_the_user_s_choice(shop, was_paged):
    if was_paged:
        list_job(shop)
        refresh(shop)
    shop.recipe = shop.recipe.but(next=None)
    path = list_job(shop)
    refresh(shop, accept=was_paged)
    del shop.goods[4:]
    refresh(shop)
    add_goods(shop, "oak", "elm", "ash")
    result = refresh(shop)
    assert (result.verdict, result.changes.counts_text) == ("complete", "3 new, 2 gone")
    assert not Recipe.load(path).next


@pytest.mark.parametrize(("count", "verdict"), [(4, "incomplete"), (9, "complete")])
def test_a_job_with_no_record_of_its_list_is_judged_by_its_rows(shop, count, verdict):
    shop.goods, shop.recipe = shop.goods[:count], shop.recipe.but(next=None)
    list_job(shop)
    refresh(shop)
    (job_folder(shop.output) / "lists.json").unlink()
    add_goods(shop, "oak", "elm", "ash")
    assert refresh(shop).verdict == verdict


def test_a_plain_run_to_a_file_takes_the_page_that_its_recipe_names(short):
    Refresh(short.recipe, short.output).check()
    add_goods(short, "oak", "elm", "ash")
    assert Refresh(short.recipe, short.output).check().complete and len(names(short)) == 5


def test_a_link_from_a_row_s_page_to_the_next_row_s_is_no_next_page(short):
    short.recipe = short.recipe.but(follow=Level(link="./a", rows="//p", columns=(Column("Stock", "."),)))
    path = list_job(short)
    refresh(short)
    short.overrides["/item/item-a"] = '<p>Stock of item-a</p><a rel="next" href="/item/item-b">Next</a>'
    assert refresh(short).complete and not Recipe.load(path).follow.next
