from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.document.element_text import visible_text
from pagepluck.core.document.nodes import Leaf, is_element
from pagepluck.core.document.source_positions import positions_of
from pagepluck.core.document.xpath import literal

PIECES = [
    *("<p>", "</p>", "<b>", "</b>", "<table>", "<tr>", "<td>", "</table>", "<li>", "<a href=x>", "</a>"),
    *("<br>", "<!--c-->", "<?pi x?>", "text", "😀", "&amp;", "\r\n", "\0", "<!doctype html>", "</html>"),
    *("<svg>", "</svg>", "<o:p>", "<a@b>", "<template>", "<select>", "<script>1<2</script>", "<i @x y='>'>"),
]
markups = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def page_of(markup):
    return Page.from_bytes(markup.encode(), "http://127.0.0.1/", "text/html; charset=utf-8")


def test_the_tree_is_a_browsers():
    page = page_of("<TABLE><TR><TD><font>a<TR><TD>b</TABLE><svg><a>c</a></svg>")
    assert page.xpath("/html/body/table/tbody/tr/td//text()") == ["a", "b"]
    assert page.xpath("string(//svg/a)") == "c"


def test_deep_nesting_is_flattened_with_no_text_lost():
    page = page_of("<div>x" * 3000)
    assert max(len(list(node.iterancestors())) for node in page.xpath("//div[not(*)]")) <= 513
    assert visible_text(page.root).count("x") == 3000
    assert positions_of(page).span(page.root)[1] == len(page.source)


def test_text_is_what_a_reader_sees():
    markup = (
        "<div> One\n <b>two</b><script>x</script><i hidden>x</i><u style='DISPLAY: none'>x</u>&nbsp;1,234"
        "<sup><a href='#n'>[5]</a></sup><br>m<sup>2</sup><p>next</p></div>"
    )
    assert visible_text(page_of(markup).xpath("//div")[0]) == "One two 1,234\nm2\nnext"


@given(markups)
def test_any_markup_gives_a_tree_whose_nodes_are_found_in_the_source(markup):
    page = page_of(markup)
    positions = positions_of(page)
    for node in page.nodes:
        start, end = positions.span(node)
        assert 0 <= start <= len(page.source) >= end
        if is_element(node) and positions.is_written(node):
            assert page.source[start:].lower().startswith(f"<{node.tag}")
    for offset in range(len(page.source)):
        found = positions.node_at(offset)
        assert isinstance(found, Leaf) or found in page.numbers


@given(st.text(st.characters(min_codepoint=32, max_codepoint=0xD7FF)))
def test_any_text_can_be_an_xpath_string(text):
    assert page_of("").xpath(literal(text)) == text
