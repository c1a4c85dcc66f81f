import pytest

from pagepluck.core.extract.extractors.registry import extract_value
from sites.lists import page_of


@pytest.mark.parametrize(
    ("markup", "what", "value"),
    [
        ("<p><del>£12.00</del> £9.50</p>", "text", "£9.50"),
        ("<p><span class='price-old'>12,00 €</span> <b>9,50 €</b></p>", "text", "9,50 €"),
        ("<p>$19<sup>99</sup></p>", "text", "$19.99"),
        ("<p>1.299<sup>99</sup> €</p>", "text", "1.299,99 €"),
        ("<p>10<sup>23</sup> atoms</p>", "text", "10²³ atoms"),
        ("<p>4,520<sup>2</sup></p>", "text", "4,520²"),
        ("<p>3.5 km<sup>2</sup></p>", "text", "3.5 km2"),
        ("<p>2<sup>20</sup></p>", "text", "2²⁰"),
        ("<p>$4.99<sup>12</sup></p>", "text", "$4.99¹²"),
        ("<p><span>$</span><span>19</span><span>99</span></p>", "text", "$19.99"),
        ("<p><span>2023</span><span>12</span></p>", "text", "202312"),
        ("<p><i class='a-offscreen'>$19.99</i><i>$19.<i>99</i></i></p>", "text", "$19.99"),
        ("<p><s>30 €</s> 20 € inkl. 19% MwSt</p>", "text", "20 € inkl. 19% MwSt"),
        ("<p><del>$30</del> – <del>$40</del> $20 – $25</p>", "text", "$20 – $25"),
        ("<p><del>$30</del> Free</p>", "text", "Free"),
        ("<p><del>$30</del> $5 off</p>", "text", "$30 $5 off"),
        ("<p><i class='material-icons'>place</i>Leeds</p>", "text", "Leeds"),
        ("<p><ruby>漢<rt>かん</rt></ruby><b style='visibility: hidden'>0</b></p>", "text", "漢"),
        ("<a href='#'>x</a>", "link", None),
        ("<a href='\\a\\b'>x</a>", "link", "https://shop.example/a/b"),
        ("<img src=/a.png data-error-src=/x.png data-pin-url=/p>", "image", "https://shop.example/a.png"),
        ("<img src=/p.gif data-lazy=true data-src=/a.png>", "image", "https://shop.example/a.png"),
        ("<img src=data:x srcset='/b.png 1.5x, /a.png 2x'>", "image", "https://shop.example/a.png"),
        ("<picture><source srcset=/a.png><img src=data:x></picture>", "image", "https://shop.example/a.png"),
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
    assert extract_value(page, page.xpath("//h1/following-sibling::*")[0], what) == value
