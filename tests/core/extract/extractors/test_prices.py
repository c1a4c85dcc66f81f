import pytest

from pagepluck.core.document.page import Page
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
