"""Which rows a click finds."""

import pytest
from hypothesis import given, settings, strategies as st

from pagepluck.core import Page, Pick, learn
from pagepluck.core.infer.learn_recipe import is_in_list
from sites.lists import NAMES, at, card, cards, column, page_of, price, priced, table, taught, text_at


def test_the_recipe_is_short_and_typed():
    page = page_of(cards(range(4)))
    recipe = taught(page, Name="Anvil", Price="£1.50")
    assert recipe.start == (page.url,)
    assert recipe.rows == "//div[contains(@class,'product')]"
    assert recipe.columns[0].xpath == ".//h3/a"
    assert recipe.columns[1].type == "number"


def test_a_missing_price_leaves_its_cell_empty():
    page = page_of(cards([0, 1]), card(2, ""), cards([3, 4]))
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == [
        *priced([0, 1]),
        ("Chisel", None),
        *priced([3, 4]),
    ]
    assert column(taught(page, Price="£1.50"), page, "Price") == ["£1.50", "£2.50", None, "£4.50", "£5.50"]


def test_equal_rows_both_stay():
    page = page_of(cards([0, 1, 1, 2]))
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced([0, 1, 1, 2])


@pytest.mark.parametrize(
    "intruder",
    [
        '<li class="item"><h2>More tools</h2></li>',
        '<li class="item"><iframe src="/banner"></iframe></li>',
        "<li><a href='https://ads.example/'><img src='/ad.png'></a></li>",
        '<li class="item sponsored"><div class="ad"><h3><a href="/ad">Jigsaw</a></h3><b>£0.10</b></div></li>',
        '<li class="item"><div><small>Sponsored</small><a href="/ad">Jigsaw</a><b>£0.10</b></div></li>',
    ],
)
def test_an_advert_or_heading_between_records_gets_no_row(intruder):
    items = [card(number, classes="item", tag="li") for number in range(5)]
    page = page_of("<ul>", items[:2], intruder, items[2:], "</ul>")
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced(range(5))


def test_like_cards_in_a_sidebar_are_left_out():
    page = page_of(f'<div class="results">{cards(range(4))}</div><aside>{cards([7, 8])}</aside>')
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced(range(4))


def test_plain_links_are_not_mixed_with_the_menus():
    page = page_of("<ul>", (f'<li><a href="/tool/{name}">{name}</a>' for name in NAMES[:4]), "</ul>")
    assert column(taught(page, Name="Bellows"), page, "Name") == NAMES[:4]


LEADS = [
    '<div class="product featured"><h2><a href="/tool/0">Anvil</a></h2><i class="price">£1.50</i></div>',
    '<section class="hero"><div><h2><a href="/tool/0">Anvil</a></h2><p>Best</p><b>£1.50</b></div></section>',
]


@pytest.mark.parametrize("lead", LEADS)
@pytest.mark.parametrize(("first", "second"), [(0, 1), (2, 0)])
def test_a_lead_item_joins_after_one_more_click(lead, first, second):
    page = page_of(lead, f"<div>{cards(range(1, 5))}</div>")
    recipe = taught(page, Pick("Name", at(page, NAMES[second])), Name=NAMES[first], Price=price(first))
    assert table(recipe, page) == priced(range(5))


SECTIONS = [
    "<section><h2>{}</h2><div>{}</div></section>",
    "<h2>{}</h2><div>{}</div>",
    "<h2>{}</h2>{}",
    '<div class="head"><span>{}</span></div>{}',
]


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("clicks", [{"Name": "Anvil", "Kind": "Forge"}, {"Kind": "Wood", "Name": "Drill"}])
def test_a_sections_heading_is_a_column(section, clicks):
    parts = {"Forge": [0, 1], "Wood": [2, 3, 4], "Art": [5]}
    page = page_of(section.format(name, cards(numbers)) for name, numbers in parts.items())
    recipe = taught(page, **clicks)
    assert column(recipe, page, "Name") == NAMES[:6]
    assert column(recipe, page, "Kind") == [name for name, numbers in parts.items() for _ in numbers]


