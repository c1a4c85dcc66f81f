import pytest

from pagepluck.core import Page
from pagepluck.core.convert.jquery_to_xpath import jquery_to_xpath
from pagepluck.core.errors import SelectorError

PAGE = Page.from_bytes(
    b"""<div id="a"><p>1</p><p class="x">2</p><section><p data-n="7">3 and more</p></section></div>
    <div id="b"><p>4</p><p title="a, b:first">5</p></div><p>6</p>"""
)


def texts(css, base=""):
    return "".join(node.text[0] for node in PAGE.xpath(jquery_to_xpath(css, base)))


@pytest.mark.parametrize(
    ("css", "found"),
    [
        ("p", "123456"),
        ("P.x, #b p ", "245"),
        ("#b >\xa0p", "45"),
        ("p:first", "1"),
        ("p:last", "6"),
        ("p:eq(2)", "3"),
        ("p:eq(-2)", "5"),
        ("p:gt(3)", "56"),
        ("p:lt(2)", "12"),
        ("p:even", "135"),
        ("div p:eq(3)", "4"),
        ("div:eq(1) > p", "45"),
        ("div:first p:last", "3"),
        ("p:gt(0).x", "2"),
        ("p:first-child", "134"),
        ("p:contains('3 and')", "3"),
        ("p:contains(3 and more)", "3"),
        ("p[data-n=7]", "3"),
        ("p[title='a, b:first']", "5"),
        ("div:has(section) > p:not(.x)", "1"),
        ("p:contains('1') + p", "2"),
        ("p:nth-of-type(n+2)", "25"),
    ],
)
def test_a_selector_finds_what_jquery_finds(css, found):
    assert texts(css) == found


@pytest.mark.parametrize(
    ("css", "base", "found"),
    [
        ("> p", "//div", "1245"),
        ("p:first", "//div", "14"),
        ("+ p", "//div", "6"),
        ("_parent_", "//p[@class]", "2"),
        ("p", "/descendant::*[@id][2]", "45"),
    ],
)
def test_a_selector_starts_from_each_parent(css, base, found):
    assert texts(css, base) == found


@pytest.mark.parametrize("css", ["", "p:visible", "p[", "p:eq(x)", "p::before", "p,", ">", "p:eq"])
def test_a_selector_that_cannot_be_converted_says_so(css):
    with pytest.raises(SelectorError, match="CSS selector"):
        jquery_to_xpath(css, "")
