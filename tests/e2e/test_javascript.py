"""The practice site's scripted corners, from real clicks to a workbook, and again from the command line."""

from browsing import Browser
from running import drop_the_delay, run_to

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.sections import scripted_login
from pagepluck.core.recipe.levels import needs_browser
from sites.command import run_command
from sites.saved import saved_rows

EVERY_BOOK = [(book.title, book.price and float(book.price)) for book in books()]


def pick_title_and_price(user):
    user.click("//article//h3/a")
    user.click("//p[@class='price']")


def run_javascript(user, address):
    user.open(address)
    if not user.state.visit.rendered:
        assert "built by JavaScript" in user.notice("render")
        user.press("Run JavaScript")
        user.settle()


def check_runs(user, folder, expected, **variables):
    drop_the_delay(user)
    assert run_to(user, folder / "window.xlsx").complete
    assert saved_rows(folder / "window.xlsx") == expected
    user.state.recipe.save(folder / "recipe.toml")
    done = run_command("run", "recipe.toml", "-o", "command.xlsx", folder=folder, **variables)
    assert done.returncode == 0, done.stderr
    assert saved_rows(folder / "command.xlsx") == expected


def test_script_built_list_with_a_scripted_next_button(user, practice_site, tmp_path):
    run_javascript(user, practice_site + "scripted")
    pick_title_and_price(user)
    user.click("//button[.='Next']")
    check_runs(user, tmp_path, EVERY_BOOK)


def test_endless_scroll(user, practice_site, tmp_path):
    run_javascript(user, practice_site + "endless")
    pick_title_and_price(user)
    user.press("Take them all")
    user.settle()
    check_runs(user, tmp_path, EVERY_BOOK)


def test_json_backed_list_needs_no_browser(user, practice_site, tmp_path):
    run_javascript(user, practice_site + "new")
    pick_title_and_price(user)
    user.click("//button[.='Load more']")
    user.press("Read the data")
    user.settle()
    recipe = user.state.recipe
    assert user.state.page.kind == "json"
    assert not needs_browser(recipe, recipe.fetch)
    check_runs(user, tmp_path, EVERY_BOOK)


def test_scripted_login(user, practice_site, tmp_path, private_secrets):
    user.open(practice_site + "club")
    browser = Browser(user)
    browser.type("#member", scripted_login.MEMBER)
    browser.type("#password", scripted_login.PASSWORD)
    browser.click("form button")
    browser.wait_for("article")
    browser.pick()
    assert browser.steps() == [
        "Type “reader” in “Name”, if it is there",
        "Type your password in “Password”, if it is there",
        "Click “Sign in”, if it is there",
    ]
    assert list(private_secrets.entries.values()) == [scripted_login.PASSWORD]
    pick_title_and_price(user)
    secret = {
        "PAGEPLUCK_SECRET_PASSWORD_READER": scripted_login.PASSWORD,
        "PAGEPLUCK_SECRET_PASSWORD_READER_SITE": practice_site,
    }
    check_runs(user, tmp_path, EVERY_BOOK[: scripted_login.PICKS], **secret)
    assert scripted_login.PASSWORD not in (tmp_path / "recipe.toml").read_text()
