"""Watching the practice shop from the command line, while it changes."""

from zipfile import ZipFile

import pytest

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.sections.changing_shop import books_of_day
from sites.command import run_command
from sites.watched import changes_in, go_to_day, market_recipe, sheet


def price_changes(before, after):
    old = {book.id: book.price for book in books_of_day(before)}
    changed = [book for book in books_of_day(after) if old.get(book.id, book.price) != book.price]
    return [("changed", book.title, "Price", float(old[book.id]), float(book.price)) for book in changed]


@pytest.fixture
def watch(practice_site, tmp_path):
    """Checks the market on a day, and gives the exit status and what was said."""
    market_recipe(practice_site).save(tmp_path / "market.toml")

    def check(day):
        go_to_day(practice_site, day)
        done = run_command("watch", "market.toml", "-o", "market.xlsx", folder=tmp_path)
        return done.returncode, done.stderr

    return check


def test_prices_change_then_a_page_fails_then_the_shop_is_redesigned(watch, tmp_path):
    workbook = tmp_path / "market.xlsx"
    status, said = watch(1)
    assert status == 0, said
    assert (status, changes_in(workbook, "Title")) == (0, [])
    assert "told apart by: Link" in said

    assert watch(2)[0] == 0
    gone, new = books()[6], books()[-1]
    assert [change[:2] for change in changes_in(workbook, "Title") if change[0] != "changed"] == [
        ("gone", gone.title),
        ("new", new.title),
    ]
    assert changes_in(workbook, "Title")[1:-1] == price_changes(1, 2) != []

    status, said = watch(3)
    assert status == 1
    assert changes_in(workbook, "Title") == price_changes(2, 3) != []
    assert "59 rows could not be checked" in said
    _, title, _, old, cheaper = price_changes(1, 2)[0]
    assert [row[title] for row in sheet(workbook, "Over time")] == [old, cheaper, cheaper]
    assert "xl/charts/chart1.xml" in ZipFile(workbook).namelist()

    good = workbook.read_bytes()
    status, said = watch(4)
    assert (status, workbook.read_bytes()) == (1, good)
    assert "No rows were found, where the last check had 99" in said

    proposal = tmp_path / "market.repaired.toml"
    assert "Price: found again" in said
    assert proposal.name in said
    proposal.replace(tmp_path / "market.toml")
    assert watch(4)[0] == 0
    assert [
        (row["Title"], row["Author"], row["Price"], row["Rating"]) for row in sheet(workbook, "Rows")
    ] == [
        (book.title, book.author, book.price and float(book.price), book.rating and float(book.rating))
        for book in books_of_day(4)
    ]
    assert changes_in(workbook, "Title") == []