def test_plain_items_under_headings():
    items = [f"<li>{name}</li>" for name in NAMES]
    page = page_of(
        "<div><h2>A to C</h2><ul>",
        items[:3],
        "</ul></div><div><h2>D to F</h2><ul>",
        items[3:6],
        "</ul></div>",
    )
    assert column(taught(page, Name="Anvil"), page, "Name") == NAMES[:6]
    assert table(taught(page, Name="Anvil", Part="A to C"), page)[2:4] == [
        ("Chisel", "A to C"),
        ("Drill", "D to F"),
    ]


def test_the_pages_heading_is_a_column():
    page = page_of(cards(range(3)))
    assert table(taught(page, Name="Anvil", Shop="Hand tools"), page) == [
        (name, "Hand tools") for name in NAMES[:3]
    ]


@pytest.mark.parametrize(("line", "tag"), [('<div class="row">{}</div>', "div"), ("<tr>{}</tr>", "td")])
def test_a_grid_gives_a_row_for_each_card(line, tag):
    lines = "".join(line.format("".join(card(n, tag=tag) for n in range(at, at + 3))) for at in (0, 3, 6))
    page = page_of(f"<table>{lines}</table>" if tag == "td" else lines)
    assert table(taught(page, Name="Anvil", Price="£2.50"), page) == priced(range(9))


RUNS = [
    ("<dl>{}</dl>", "<dt>{}</dt>", "<dd>{}</dd>"),
    ("<table>{}</table>", "<tr><td><b>{}</b></td><td>new</td></tr>", '<tr><td colspan="2">{}</td></tr>'),
    (
        "{}<p>Prices include tax.</p>",
        "<h3>{}</h3><p>Made of steel, and meant to last.</p>",
        '<p class="cost">{}</p>',
    ),
]


@pytest.mark.parametrize(("frame", "start", "rest"), RUNS)
def test_a_record_of_several_siblings_is_one_row(frame, start, rest):
    page = page_of(
        frame.format("".join(start.format(NAMES[n]) + rest.format(price(n)) * (n != 2) for n in range(5)))
    )
    wanted = [*priced([0, 1]), ("Chisel", None), *priced([3, 4])]
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == wanted
    assert table(taught(page, Price="£2.50", Name="Bellows"), page) == [row[::-1] for row in wanted]


def test_records_that_are_only_lines_of_text():
    page = page_of(
        "<p>", (f"<a href='/tool/{n}'>{NAMES[n]}</a> {price(n) * (n != 1)}<br>" for n in range(4)), "</p>"
    )
    recipe = taught(page, Pick("Price", text_at(page, "£1.50")), Name="Anvil")
    assert table(recipe, page) == [*priced([0]), ("Bellows", None), *priced([2, 3])]


def test_sloppy_markup():
    rows = "".join(f"<TR><TD><FONT size=2><B>{NAMES[n]}<TD><P>{price(n)}" for n in range(4))
    page = page_of(f"<TABLE><TR><TD><B>Tool<TD><B>Cost{rows}<TR><TD>Total<TD>£12.00</TABLE>")
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced(range(4))


def test_generated_and_state_classes_are_not_relied_on():
    def shop(build, numbers):
        return page_of(
            f'<div class="css-{build}0a"><ul>',
            (
                f'<li class="css-{build}1k {"odd" if n % 2 else "even"} post-{1200 + n}">'
                f'<a class="sc-{build} {"active" * (n == 0)}" href="/tool/{n}">{NAMES[n]}</a>'
                f'<span class="Card_cost__{build}X">{price(n)}</span></li>'
                for n in numbers
            ),
            "</ul></div>",
        )

    recipe = taught(shop("1x9f", range(4)), Name="Anvil", Price="£1.50")
    assert table(recipe, shop("7q2z", range(4, 9))) == priced(range(4, 9))


