"""The practice site's scripted corners, from real clicks to a workbook, and again from the command line."""

import os
import subprocess
import sys

import openpyxl
import pytest
from browsing import Browser
from running import run_to

from pagepluck.core import demo
from pagepluck.core.demo.books import books
from pagepluck.core.demo.corners import club
from pagepluck.core.fetch.rendering import needs_browser

EVERY_BOOK = [(book.title, book.price and float(book.price)) for book in books()]


@pytest.fixture
def shop():
    with demo.serve() as url:
        yield url


def pick_title_and_price(user):
    user.click("//article//h3/a")
    user.click("//p[@class='price']")


def run_javascript(user, address):
    user.open(address)
    assert "built by JavaScript" in user.notice("render")
    user.press("Run JavaScript")
    user.settle()


def rows_of(path):
    return list(openpyxl.load_workbook(path).worksheets[0].iter_rows(min_row=2, values_only=True))


def check_runs(user, folder, expected, **variables):
    assert run_to(user, folder / "window.xlsx").complete
    assert rows_of(folder / "window.xlsx") == expected
    user.state.recipe.save(folder / "recipe.toml")
    no_display = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, "-c", "from pagepluck.core.cli import main; raise SystemExit(main())"]
    command += ["run", "recipe.toml", "-o", "command.xlsx"]
    done = subprocess.run(command, cwd=folder, env=no_display | variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert rows_of(folder / "command.xlsx") == expected


def test_script_built_list_with_a_scripted_next_button(user, shop, tmp_path):
    run_javascript(user, shop + "scripted")
    pick_title_and_price(user)
    user.click("//button[.='Next']")
    check_runs(user, tmp_path, EVERY_BOOK)


def test_endless_scroll(user, shop, tmp_path):
    run_javascript(user, shop + "endless")
    pick_title_and_price(user)
    user.press("Take them all")
    user.settle()
    check_runs(user, tmp_path, EVERY_BOOK)


def test_json_backed_list_needs_no_browser(user, shop, tmp_path):
    run_javascript(user, shop + "new")
    pick_title_and_price(user)
    user.click("//button[.='Load more']")
    user.press("Read the data")
    user.settle()
    recipe = user.state.recipe
    assert user.state.page.kind == "json"
    assert not needs_browser(recipe, recipe.fetch)
    check_runs(user, tmp_path, EVERY_BOOK)


def test_scripted_login(user, shop, tmp_path, private_secrets):
    user.open(shop + "club")
    browser = Browser(user)
    browser.type("#member", club.MEMBER)
    browser.type("#password", club.PASSWORD)
    browser.click("form button")
    browser.wait_for("article")
    browser.pick()
    assert browser.steps() == [
        "Type “reader” in “Name”, if it is there",
        "Type your password in “Password”, if it is there",
        "Click “Sign in”, if it is there",
    ]
    assert list(private_secrets.entries.values()) == [club.PASSWORD]
    pick_title_and_price(user)
    secret = {
        "PAGEPLUCK_SECRET_PASSWORD_READER": club.PASSWORD,
        "PAGEPLUCK_SECRET_PASSWORD_READER_SITE": shop,
    }
    check_runs(user, tmp_path, EVERY_BOOK[: club.PICKS], **secret)
    assert club.PASSWORD not in (tmp_path / "recipe.toml").read_text()
