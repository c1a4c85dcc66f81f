"""Whole tables with no click, or with one."""

import json

import pytest

from pagepluck.core import Page, Recipe, suggest
from pagepluck.core.infer.lists.columns.names_from_values import correct_name, suits_values
from pagepluck.core.infer.table_suggestions import table_at
from sites.lists import NAMES, at, card, cards, column, page_of, price, priced, table


def names(recipe):
    return [each.name for each in recipe.columns]


def test_the_main_list_comes_first_with_named_columns():
    inside = '<p class="price">{}</p><span class="stock">In stock</span><a href="/tool/{}">More</a>'
    page = page_of(card(n, inside.format(price(n), n)) for n in range(4))
    first = suggest(page)[0]
    assert names(first) == ["Title", "Link", "Price", "Image"]
    assert table(first, page)[1] == (
        "Bellows",
        "https://shop.example/tool/1",
        "£2.50",
        "https://shop.example/1.jpg",
    )
    assert first.columns[2].type == "number"


def test_a_count_is_named_by_its_unit_and_a_bare_unit_is_no_column():
    def inside(n):
        return f'<p class="x1">{n + 2} Beds</p><div class="x2">{"vote" if n == 1 else "votes"}</div>'

    assert names(suggest(page_of(card(n, inside(n)) for n in range(5)))[0]) == [
        "Title",
        "Link",
        "Beds",
        "Image",
    ]


@pytest.mark.parametrize(
    ("name", "values", "fitted"),
    [
        ("Text", ["2024-03-01", None, "2024-03-02"], "Date"),
        ("Text", ["Full-time", "Contract", "Part time"], "Job type"),
        ("Text", ["Plumbers & Gas Fitters, Hull 4870"] * 4, "Text"),
        ("Text 2", ["1 Bath", "3 Baths", "1 Bath", "Studio"], "Baths"),
        ("Text", ["bbc.co.uk", "spiegel.de", "nytimes.com"], "Website"),
        ("Text", ["Ann", "12", "Bo"], "Text"),
    ],
)
def test_a_name_from_one_value_gives_way_to_the_whole_column(name, values, fitted):
    assert correct_name(name, values, []) == fitted


@pytest.mark.parametrize(
    ("name", "values", "suits"),
    [
        ("Date", ["612-16-2 Blood", "Rotor", "Coveralls", "Lamps"], False),
        ("Date", ["4 Сен, 2015", "22 Авг, 2015"], True),
        ("Author", ["2024-03-01", "2024-03-02"], False),
        ("Author", ["Ann", "May 2"], True),
        ("Title", ["Survey", "Podcast", "Survey", "Survey", "Podcast"], False),
        ("Rating", ["(17.2k)", "(12)"], False),
        ("Rating", ["6207", "460"], False),
        ("Email", ["I agree to receive news and offers from this shop"], False),
        ("Time", ["100%", "25%"], False),
    ],
)
def test_a_guessed_name_must_suit_the_whole_column(name, values, suits):
    assert suits_values(name, values) is suits


def test_a_tables_columns_stay_though_one_page_has_one_value_in_them():
    rows = "".join(f"<tr><td>{name}<td>2024-03-01<td>Read" for name in NAMES[:5])
    page = Page.from_bytes(f"<table><tr><th>Tool<th>Posted<th>Action{rows}</table>".encode())
    assert names(suggest(page)[0]) == ["Tool", "Posted", "Action"]


@pytest.mark.parametrize("crowded", range(6))
def test_all_tags_are_taken_though_most_rows_have_one(crowded):
    tags = [[f"kind{letter}"] for letter in "abcdef"]
    tags[crowded] += ["wood", "tin"]

    def inside(n):
        links = " ".join(f'<a class="tag" href="/tag/{tag}">{tag}</a>' for tag in tags[n])
        return f'<div class="tags">{links}</div>' + f'<p class="note">Note {n}</p>' * (n == crowded)

    page = page_of(card(n, inside(n)) for n in range(6))
    first = suggest(page)[0]
    assert [row[names(first).index("Tags")] for row in table(first, page)] == list(map(", ".join, tags))


def test_a_page_with_no_list_has_no_suggestion():
    page = Page.from_bytes(b"<h1>Hello</h1><p>Nothing here.</p>")
    assert suggest(page) == []
    assert suggest(Page.from_bytes(b"")) == []
    assert table_at(page, at(page, "Hello")) is None


