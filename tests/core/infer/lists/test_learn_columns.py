"""Which value a click finds in each row."""

import pytest

from pagepluck.core import Pick, learn
from pagepluck.core.document.nodes import as_node
from sites.lists import NAMES, at, card, cards, column, page_of, price, priced, table, taught, text_at


def page_with(*insides):
    return page_of(card(number, inside) for number, inside in enumerate(insides))


@pytest.mark.parametrize("classes", ['class="note"', ""])
def test_a_value_is_a_span_in_some_rows_and_a_p_in_others(classes):
    page = page_with(
        *(f"<{tag} {classes}>{word}</{tag}>" for tag, word in zip(["span", "p"] * 2, "abcd", strict=True))
    )
    assert column(taught(page, Note="a"), page, "Note") == list("abcd")


@pytest.mark.parametrize(
    ("frame", "fact"),
    [
        ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
        ("<ul>{}</ul>", "<li><b>{}:</b> <span>{}</span></li>"),
        ("<table>{}</table>", "<tr><td>{}</td><td>{}</td></tr>"),
        ("<p>{}</p>", "{}: <i>{}</i> "),
        ("{}", '<div class="fact"><span class="key">{}</span><span class="value">{}</span></div>'),
        ("{}", '<div><i class="icon icon-{}"></i><span>{}</span></div>'),
    ],
)
def test_values_follow_their_label(frame, fact):
    records = [
        {"Maker": "Acme", "Colour": "red"},
        {"Colour": "blue", "Maker": "Bolt"},
        {"Maker": "Crux"},
        {"Origin": "Peru", "Maker": "Dent", "Colour": "green"},
        {"Maker": "Edge", "Origin": "Chad"},
    ]
    page = page_with(
        *(frame.format("".join(fact.format(*pair) for pair in each.items())) for each in records)
    )
    assert column(taught(page, Colour="red"), page, "Colour") == ["red", "blue", None, "green", None]
    assert column(taught(page, Name="Anvil", Maker="Acme"), page, "Maker") == [
        each["Maker"] for each in records
    ]


def test_values_follow_their_unit():
    facts = [["3 beds", "2 baths"], ["1 bath"], ["1 bed", "1 bath", "90 sq m"], ["4 beds", "3 baths"]]
    page = page_with(*("<ul>" + "".join(f"<li>{fact}" for fact in each) + "</ul>" for each in facts))
    recipe = taught(page, Beds="3 beds", Baths="2 baths")
    assert table(recipe, page) == [
        ("3 beds", "2 baths"),
        (None, "1 bath"),
        ("1 bed", "1 bath"),
        ("4 beds", "3 baths"),
    ]


@pytest.mark.parametrize("fact", ["<p><b>{}</b><br>{}</p>", "<p>{}:<br>{}</p>", "<b>{}:</b> {}<br>"])
def test_a_value_that_shares_an_element_with_its_label(fact):
    maker, town = (lambda value, label=label: fact.format(label, value) for label in ("Maker", "Town"))
    page = page_with(maker("Acme") + town("Leeds"), town("York"), maker("Crux") + town("Hull"), maker("Dent"))
    node = text_at(page, "Leeds")
    for picked in (node, as_node(node)):
        assert column(taught(page, Pick("Town", picked), Name="Anvil"), page, "Town") == [
            "Leeds",
            "York",
            "Hull",
            None,
        ]


SALES = [
    '<p class="price"><del>£9.00</del> £2.50</p>',
    '<p class="price"><s>£9.00</s> <b>£2.50</b></p>',
    '<del><p class="price">£9.00</p></del><ins><p class="price">£2.50</p></ins>',
    '<p class="price old">£9.00</p><p class="price">£2.50</p>',
    '<p class="price" style="text-decoration: line-through">£9.00</p><p class="price">£2.50</p>',
    '<span class="was-price">£9.00</span><span class="sale-price">£2.50</span>',
    '<p class="price">£2<sup>50</sup></p>',
]


@pytest.mark.parametrize("sale", SALES)
def test_the_price_is_the_current_one(sale):
    page = page_with(None, sale, None, None)
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced(range(4))


@pytest.mark.parametrize("sale", SALES[1:6])
def test_a_click_on_a_sale_price_finds_plain_prices_too(sale):
    page = page_with(None, sale, None, None)
    recipe = taught(page, Price="£2.50", Was="£9.00")
    assert table(recipe, page) == [("£1.50", None), ("£2.50", "£9.00"), ("£3.50", None), ("£4.50", None)]


def test_another_field_does_not_fill_a_gap():
    page = page_with(None, '<p class="stock">Sold out</p>', None)
    assert column(taught(page, Price="£1.50"), page, "Price") == ["£1.50", None, "£3.50"]


def test_a_badge_does_not_shift_a_plain_value():
    page = page_with(
        *(f"{'<span class=badge>New</span>' * (n == 1)}<span>{price(n)}</span>" for n in range(4))
    )
    assert table(taught(page, Name="Anvil", Price="£1.50"), page) == priced(range(4))


