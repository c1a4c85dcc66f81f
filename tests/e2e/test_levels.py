"""Whole jobs on the practice site, from real clicks to a workbook, and again from the saved recipe."""

from driving import RIGHT
from running import drop_the_delay, run_to

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.sections.category_menus import sale_price
from pagepluck.core.demo.sections.merged_table import LIBRARIES
from pagepluck.core.demo.sections.reviews import reviewed, reviews_of
from pagepluck.gui.panels.parent_rows import ParentRows
from sites.command import run_command
from sites.saved import table_in


def check_both_ways(user, folder, expected):
    drop_the_delay(user)
    assert run_to(user, folder / "window.xlsx").complete
    assert table_in(folder / "window.xlsx") == expected
    user.window.files.write(folder / "job.toml")
    assert run_command("run", "job.toml", "-o", "command.xlsx", folder=folder).returncode == 0
    assert table_in(folder / "command.xlsx") == expected


def press(user, text):
    user.press(text)
    user.settle()


def right_click(user, target, *entries):
    user.click(target, RIGHT)
    user.choose(*entries)
    user.settle()


def test_prices_across_a_shops_categories(user, practice_site, tmp_path):
    user.open(practice_site + "departments")
    user.click("//h3/a")
    user.click("//p[@class='price']/span")
    press(user, "Add the old price")
    user.click("//h1")
    user.click("//ol[@class='breadcrumb']/li[last()]")
    press(user, "Take all pages")
    right_click(user, "//aside//a", "Repeat for these links")
    # The menu has no link to the page that is shown, so only a run knows its category.
    assert user.window.findChild(ParentRows).model().index(0, 0).data() == "(in the run)"
    assert "4 links" in user.notice("categories")
    shelves = {
        "Poetry": "Poetry",
        "Fiction > Mystery": "Mystery",
        "Fiction > Other worlds > Fantasy": "Fantasy",
        "Fiction > Other worlds > Science fiction": "Science fiction",
        "Outdoors > Travel": "Travel",
        "Outdoors": "Nature",
        "At home > Cookery": "Cookery",
        "At home > History": "History",
    }
    rows = [
        (path, book.title, *prices(book), path.split(" > ")[-1], f"Shop > {path}")
        for path, genre in shelves.items()
        for book in books()
        if book.genre == genre
    ]
    assert len(rows) == len(books())
    header = ("Category", "Title", "Price", "Old price", "Heading", "Breadcrumb")
    check_both_ways(user, tmp_path, [header, *rows])


def prices(book):
    now, before = (sale_price(book), book.price) if sale_price(book) else (book.price, None)
    return now and float(now), before and float(before)


def test_reviews_under_each_product(user, practice_site, tmp_path):
    user.open(practice_site + "reviews")
    user.click("//h3/a")
    user.press(user.window.outline.buttons["follow"])
    user.settle()
    user.click("//th[.='ISBN']/../td")
    user.click("//b[@class='author']")
    press(user, "One row for each")
    user.click("//span[@class='stars']")
    user.click("//p[@class='comment']")
    press(user, "Take all pages")
    right_click(user, "//button", "Before reading the page", "Click every one like this")
    user.wait(lambda: len(user.state.samples.get(1, ())) == 4)
    user.settle()
    assert not any("…" in row[3] for row in user.table())
    user.click_cell([row[0] for row in user.table()].index(""), "ISBN")
    assert user.state.page.url.endswith("/reviews/4")
    user.click("//tt")
    rows = [
        (book.title, book.isbn, *cells)
        for book in reviewed()
        for cells in [(r.reader, r.stars, f"{r.opening} {r.ending}".strip()) for r in reviews_of(book)]
        or [(None, None, None)]
    ]
    check_both_ways(user, tmp_path, [("Title", "ISBN", "Author", "Rating", "Comments"), *rows])


def test_an_encyclopedia_table(user, practice_site, tmp_path):
    user.open(practice_site + "encyclopedia")
    press(user, "Take this list")
    assert "“Whole valley” holds totals" in user.notice("totals row")
    press(user, "Leave it out")
    header = ("County", "Library", "Address", "Volumes Printed", "Volumes Manuscript")
    rows = [(x.county, x.name, "\n".join(x.address), x.printed, x.manuscripts) for x in LIBRARIES]
    check_both_ways(user, tmp_path, [header, *rows])
