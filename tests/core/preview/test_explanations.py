from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.extract.selector_test import try_expression
from pagepluck.core.preview.explanations.expression_help import explain_expression, reference_examples

PAGE = Page.from_bytes(b"<p>x")


def test_an_xpath_in_plain_words():
    assert explain_expression(
        PAGE, "xpath", "//th[.='A/B']/following-sibling::td[1]//a[not(@rel) and img]/@href"
    ) == [
        "Start at the top of the page.",
        "Find each header cell <th> anywhere inside, whose text is “A/B”.",
        "Find each table cell <td> after it, at the same level, that is number 1 of them.",
        "Find each link <a> anywhere inside, but not one that has the attribute “rel”"
        " and that holds a picture <img>.",
        "Take the attribute “href”.",
    ]
    assert explain_expression(PAGE, "xpath", "count(.//li)")[::2] == ["Start at the row.", "Count them."]
    assert "that has the class “price”" in explain_expression(PAGE, "css", "p.price")[1]


def test_a_regex_in_plain_words():
    assert explain_expression(PAGE, "regex", r"(?i)prices?:\s*(\d{1,3}.*?)\.") == [
        "Capitals and small letters count as the same",
        "The text “price”",
        "The text “s”, or nothing",
        "The text “:”",
        "A space or line break, any number of times",
        "Keep as group 1:",
        "    A digit, 1 to 3 times",
        "    Any character, any number of times, as few as will do",
        "The text “.”",
    ]


def test_every_example_in_the_reference_is_valid_and_explained():
    for language in ("xpath", "css", "regex"):
        for example in (
            example for examples in reference_examples(language).values() for example in examples
        ):
            assert try_expression(PAGE, language, example).count >= 0
            assert explain_expression(PAGE, language, example)


@given(
    st.sampled_from(["xpath", "css", "regex"]),
    st.text("/[]()|@.*a1'\"\\{},?:= ", min_size=1).filter(str.strip),
)
def test_a_half_typed_expression_still_gets_text(language, expression):
    assert all(isinstance(line, str) and line for line in explain_expression(PAGE, language, expression))