def test_a_card_wide_link_gives_its_address():
    page = page_of(
        f'<a class="tile" href="/tool/{n}"><h3>{NAMES[n]}</h3><i>{price(n)}</i></a>' for n in range(3)
    )
    recipe = taught(page, Pick("Link", at(page, "Anvil"), take="link"), Name="Anvil")
    assert table(recipe, page) == [(NAMES[n], f"https://shop.example/tool/{n}") for n in range(3)]


@pytest.mark.parametrize("real", ['data-src="/{}.jpg"', 'srcset="/small.jpg 200w, /{}.jpg 800w"'])
def test_the_real_image_behind_a_placeholder(real):
    page = page_of(
        f'<figure><img src="/blank.gif" {real.format(n)}><p>{NAMES[n]}</p></figure>' for n in range(3)
    )
    recipe = learn(page, [Pick("Image", page.xpath("//img")[0], take="image")])
    assert column(recipe, page, "Image") == [f"https://shop.example/{n}.jpg" for n in range(3)]


def test_attributes_comments_and_parts_of_them():
    page = page_with(*(f'<i title="Rated {n + 2} of 5"></i><!-- lot {n} -->' for n in range(3)))
    picks = [
        Pick("Whole", page.xpath("//i/@title")[0]),
        Pick("Stars", page.xpath("//i")[0], take="@title", part="2"),
        Pick("Lot", page.xpath("//comment()")[0]),
    ]
    assert table(learn(page, picks), page) == [
        (f"Rated {n + 2} of 5", str(n + 2), f"lot {n}") for n in range(3)
    ]


def test_a_part_of_a_value():
    page = page_with(
        *(f"<p>Made in {town}, {1990 + n}</p>" for n, town in enumerate(["Hull", "York", "St Ives"]))
    )
    recipe = learn(page, [Pick("Year", at(page, "Made in Hull, 1990"), part="1990")])
    assert column(recipe, page, "Year") == ["1990", "1991", "1992"]


@pytest.mark.parametrize(
    "tag", ['<a class="tag" href="/tag/{0}">{0}</a>', '<li><a href="/tag/{0}">{0}</a></li>']
)
def test_joining_a_rows_tags(tag):
    tags = [["iron", "heavy"], [], ["wood", "sharp", "small"], ["wood"]]
    page = page_with(*(f'<a href="/buy">Buy</a><ul>{"".join(map(tag.format, each))}</ul>' for each in tags))
    recipe = learn(page, [Pick("Tags", at(page, "heavy"), join=", ")])
    assert column(recipe, page, "Tags") == ["iron, heavy", None, "wood, sharp, small", "wood"]
    assert column(taught(page, Name="Anvil", Tag="iron"), page, "Tag") == ["iron", None, "wood", "wood"]


def test_merged_cells_keep_their_columns():
    page = page_of(
        "<table><tr><th>Kind<th>Tool<th>Cost",
        "<tr><td rowspan=2>Forge<td>Anvil<td>£1.50<tr><td>Bellows<td>£2.50",
        "<tr><td rowspan=3>Wood<td>Chisel<td>£3.50<tr><td>Drill<td>£4.50<tr><td>Easel<td>£5.50</table>",
    )
    recipe = taught(page, Kind="Forge", Name="Bellows", Price="£1.50")
    assert table(recipe, page) == [("Forge" if n < 2 else "Wood", NAMES[n], price(n)) for n in range(5)]


def test_a_heading_row_in_a_table_is_a_column():
    rows = [f"<tr><td>{NAMES[n]}<td>{price(n)}" for n in range(5)]
    page = page_of("<table><tr><td colspan=2>Forge", rows[:2], "<tr><td colspan=2>Wood", rows[2:], "</table>")
    assert table(taught(page, Name="Anvil", Kind="Forge"), page)[1:3] == [
        ("Bellows", "Forge"),
        ("Chisel", "Wood"),
    ]


def test_a_column_holds_on_a_page_with_one_record():
    recipe = taught(page_of(cards(range(4))), Name="Anvil", Price="£1.50")
    assert table(recipe, page_of(card(8))) == priced([8])


def test_a_colon_in_a_title_is_no_label():
    titles = ["Anvil: a review", "Bellows", "Chisel: why", "Drill"]
    page = page_of(
        f'<div><a href="/kind">Tools</a> <a href="/t/{n}">{t}</a></div>' for n, t in enumerate(titles)
    )
    assert column(taught(page, Title=titles[0]), page, "Title") == titles


def test_a_click_on_a_link_in_a_cell_also_finds_cells_without_one():
    page = page_of(
        "<table>", (f"<tr><td>{f'<a href=/{n}>' * (n != 1)}{NAMES[n]}<td>{n}" for n in range(4)), "</table>"
    )
    assert column(taught(page, Name="Anvil"), page, "Name") == NAMES[:4]


def test_a_click_reads_a_table_with_headers_down_the_side():
    page = page_of(
        "<table><tr><th>Name<td>Anvil<td>Bellows<td>Chisel<tr><th>Cost<td>£1.50<td>£2.50<td>£3.50</table>"
    )
    assert table(taught(page, Name="Bellows", Price="£1.50"), page) == priced(range(3))
