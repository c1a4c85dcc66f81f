import pytest
from driving import RIGHT
from PySide6.QtCore import Qt
from running import drop_the_delay, run_to

from sites.saved import saved_rows
from sites.server import Site


def open_details(user):
    user.click("//h3/a")
    user.press(user.window.outline.buttons["follow"])
    user.settle()


def test_a_menu_goes_above_a_list_and_its_detail_page_and_comes_off_again(user, practice_site):
    user.open(practice_site + "departments")
    open_details(user)
    user.click("//th[.='ISBN']/../td")
    user.window.outline.levels.setCurrentIndex(0)
    user.settle()
    before, table = user.state.recipe, user.table()
    user.click("//aside//a", RIGHT)
    user.choose("Repeat for these links")
    user.settle()
    tabs = user.window.outline.levels
    assert [tabs.tabText(n) for n in range(tabs.count())] == ["Menu", "List page", "Detail page"]
    assert user.table()[: len(table)] == table
    user.press("Show the menu")
    user.settle()
    assert [row[:2] for row in user.table()[:2]] == [["Poetry", table[0][0]], ["Fiction", "(in the run)"]]
    user.choose_from("edit", "Undo Repeat for these links")
    user.settle()
    assert (user.state.recipe, user.table()) == (before, table)
    assert user.state.visits[1].page.url.startswith(practice_site + "books/")


@pytest.fixture
def tools(user):
    """A recipe for a menu, made on the page of Saws. Tools lists the products of both its subcategories."""
    menu = (
        "<aside><ul><li><a href=/Tools>Tools</a><ul><li><a href=/Saws>Saws</a>"
        "<li><a href=/Files>Files</a></ul><li><a href=/Lamps>Lamps</a><li><a href=/Mops>Mops</a></ul></aside>"
    )
    shelves = {name: [f"{name}{n}" for n in range(6)] for name in ("Saws", "Files", "Lamps", "Mops")}
    shelves["Tools"] = shelves["Saws"] + shelves["Files"]
    routes = {f"/p/{name}": f"<h1>{name}</h1><p>Code of {name}</p>" for s in shelves.values() for name in s}
    for name, shelf in shelves.items():
        cards = [f"<article><h3><a href=/p/{each}>{each}</a></h3></article>" for each in shelf]
        routes[f"/{name}"] = f"{menu}<main>{''.join(cards[1:])}<a rel=next href=/{name}/2>Next</a></main>"
        routes[f"/{name}/2"] = f"{menu}<main>{cards[0]}</main>"
    with Site(routes) as shop:
        user.open(shop.url("/Saws"))
        drop_the_delay(user)
        user.click("//a[@rel='next']")
        open_details(user)
        user.click("//p")
        show_level(user, 0)
        user.click("//a[.='Lamps']", RIGHT)
        user.choose("Repeat for these links")
        user.settle()
        yield


def show_level(user, depth):
    user.window.outline.levels.setCurrentIndex(depth)
    user.settle()


def test_a_subcategory_is_left_out_by_a_click_and_its_rows_leave_the_previews(user, tools, tmp_path):
    user.press("Show the menu")
    user.settle()
    assert "next" not in user.notices()
    assert user.table()[1] == ["Lamps", "Lamps1", "(in the run)"]
    for name in ("Saws", "Mops"):
        user.click(f"//aside//a[.='{name}']")
        user.press("Not this one")
        user.settle()
    assert len(user.names()) == 3 and [row[0] for row in user.table()] == ["Tools > Files", "Lamps"]
    user.click("//aside//a[.='Mops']")
    user.press("Take this one too")
    user.settle()
    assert "Files, Lamps, Mops" in user.notice("chosen categories")
    for depth in (2, 1):
        show_level(user, depth)
        assert user.state.depth == depth and user.table() and "Saws" not in str(user.table())
    assert run_to(user, tmp_path / "shop.xlsx").complete
    found = {row[1] for row in saved_rows(tmp_path / "shop.xlsx")}
    assert found == {f"{name}{n}" for name in ("Files", "Lamps", "Mops") for n in range(6)}


