"""A value is still found where a later page marks it up a little differently."""

import pytest

from pagepluck.core import learn, pick, suggest
from sites.lists import page_of

NAMES = ["Ann Lee", "Bo Chen", "Cy Diaz", "Di Novak", "Eli Berg", "Flo Park"]


def cards(*forms):
    return page_of(
        *(
            f"<article><h3><a href=/p/{n}>Story {'ABCDEF'[n]}</a></h3>{forms[n % len(forms)].format(name)}"
            f"<b class=price>£{n + 3}.00</b></article>"
            for n, name in enumerate(NAMES)
        )
    )


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("<span class=author><a href=/u>{}</a></span>", "<span class=author>{}</span>"),
        ("<p><b>Seller:</b> {}</p>", "<p><b>Seller:</b> <a href=/u>{}</a></p>"),
        ("<p class='in-stock availability'>{}</p>", "<p class='out-of-stock availability'>{}</p>"),
    ],
)
def test_a_click_and_a_suggestion_hold_on_the_later_page(first, later):
    page, second = cards(first), cards(first, later)
    [text] = page.xpath("//text()[contains(., 'Cy Diaz')]")
    value = text if text.is_tail else text.getparent()
    recipe = learn(page, [pick(page, page.xpath("//h3/a")[2], "Title"), pick(page, value, "Name")])
    assert [row["Name"] for row in recipe.extract(second, raw=True)] == NAMES
    rows = suggest(page)[0].extract(second, raw=True)
    assert NAMES in [[row[name] for row in rows] for name in rows[0]]
