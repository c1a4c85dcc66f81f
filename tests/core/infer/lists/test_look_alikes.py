"""Lists whose markup does not say which value is which."""

import pytest

from pagepluck.core import Pick, learn, suggest
from sites.lists import NAMES, at, column, page_of, price, table, taught

TOWNS = ["Leeds", "York", "Bath", "Hull", "Ely", "Ripon"]


@pytest.mark.parametrize("header", [(), ("Tool", "Town", "Fee")])
def test_a_grid_of_like_cells_is_cut_into_rows(header):
    rows = [(NAMES[n], TOWNS[n], price(n)) for n in range(6)]
    cells = (f'<div class="p-2">{text}</div>' for row in (header, *rows) for text in row)
    page = page_of('<div class="grid">', cells, "</div>")
    assert table(taught(page, Town="Leeds", Tool="Anvil"), page) == [(town, tool) for tool, town, _ in rows]
    assert table(suggest(page)[0], page) == rows


def test_a_price_among_like_spans_is_not_taken_from_its_neighbours():
    def job(n):
        facts = [TOWNS[n], *["Remote"] * (n == 1), *[price(n)] * (n != 3), f"{n + 2} days ago"]
        spans = "".join(f'<span class="text-sm">{fact}</span>' for fact in facts)
        return f'<div class="py-4"><h3>{NAMES[n]}</h3><div>{spans}</div></div>'

    page = page_of(map(job, range(6)))
    recipe = taught(page, Name="Anvil", Pay=price(0))
    assert column(recipe, page, "Pay") == [None if n == 3 else price(n) for n in range(6)]


def test_a_styled_price_is_not_the_crossed_out_one_of_a_later_page():
    def shelf(old):
        tile = '<div class="tile"><h3>{}</h3><p>{}<span class="text-sm">{}</span></p></div>'
        return page_of(tile.format(NAMES[n], old, price(n)) for n in range(5))

    recipe = taught(shelf(""), Name="Anvil", Price=price(0))
    sale = shelf('<span class="text-sm line-through">£99.00</span>')
    assert column(recipe, sale, "Price") == list(map(price, range(5)))


def test_news_under_dates_keep_their_own_date_and_category():
    rows = [(f"2026年3月{n + 1}日", None if n == 1 else TOWNS[n % 3], NAMES[n]) for n in range(8)]
    page = page_of(
        "<dl>",
        (
            f"<dt>{day}</dt>"
            + f'<dd class="cat c{n % 3}">{kind}</dd>' * bool(kind)
            + f"<dd><a href=/{n}>{title}</a></dd>"
            for n, (day, kind, title) in enumerate(rows)
        ),
        "</dl>",
    )
    assert table(taught(page, Day=rows[0][0], Kind="Leeds", Title="Anvil"), page) == rows
    assert all(set(row) <= set(found) for row, found in zip(rows, table(suggest(page)[0], page), strict=True))


@pytest.mark.parametrize(
    "fact",
    [
        "<h4>{0}</h4><p>{1}</p>",
        "<div class=css-a1b2c3>{0}</div><div class=css-z9y8x7>{1}</div>",
        "<div><p class=text-2xl>{1}</p><p class=text-xs>{0}</p></div>",
    ],
)
def test_a_missing_fact_is_not_taken_from_a_longer_label(fact):
    products = [
        {"Brand": "Acme", "Weight": "2 kg", "Colour": "Red"},
        {"Colour": "Blue", "Brand": "Zeta", "Net weight": "1 kg", "Weight": "3 kg"},
        {"Brand": "Orb", "Colour": "Green", "Weight limit": "90 kg"},
    ]
    first, *others = (page_of(fact.format(*pair) for pair in each.items()) for each in products)
    recipe = learn(first, [Pick("Weight", at(first, "2 kg"))], single=True, similar=others)
    assert [column(recipe, page, "Weight") for page in others] == [["3 kg"], [None]]