def test_the_old_price_tags_and_labelled_values_get_columns():
    def inside(n):
        was = f"<del>£{n + 20}.00</del> " * (n % 2)
        tags = "".join(
            f'<a class="tag" href="/tag/{tag}">{tag}</a>' for tag in ["iron", "wood", "tin"][: n % 3 + 1]
        )
        return f'<p class="price">{was}{price(n)}</p><p><b>Maker:</b> Firm {"ABCDEF"[n]}</p><div>{tags}</div>'

    page = page_of(card(n, inside(n)) for n in range(6))
    first = suggest(page)[0]
    assert sorted(names(first)) == ["Image", "Link", "Maker", "Old price", "Price", "Tags", "Title"]
    row = first.extract(page, raw=True)[1]
    assert [row[name] for name in ("Price", "Old price", "Maker", "Tags")] == [
        "£2.50",
        "£21.00",
        "Firm B",
        "iron, wood",
    ]


def test_sections_become_a_column():
    page = page_of(f"<h2>Forge</h2><div>{cards([0, 1])}</div><h2>Wood</h2><div>{cards([2, 3, 4])}</div>")
    assert column(suggest(page)[0], page, "Section") == ["Forge"] * 2 + ["Wood"] * 3


@pytest.mark.parametrize("record", ["<dt>{}</dt><dd>{}</dd>", "<h3>{}</h3><p>{}</p>"])
def test_records_of_siblings(record):
    page = page_of("<dl>", (record.format(*row) for row in priced(range(5))), "</dl>")
    assert table(suggest(page)[0], page) == priced(range(5))


MERGED = """<table><caption>Sales</caption>
<thead><tr><th rowspan=2>Kind<th rowspan=2>Tool<th colspan=2>2026<tr><th>Spring<th>Autumn</thead>
<tr><td rowspan=2>Forge<td><a href="/tool/0">Anvil</a><td>1<td>2
<tr><td><a href="/tool/1">Bellows</a><td colspan=2>3
<tr><td>Wood<td><a href="/tool/2">Chisel</a><td><td>4
<tfoot><tr><td>All<td><td>4<td>9</table>"""


@pytest.mark.parametrize("click", [None, "Sales", "Spring", "Forge", "Bellows"])
def test_merged_cells_and_two_header_rows(click):
    page = page_of(MERGED)
    recipe = table_at(page, at(page, click)) if click else suggest(page)[0]
    assert names(recipe) == ["Kind", "Tool", "Tool link", "2026 Spring", "2026 Autumn"]
    assert table(recipe, page) == [
        ("Forge", "Anvil", "https://shop.example/tool/0", "1", "2"),
        ("Forge", "Bellows", "https://shop.example/tool/1", "3", "3"),
        ("Wood", "Chisel", "https://shop.example/tool/2", None, "4"),
    ]


@pytest.mark.parametrize(
    "top", ["<tr><th>Name<td>Anvil<td>Bellows<td>Chisel", "<tr><td><th>Anvil<th>Bellows<th>Chisel"]
)
def test_headers_down_the_side(top, tmp_path):
    page = page_of(
        f"<table>{top}<tr><th>Cost<td>£1.50<td>£2.50<td>£3.50<tr><th>Year<td>1990<td>1991<td>1992</table>"
    )
    for recipe in (suggest(page)[0], table_at(page, at(page, "1991"))):
        recipe.save(tmp_path / "tools.toml")
        assert names(recipe) == ["Name", "Cost", "Year"]
        assert table(Recipe.load(tmp_path / "tools.toml"), page) == [
            (NAMES[n], price(n), f"199{n}") for n in range(3)
        ]


def test_headers_on_both_sides_read_across():
    page = page_of(
        "<table><tr><th>Tool<th>Cost<th>Year",
        (f"<tr><th>{NAMES[n]}<td>{price(n)}<td>199{n}" for n in range(3)),
        "</table>",
    )
    assert suggest(page)[0].extract(page, raw=True)[2] == {"Tool": "Chisel", "Cost": "£3.50", "Year": "1992"}


def test_a_table_of_labels_and_values_is_one_record():
    page = page_of("<table><tr><th>Maker<td>Acme<tr><th>Cost<td>£1.50<tr><th>Year<td>1990</table>")
    recipe = table_at(page, at(page, "Acme"))
    other = page_of("<table><tr><th>Year<td>2001<tr><th>Maker<td>Bolt</table>")
    assert recipe.extract(other, raw=True) == [
        {"Maker": "Bolt", "Cost": None, "Year": "2001", "Other labels": None}
    ]


