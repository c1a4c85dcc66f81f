import pytest

from pagepluck.core import suggest
from pagepluck.core.crawl.inspection.untaken_values import find_left_out
from pagepluck.core.document.page import Page
from pagepluck.core.extract import find_rows
from pagepluck.core.infer.clicks.interpret import interpret_click
from pagepluck.core.infer.clicks.learn_context import Click, LearnContext, PickOptions
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.recipe import Recipe

AMOUNT = '<span class="amount"><bdi>£{}</bdi></span>'


def shelf(*prices):
    cards = (
        f'<li class="item"><h3>Item {n}</h3><p class="price">{price}</p></li>'
        for n, price in enumerate(prices)
    )
    return Page.from_bytes(f"<ul>{''.join(cards)}</ul>".encode(), "https://shop.test/")


@pytest.mark.parametrize(
    "sale",
    [
        f"<del>{AMOUNT.format('20.00')}</del> <ins>{AMOUNT.format('15.00')}</ins>",
        "<del>£20.00</del><span class='screen-reader-text'>Original price was: £20.00.</span>"
        "<ins>£15.00</ins><span class='screen-reader-text'>Current price is: £15.00.</span>",
        "£15<sup>00</sup> <s>£20<sup>00</sup></s> <b>-25%</b>",
        "<span class='was'>Was £20.00</span> £15.00 <i>(Save £5.00)</i>",
    ],
)
def test_a_price_picked_where_nothing_is_on_sale_is_the_current_one_elsewhere(sale):
    page = shelf(*(AMOUNT.format(f"{n}.50") for n in range(1, 5)))
    level = interpret_click(LearnContext(page, Level()), Click(page.xpath("//bdi")[0]), PickOptions()).level
    assert level.extract(shelf(sale)) == [{"Price": 15}]


@pytest.mark.parametrize(("markup", "text"), [("19<sup>99</sup>", "19.99"), ("10<sup>50</sup>", "10.50")])
def test_raised_cents_need_no_currency(markup, text):
    page = Page.from_bytes(f"<p>{markup}".encode(), "https://shop.test/")
    assert Recipe(columns=(Column("Cost", "//p"),)).extract(page) == [{"Cost": text}]


def test_a_click_on_the_cents_takes_the_whole_price():
    page = shelf(*(f"<b>£{n}<sup>99</sup></b>" for n in range(1, 5)))
    level = interpret_click(LearnContext(page, Level()), Click(page.xpath("//sup")[0]), PickOptions()).level
    assert level.extract(page, raw=True)[0] == {"Price": "£1.99"}


def priced(wrapper, between, ranges, count=5):
    def price(n):
        amounts = AMOUNT.format(f"{n + 1}.50") + (between + AMOUNT.format("99.00") if n in ranges else "")
        return f'<li class="item"><h3>Item {"ABCDE"[n]}</h3>{wrapper.format(amounts)}</li>'

    return Page.from_bytes(f"<ul>{''.join(map(price, range(count)))}</ul>".encode(), "https://shop.test/")


def clicked_prices(page):
    level = interpret_click(LearnContext(page, Level()), Click(page.xpath("//bdi")[0]), PickOptions()).level
    return [text for row in level.extract(page, raw=True) for text in row.values()]


@pytest.mark.parametrize("wrapper", ['<p class="price">{}</p>', '<p class="pris">{}</p>', "{}"])
@pytest.mark.parametrize("between", [" – ", " <span>–</span> "])
@pytest.mark.parametrize("place", [0, 3])
def test_a_range_in_two_like_elements_is_taken_whole(wrapper, between, place):
    expected = [f"£{n + 1}.50" + " – £99.00" * (n == place) for n in range(5)]
    assert clicked_prices(priced(wrapper, between, [place])) == expected


def test_where_every_row_has_a_range_a_click_takes_its_own_end():
    assert clicked_prices(priced("<p>{}</p>", " to ", range(5))) == [f"£{n}.50" for n in range(1, 6)]


def test_a_suggested_price_is_whole_where_a_later_page_has_a_range():
    recipe = suggest(priced('<p class="price">{}</p>', " – ", []))[0]
    later = priced('<p class="price">{}</p>', " – ", [0])
    assert recipe.extract(later, raw=True)[0]["Price"] == "£1.50 – £99.00"


def test_a_run_notices_the_end_of_a_range_that_no_column_takes():
    level = Level(rows="//li", columns=(Column("Price", ".//bdi"),))
    more = find_left_out(level, find_rows(priced("{}", " – ", [1]), level)).matches["Price"]
    assert (more.counts, more.xpath) == ([1, 2, 1, 1, 1], ".//bdi")