def test_a_class_that_only_the_next_page_adds_loses_no_row():
    recipe = taught(page_of(cards(range(3))), Name="Anvil", Price="£1.50")
    sale = card(4, '<p class="old-price">£9.00</p><p class="price low">£5.50</p>', "product on-sale")
    assert table(recipe, page_of(card(3), sale)) == priced([3, 4])


def test_nested_replies_are_rows_too():
    def comment(n, replies=""):
        return f'<li class="comment"><b class="by">{NAMES[n]}</b><p>Reply {n}</p><ol>{replies}</ol></li>'

    page = page_of("<ol>", comment(0, comment(1, comment(2))), comment(3), comment(4), "</ol>")
    assert table(taught(page, By="Anvil", Text="Reply 0"), page) == [
        (NAMES[n], f"Reply {n}") for n in range(5)
    ]


def test_another_table_on_the_page_stays_apart():
    def listing(header, numbers):
        rows = "".join(f"<tr><td>{NAMES[n]}<td>{price(n)}" for n in numbers)
        return f"<table><tr><th>Tool<th>{header}{rows}</table>"

    page = page_of(listing("Cost", range(3)), listing("Postage", range(3, 6)), listing("Cost", range(6, 8)))
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced([0, 1, 2, 6, 7])


@pytest.mark.parametrize(
    ("frame", "item"),
    [("<select>{}</select>", "<option>{}</option>"), ("<svg>{}</svg>", "<g><rect/><text>{}</text></g>")],
)
def test_options_and_drawings(frame, item):
    page = page_of(frame.format("".join(map(item.format, NAMES[:4]))))
    assert column(taught(page, Name="Anvil"), page, "Name") == NAMES[:4]


def test_a_value_that_does_not_repeat_gives_one_row():
    page = Page.from_bytes(b"<h1>Anvil</h1><p class=price>5</p>")
    assert learn(page, [Pick("Name", at(page, "Anvil"))]).extract(page) == [{"Name": "Anvil"}]


def test_repeats_tells_records_from_the_parts_of_one_thing():
    facts = "<table><tr><th>Weight<td>2 kg<tr><th>Maker<td>Acme<tr><th>Year<td>1999</table>"
    specs = "<ul><li><b>Size:</b> large<li><b>Colour:</b> <i>red</i><li><b>Finish:</b> matt</ul>"
    story = "<div><p>It is heavy.</p><p>It is hard.</p><p>It lasts.</p></div>"
    page = page_of(facts, specs, story, f"<div>{cards(range(3))}</div>")
    texts = ["Hand tools", "Acme", "red", "It is hard.", "Bellows", "£1.50"]
    assert [text for text in texts if is_in_list(page, at(page, text))] == ["Bellows", "£1.50"]


@settings(max_examples=40, deadline=None)
@given(st.lists(st.booleans(), min_size=2, max_size=9), st.data())
def test_any_rows_may_be_clicked_and_any_prices_missing(has_price, data):
    has_price = [True, *has_price]
    page = page_of(card(n, None if has else "") for n, has in enumerate(has_price))
    named = data.draw(st.sampled_from(range(len(has_price))))
    costed = data.draw(st.sampled_from([n for n, has in enumerate(has_price) if has]))
    recipe = taught(page, Name=NAMES[named], Price=price(costed))
    assert table(recipe, page) == [(NAMES[n], price(n) if has else None) for n, has in enumerate(has_price)]


def lines(numbers, line='<tr><td><a href="/tool/{0}">{1}</a><td>{2}'):
    return "".join(line.format(n, NAMES[n], price(n)) for n in numbers)


