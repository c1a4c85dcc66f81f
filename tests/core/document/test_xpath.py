import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.document.xpath import check_xpath, literal
from pagepluck.core.errors import SelectorError

PAGE = Page.from_bytes(b"<p id='a:b'>1</p><p>2</p>")


@pytest.mark.parametrize(
    ("xpath", "result"),
    [("//p/@id", ["a:b"]), ("sum(//p)", 3), ("//p[@id='a:b'] = 1", True), ("string(//child::p[2])", "2")],
)
def test_every_kind_of_result(xpath, result):
    assert PAGE.xpath(xpath) == result


@pytest.mark.parametrize(
    ("xpath", "advice"),
    [
        ("", "it is empty"),
        ("//p[@id='a]", "quote is never closed"),
        ("//p[1", r"Add the \]"),
        ("//p/", "stops too soon"),
        ("lower-case(//p)", "does not have"),
        ("count(json(//script)/a)", "only at the start"),
        ("$x", "variable"),
    ],
)
def test_a_broken_xpath_is_explained(xpath, advice):
    with pytest.raises(SelectorError, match=advice):
        check_xpath(xpath)


@given(st.text("a:'\" é()"))
def test_any_text_can_be_a_literal(text):
    assert PAGE.xpath(literal(text)) == text