def test_a_header_row_of_plain_cells():
    page = page_of(
        "<table><tr><td>Tool<td>Cost", (f"<tr><td>{a}<td>{b}" for a, b in priced(range(4))), "</table>"
    )
    first = suggest(page)[0]
    assert (names(first), table(first, page)) == (["Tool", "Cost"], priced(range(4)))


def test_one_click_takes_the_list_around_it_or_inside_it():
    page = page_of(f'<div id="shelf">{cards(range(4))}</div>')
    assert column(table_at(page, at(page, "New")), page, "Title") == ["Home", "New", "Sale", "Help"]
    assert column(table_at(page, page.xpath("//*[@id='shelf']")[0]), page, "Title") == NAMES[:4]


@pytest.mark.parametrize("section", ["{}", "<section>{}</section>"])
def test_the_rows_of_many_small_tables_come_before_their_headings(section):
    rows = [f"<tr><td>{NAMES[n % 5]} {n}<td>{price(n)}" for n in range(1000)]
    page = page_of(
        section.format(f"<h2>Shelf {n}</h2><table><tr><th>Tool<th>Cost{''.join(rows[n : n + 5])}</table>")
        for n in range(0, 1000, 5)
    )
    assert column(suggest(page)[0], page, "Tool") == [f"{NAMES[n % 5]} {n}" for n in range(1000)]


@pytest.mark.parametrize(("shown", "first"), [(0, 8), (4, 4)])
def test_a_list_in_a_script_comes_before_a_menu_but_after_a_list_that_is_shown(shown, first):
    menu = "".join(f'<li><a href="/{letter}">Shelf {letter}</a>' for letter in "ABCDEFGHIJKL")
    tools = json.dumps([{"name": f"Tool {n}", "cost": n} for n in range(8)])
    script = f'<script type="application/json">{tools}</script>'
    html = f"<meta charset=utf-8><nav><ul>{menu}</ul></nav><main>{cards(range(shown))}</main>{script}"
    page = Page.from_bytes(html.encode())
    assert len(suggest(page)[0].extract(page)) == first


def test_a_count_is_a_number_column_named_by_its_unit():
    page = page_of(card(n, f"<p class=score>{n + 1} point{'s' * (n > 0)}</p>") for n in range(4))
    assert [row["Points"] for row in suggest(page)[0].extract(page)] == [1, 2, 3, 4]


def test_buttons_share_links_and_a_price_for_screen_readers_get_no_column():
    extras = (
        '<p class="price">£{0}9.50</p><span class="reader">Now £ {0}9.50</span>'
        '<a href="https://social.example/sharer.php?u={0}">Tell</a><a class="btn" href="#">{1}</a>'
    )
    page = page_of(card(n, extras.format(n + 1, "Add" if n % 3 else "Choose")) for n in range(9))
    assert [column.name for column in suggest(page)[0].columns] == ["Title", "Link", "Price", "Image"]


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        ('<span><i class="fa fa-eye"></i> {0}07</span>', "Views"),
        ('<span title="Seats left">{0}07</span>', "Seats left"),
        ("<p><b>{0}07</b><span>Rent a month</span></p>", "Rent a month"),
        ("<span>201{0}</span>", "Year"),
        ('<span class="font-weight">Made by {1}</span>', "Text"),
        ("<span>#{0}07 opened</span>", "Text"),
        ("<span>4054{0} Bonn</span>", "Location"),
    ],
)
def test_a_name_comes_from_the_whole_column_and_fits_its_values(markup, name):
    page = page_of(card(n, markup.format(n + 1, NAMES[n][::-1])) for n in range(8))
    assert [column.name for column in suggest(page)[0].columns] == ["Title", "Link", name, "Image"]


def test_a_page_that_declares_an_offer_for_each_row_is_a_list():
    product = '{{"@type": "Product", "name": "{}", "offers": {{"@type": "Offer", "price": "{}.50"}}}}'
    declared = (
        f'<script type="application/ld+json">{product.format(NAMES[n], n + 1)}</script>' for n in range(6)
    )
    page = page_of(declared, map(card, range(6)))
    assert len(suggest(page)[0].extract(page)) == 6


@pytest.mark.parametrize(
    ("numbers", "name"),
    [((26, 27, 28, 29), "Rank"), ((4, 3, 2, 1), "Rank"), ((94, 93, 92, 91, 89), "Number")],
)
def test_serial_numbers_listed_newest_first_are_no_ranks(numbers, name):
    assert correct_name("Text", [f"#{number}" for number in numbers], []) == name
