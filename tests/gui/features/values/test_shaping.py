"""Splitting a column, and giving a lower level's rows a sheet, at the window."""

from pagepluck.core import Column, Level, Recipe, run
from sites.catalogue import QUICK
from sites.saved import sheets_in
from sites.server import Site

JOBS = ["Leeds · £32,000 · Full time", "York · £28,500", "Hull · £30,000 · Part time · Nights"]


def test_a_column_is_split_into_named_and_typed_columns(user):
    with Site({"/": "<html lang=en><ul>" + "".join(f"<li><p>{job}</p>" for job in JOBS)}) as site:
        user.open(site.url("/"))
        user.state.edit("Jobs", Recipe(start=(site.url("/"),), rows="//li", columns=(Column("Job", "./p"),)))
        user.settle()
        user.column_menu("Job")
        user.choose("Split into columns…")
        dialog = user.dialog()
        user.settle()
        assert (dialog.at.placeholderText(), dialog.count.value()) == ("·", 4)
        user.type_into(dialog.values.cellWidget(0, 1), "Pay")
        dialog.count.stepDown()
        user.settle()
        user.press("OK")
        user.settle()
    assert user.names() == ["Job 1", "Pay", "Job 3"]
    assert user.table()[2] == ["Hull", "£30,000", "Part time · Nights"]
    assert user.state.recipe.columns[1].type == "number"


def test_reviews_are_put_on_a_sheet_of_their_own(user, tmp_path):
    pages = {"/": "<li><a href=/oak>Oak</a><li><a href=/ash>Ash</a>"}
    pages |= {"/oak": "<h1>A-1</h1><p>Good</p><p>Bad</p>", "/ash": "<h1>A-2</h1>"}
    below = Level(link="./a", rows="//p", columns=(Column("Code", "//h1", once=True), Column("Review", ".")))
    with Site(pages) as site:
        user.open(site.url("/"))
        columns = (Column("Name", "./a"),)
        user.state.edit(
            "Shop", Recipe(start=(site.url("/"),), rows="//li", columns=columns, follow=below, fetch=QUICK)
        )
        user.settle()
        user.column_menu("Review")
        user.choose("Put these rows on their own sheet…")
        dialog = user.dialog()
        user.type_into(dialog.name, "a/b")
        user.press("OK")
        assert "without" in dialog.problem.text()
        user.type_into(dialog.name, "Reviews")
        user.press("OK")
        user.state.recipe.save(tmp_path / "shop.toml")
        run(Recipe.load(tmp_path / "shop.toml"), tmp_path / "shop.xlsx")
    sheets = sheets_in(tmp_path / "shop.xlsx")
    assert sheets["Rows"] == [("Name", "Code"), ("Oak", "A-1"), ("Ash", "A-2")]
    assert sheets["Reviews"] == [("Code", "Review"), ("A-1", "Good"), ("A-1", "Bad")]
