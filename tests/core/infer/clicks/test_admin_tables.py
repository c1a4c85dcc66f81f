"""A back office's table, whose rows have a tick box and links that change the record."""

import pytest

from pagepluck.core import Page, Recipe, run, suggest
from pagepluck.core.infer.clicks.interpret import interpret_click
from pagepluck.core.infer.clicks.learn_context import Click, LearnContext, PickOptions
from pagepluck.core.recipe import Column, Fetch, Level, WholeSite
from sites.lists import NAMES
from sites.server import Site

STYLE = "<style>.sr-only{position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)}</style>"


def markup(delete_cell=""):
    rows = "".join(
        f"<tr><th><label class=sr-only>Select {name}</label><input type=checkbox>"
        f"<td><strong><a class=row-title href=/item/{n}>{name}</a></strong>"
        f"<div><span class=trash><a href='/item?id={n}&action=trash'>Bin</a></span></div>"
        f"<td class=tags><a href=/?tag=a{n}>oak {n}</a>, <a href=/?tag=b{n}>elm {n}</a>"
        f"{delete_cell.format(n)}"
        for n, name in enumerate(NAMES)
    )
    head = "<tr><td><label class=sr-only>Select all</label><input type=checkbox><th>Title<th>Keywords"
    return f"{STYLE}<table><thead>{head}{'<th>Do' * bool(delete_cell)}<tbody>{rows}</table>"


@pytest.mark.parametrize("delete_cell", ["", "<td><a href=/item/{}/delete>Delete</a>"])
def test_the_offer_has_no_tick_boxes_and_no_links_that_delete(delete_cell):
    page = Page.from_bytes(markup(delete_cell).encode(), "https://office.test/")
    cells = [str(cell) for cell in suggest(page)[0].extract(page)[0].values()]
    assert cells[0] == NAMES[0]
    assert not any(word in cell for cell in cells for word in ("Select", "action=trash", "/delete"))


@pytest.mark.parametrize(("xpath", "name"), [("//strong/a", "Title"), ("//td[@class='tags']/a", "Keywords")])
def test_a_clicked_value_is_named_by_its_header(xpath, name):
    page = Page.from_bytes(markup().encode(), "https://office.test/")
    outcome = interpret_click(LearnContext(page, Level()), Click(page.xpath(xpath)[0]), PickOptions())
    assert outcome.column == name


def test_a_whole_site_run_opens_no_link_that_deletes(tmp_path):
    opened = []

    def other(seen):
        opened.append(seen.path)
        return "<h1>An item</h1>"

    with Site({"/": markup(), "*": other}) as site:
        recipe = Recipe(start=(site.url("/"),), columns=(Column("Title", "//h1"),), site=WholeSite(1))
        run(recipe.but(fetch=Fetch(delay=0)), tmp_path / "rows.csv")
    assert "/item/0" in opened and "/item" not in {path.partition("?")[0] for path in opened}