SIX = range(6)
LAYOUTS = {
    "a copy for phones": f'<div class="wide">{cards(SIX)}</div><div class="narrow">{cards(SIX)}</div>',
    "a hidden template": cards(SIX) + card(9).replace("Jigsaw", "{{name}}").replace("<div", "<div hidden"),
    "extras under a heading": f"<div>{cards(SIX)}</div><h2>You may also like</h2><div>{cards([7, 8])}</div>",
    "rows of two tags": "".join(card(n, tag="article" if n % 3 else "div") for n in SIX),
    "some rows wrapped": f'<div class="hot"><i>Hot</i>{card(0)}</div>{cards(range(1, 6))}',
    "a table for each record": "<table><tr><td><b>Tool</b><td><b>Cost</b></table>"
    + lines(SIX, '<table><tr><td><a href="/tool/{0}">{1}</a><td>{2}</table>'),
    "a header that comes again": "<table>"
    + "".join(f"<tr><td>Name<td>Cost{lines(range(n, n + 3))}" for n in (0, 3))
    + "</table>",
    "two lines a record": "<table>"
    + lines(SIX, '<tr class="a"><td><a href="/tool/{0}">{1}</a><td>new<tr class="b"><td>Lot {0}<td>{2}')
    + "</table>",
    "a grid with empty cells": "<table>"
    + "<tr>".join(lines(n, '<td><a href="/tool/{0}">{1}</a><br><b>{2}</b>') for n in (range(4), [4, 5]))
    + "<td><td></table>",
    "paragraphs among prose": "<p>Welcome to <b>our</b> list.</p>"
    + lines(SIX, "<p><b>{1}</b> - <i>{2}</i></p>"),
    "cards that hold a list": lines(SIX, "<div><h3>{1}</h3><ul><li>{0} sold<li>{2}<li>Steel</ul></div>"),
}


@pytest.mark.parametrize("markup", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("row", [0, 5])
def test_awkward_layouts(markup, row):
    page = page_of(markup)
    assert table(taught(page, Name=NAMES[row], Price=price(row)), page) == priced(SIX)


def test_the_heading_that_names_a_page_is_no_row_beside_a_panel_like_it():
    panels = "".join(
        f'<div class="box"><h1>{heading}</h1><p class="a">On {heading}</p><a href="/{n}">More</a></div>'
        for n, heading in enumerate(["Oak desk", "Popular categories"])
    )
    for title, is_listed in [("Oak desk - Shop", False), ("News", True)]:
        page = Page.from_bytes(f"<title>{title}</title>{panels}".encode())
        assert is_in_list(page, page.xpath("//h1")[0]) == is_listed


def test_a_first_record_without_figures_is_no_header():
    page = page_of("<table><tr><td>Jigsaw<td>Sold out", lines(range(3), "<tr><td>{1}<td>{2}"), "</table>")
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == [
        ("Jigsaw", "Sold out"),
        *priced(range(3)),
    ]


@pytest.mark.parametrize(
    "marked",
    [
        card(2, classes="item sponsored", tag="li"),
        card(2, classes="item promo-bold", tag="li"),
        card(2, f'<p class="price">{price(2)}</p><small>Sponsored</small>', "item", "li"),
    ],
)
def test_a_sponsored_or_highlighted_item_in_ordinary_markup_is_a_record(marked):
    items = [marked if n == 2 else card(n, classes="item", tag="li") for n in range(5)]
    page = page_of("<ul>", items, "</ul>")
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced(range(5))


@pytest.mark.parametrize(
    "cell", ["<td>{}", "<td class=cell>{}", "<td><div>{}</div>", "<td><p class=cell>{}</p>"]
)
@pytest.mark.parametrize("width", [14, 40])
def test_a_wide_tables_rows_are_its_lines_and_not_its_cells(cell, width):
    head = "".join(f"<th>Fact {n}" for n in range(width))
    lines = (
        "<tr>" + "".join(cell.format(f"{name} part {n}" if n else name) for n in range(width))
        for name in NAMES
    )
    page = page_of(f"<table><thead><tr>{head}<tbody>{''.join(lines)}</table>")
    assert column(taught(page, Name="Anvil"), page, "Name") == list(NAMES)
