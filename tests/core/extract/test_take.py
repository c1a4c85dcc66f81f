import pytest

from pagepluck.core.extract.take import take
from sites.lists import page_of


@pytest.mark.parametrize(
    ("markup", "what", "value"),
    [
        ("<p><del>£12.00</del> £9.50</p>", "text", "£9.50"),
        ("<p><span class='price-old'>12,00 €</span> <b>9,50 €</b></p>", "text", "9,50 €"),
        ("<p>$19<sup>99</sup></p>", "text", "$19.99"),
        ("<p>1.299<sup>99</sup> €</p>", "text", "1.299,99 €"),
        ("<p>10<sup>23</sup> atoms</p>", "text", "1023 atoms"),
        ("<p>Room <s>12</s> 14</p>", "text", "Room 12 14"),
        ("<p><del>£12.00</del></p>", "text", "£12.00"),
        ("<a title='A long title'>A long…</a>", "text", "A long title"),
        ("<h3><a href='../a b'>x</a></h3>", "link", "https://shop.example/a b"),
        ("<h3>x</h3>", "link", None),
        ("<i style='background: url(/a.png)'></i>", "image", "https://shop.example/a.png"),
        ("<i data-id=' 7 '></i>", "@data-id", "7"),
        ("<p>a<br>b</p>", "html", "<p>a<br>b</p>"),
    ],
)
def test_what_a_column_takes(markup, what, value):
    page = page_of(markup)
    assert take(page, page.xpath("//h1/following-sibling::*")[0], what) == value
