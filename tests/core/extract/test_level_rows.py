import pytest

from pagepluck.core import Column, Page, Pick, Recipe, learn, suggest
from pagepluck.core.extract.level_rows import find_rows
from pagepluck.core.extract.table_grid import grid_of
from sites.lists import NAMES, card, cards, page_of

HEADERS = ("Item", "Stock", "Price")


def row(*cells, tag="td"):
    return "<tr>" + "".join(str(c) if str(c).startswith("<t") else f"<{tag}>{c}</{tag}>" for c in cells)


def table(headers, *rows):
    return page_of("<table>", row(*headers, tag="th"), [row(*cells) for cells in rows], "</table>")


def values(recipe, page):
    return [tuple(each.values()) for each in recipe.extract(page, raw=True)]


FIRST = table(HEADERS, *((name, 10 + n, f"${n}.50") for n, name in enumerate(NAMES[:5])))


@pytest.fixture(params=["clicked", "suggested"])
def recipe(request):
    picks = [Pick(name, cell) for name, cell in zip(HEADERS, FIRST.xpath("//td"), strict=False)]
    return learn(FIRST, picks) if request.param == "clicked" else suggest(FIRST)[0]


@pytest.mark.parametrize(
    ("headers", "cells", "expected"),
    [
        (("Item", "Price ▲", "Stock"), ("Saw", "$2", "7"), ("Saw", "7", "$2")),
        (("Item", "Weight", "Price (USD)", "Stock"), ("Saw", "3", "$2", "7"), ("Saw", "7", "$2")),
        (("Item", "Price"), ("Saw", "$2"), ("Saw", None, "$2")),
        (HEADERS, ("Saw", "<td hidden>99</td>", "7", "$2"), ("Saw", "7", "$2")),
        (HEADERS, ('<td colspan="2;">Saw</td>', "$2"), ("Saw", "Saw", "$2")),
        (("Artikel", "Bestand", "Preis"), ("Saw", "7", "$2"), ("Saw", "7", "$2")),
    ],
)
def test_a_column_stays_under_its_header(recipe, headers, cells, expected):
    assert values(recipe, table(headers, cells)) == [expected]


def test_a_repeated_header_is_no_row(recipe):
    assert len(values(recipe, table(HEADERS, ("Saw", 7, "$2"), HEADERS, ("Awl", 8, "$3")))) == 2


def test_a_column_clicked_on_a_page_in_another_order_is_right_on_both():
    recipe = learn(FIRST, [Pick("Item", FIRST.xpath("//td")[0])])
    other = table(("Item", "Price", "Stock"), *((name, "$1.00", n) for n, name in enumerate(NAMES[5:])))
    recipe = learn(other, [Pick("Stock", other.xpath("//td")[2])], keep=recipe)
    assert [values(recipe, page)[1] for page in (FIRST, other)] == [("Bellows", "11"), ("Gouge", "1")]


def test_a_suggested_table_has_every_column_that_is_seen():
    hidden = '<td style="display:none">{}</td>'
    rows = ((name, hidden.format(n), n + 5, n + 5, "each", "") for n, name in enumerate(NAMES))
    page = table(("Item", "Ordered", "Sent", "Unit", "Note"), *rows)
    recipe = suggest(page)[0]
    assert [column.name for column in recipe.columns] == ["Item", "Ordered", "Sent", "Unit", "Note"]
    assert values(recipe, page)[0] == ("Anvil", "5", "5", "each", None)


def test_headers_in_another_table_or_in_roles_name_the_columns():
    body = [row(name, n + 10, f"${n}.50") for n, name in enumerate(NAMES)]
    split = page_of(
        "<div><table>", row(*HEADERS, tag="th"), "</table></div><div><table>", body, "</table></div>"
    )
    lines = [("columnheader", HEADERS), *(("cell", (name, n + 10, "$1")) for n, name in enumerate(NAMES))]
    divs = (
        '<div role="row">' + "".join(f'<div role="{role}">{cell}</div>' for cell in cells) + "</div>"
        for role, cells in lines
    )
    for page in (split, page_of('<div role="table">', divs, "</div>")):
        recipe = suggest(page)[0]
        assert (tuple(column.name for column in recipe.columns), len(values(recipe, page))) == (HEADERS, 10)


def test_spans_are_clamped_to_the_table():
    page = page_of("<table>", '<tr><td rowspan="65534" colspan="1000">a<td>b' * 500, "</table>")
    assert max(map(len, grid_of(page.xpath("//tbody")[0]).values())) < 200


def test_hidden_templates_and_copies_are_no_rows_but_distinct_ones_are_kept():
    hidden = [card(1, classes="product off"), card(7, classes="product off")]
    template = '<div class="product off"><h3><a>{{ name }}</a></h3></div><div class="product off"></div>'
    page = page_of("<style>.off{display:none}</style>", cards(range(4)), hidden, template)
    saved = Recipe(rows="//div[contains(@class,'product')]", columns=(Column("Name", ".//a"),))
    assert len(values(saved, page)) == 8
    assert learn(page, [Pick("Name", page.xpath("//h3/a")[0])]).hidden_rows == "distinct"
    distinct = saved.but(hidden_rows="distinct")
    assert [name for (name,) in values(distinct, page)] == [*NAMES[:4], NAMES[7]]
    assert [record.is_hidden for record in find_rows(page, distinct)] == [False] * 4 + [True]
    assert len(values(saved.but(hidden_rows="none"), page)) == 4
    cloaked = page_of("<style>.product{visibility:hidden}</style>", cards(range(4)))
    assert len(values(saved.but(hidden_rows="none"), cloaked)) == 4


def aria_table(headers, *rows):
    def line(cells, role):
        return '<div role="row">' + "".join(f'<div role="{role}">{cell}</div>' for cell in cells) + "</div>"

    body = [line(cells, "gridcell") for cells in rows]
    return page_of('<div role="grid">', line(headers, "columnheader"), "<div>", body, "</div></div>")


@pytest.mark.parametrize("clicked", [True, False])
def test_columns_follow_headers_that_only_roles_mark(clicked):
    first = aria_table(HEADERS, *((name, 10 + n, f"${n}.50") for n, name in enumerate(NAMES[:5])))
    picks = [
        Pick(name, cell) for name, cell in zip(HEADERS, first.xpath("//*[@role='gridcell']"), strict=False)
    ]
    recipe = learn(first, picks) if clicked else suggest(first)[0]
    later = aria_table(("Item", "Price", "Weight", "Stock"), ("Saw", "$2", "3", "7"))
    assert values(recipe, later) == [("Saw", "7", "$2")]


@pytest.mark.parametrize("take", ["link", "image", "stars", "rating", "yes_no", "path", "@title"])
def test_a_comment_has_nothing_but_its_words(take):
    page = Page.from_bytes(b"<div><!-- Sold out --></div>", "https://shop.example/")
    recipe = Recipe(columns=(Column("Words", "//comment()"), Column("Other", "//comment()", take)))
    assert recipe.extract(page) == [{"Words": "Sold out", "Other": None}]