def test_categories_are_ticked_in_a_dialog(user, tools):
    whole = user.state.recipe
    user.press("Choose the categories…")
    dialog = user.dialog()
    user.press("Tick none")
    assert user._button("OK", None) is None
    dialog.list.topLevelItem(1).setCheckState(0, Qt.CheckState.Checked)
    user.press("OK")
    user.settle()
    assert {row[0][:-1] for row in user.table()} == {"Lamps"}
    user.press(user.window.outline.buttons["rows"])
    user.choose("Choose the categories…")
    user.press("Tick all")
    user.press("OK")
    assert user.state.recipe == whole


def test_an_empty_category_opens_and_its_tiles_become_subcategories(user, tmp_path):
    menu = "<nav><a href=/Tea>Tea</a> <a href=/Jam>Jam</a></nav>"
    shelves = {
        name: "".join(f"<li class=item><h3>{name} {n}</h3>" for n in range(3))
        for name in ("Tea", "Fig", "Plum")
    }
    tiles = "<div class=tiles><div><a href=/Fig>Fig</a></div><div><a href=/Plum>Plum</a></div></div>"
    with Site(
        {f"/{name}": f"{menu}<ul>{shelf}" for name, shelf in shelves.items()} | {"/Jam": menu + tiles}
    ) as shop:
        user.open(shop.url("/Tea"))
        user.click("//h3")
        user.click("//nav/a", RIGHT)
        user.choose("Repeat for these links")
        user.press("Show the menu")
        user.settle()
        user.click_cell(1, "Title")
        user.click("//div/a", RIGHT)
        user.choose("These links are subcategories")
        user.settle()
        assert "waiting" not in user.notices()
        assert run_to(user, tmp_path / "shop.jsonl").rows == 9
    assert "Jam > Plum" in str(saved_rows(tmp_path / "shop.jsonl")[-1])


def test_repeated_values_can_share_a_cell(user, practice_site):
    user.open(practice_site + "reviews")
    open_details(user)
    user.click("//th[.='ISBN']/../td")
    assert "repeats" not in user.notices()
    user.click("//b[@class='author']")
    user.press("All in one cell")
    user.settle()
    assert user.state.preview.rows[0].raw[1] == "Fenella\nGideon\nHesper"


@pytest.fixture
def two_layouts(user):
    cards = "".join(f"<li><h3><a href=/{n}>Kettle {n}</a></h3>" for n in range(9))
    usual = "<h1>Kettle {0}</h1><p class=maker>Maker {0}</p><div class=notes>{1}</div>"
    notes = "".join(
        f"<div class=note><h4>Note {n}</h4><p>It boils in {n} minutes.</p></div>" for n in range(4)
    )
    odd = "<h1>Kettle 8</h1><span id=by>Maker 8</span><ol>" + "<li><em>Old note</em> from the archive" * 3
    routes = {"/": f"<ul>{cards}</ul>"} | {f"/{n}": usual.format(n, notes) for n in range(8)} | {"/8": odd}
    with Site(routes) as served:
        user.open(served.url("/"))
        open_details(user)
        yield


def open_last_row(user, name):
    user.window.outline.levels.setCurrentIndex(0)
    user.settle()
    user.click_cell(8, name)
    assert name in user.notice("waiting")


def test_a_cell_still_to_come_opens_its_page_and_a_pick_there_adds_a_way(user, two_layouts):
    user.click("//p[@class='maker']")
    first = user.state.level.columns[0]
    open_last_row(user, first.name)
    user.click("//span")
    assert user.state.level.columns[0].but(otherwise=()) == first
    assert user.table()[:2] == [["Maker 8"], ["Maker 0"]]


def test_a_page_with_rows_of_another_kind_gets_those_too(user, two_layouts):
    user.click("//h4")
    user.press("One row for each")
    user.settle()
    open_last_row(user, user.names()[0])
    user.click("//em")
    assert user.table()[:4] == [["Old note"]] * 3 + [["Note 0"]]
