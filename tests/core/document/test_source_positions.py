import json

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.document.json_tree import as_json
from pagepluck.core.document.nodes import as_node
from pagepluck.core.document.source_positions import positions_of

HTML = "<!DOCTYPE html>\r\n<TABLE id=t><tr><td>a<!-- c --><td>b &amp; c</TABLE>end"
XML = (
    '<?xml version="1.0"?>\n<!DOCTYPE r [<!ENTITY e "<i>]></i>">]><?pi x?>'
    '<r xmlns:m="urn:m"><m:a m:k="1>" j=\'2\'/>&e;<!-- <b> --><b><![CDATA[<b>]]></b>tail</r>'
)
JSON = 'cb({"a b": [1, "x\\"]"],\n "c": {"d": null}});'
SCRIPT = (
    '<p>x</p><script>var a = [{"n": "v"}], b = JSON.parse("[{\\"m\\": 1}]");</script><i data-x=\'{"k": 1}\'>'
)


@pytest.mark.parametrize(
    ("source", "xpath", "written"),
    [
        (HTML, "//td[2]", "<td>b &amp; c"),
        (HTML, "//table/@id", "id=t"),
        (HTML, "//comment()", "<!-- c -->"),
        (HTML, "//body/text()", "end"),
        ("<p><xml:namespace>from Word</xml:namespace><a@b><i>c</i>", "//i", "<i>c</i>"),
        (XML, "//m:a", "<m:a m:k=\"1>\" j='2'/>"),
        (XML, "//@m:k", 'm:k="1>"'),
        (XML, "//comment()", "<!-- <b> -->"),
        (XML, "/processing-instruction()", "<?pi x?>"),
        (XML, "//b/text()", "<![CDATA[<b>]]>"),
        (XML, "/r/text()", "tail"),
        (JSON, "/json/field", '"a b": [1, "x\\"]"]'),
        (JSON, "//item[2]", '"x\\"]"'),
        (JSON, "//d", '"d": null'),
        (SCRIPT, "json(//script)/a/item/n", '"n": "v"'),
    ],
)
def test_a_node_and_its_place_lead_to_each_other(source, xpath, written):
    page = Page.from_bytes(source.encode())
    node = as_node(page.xpath(xpath)[0])
    start, end = positions_of(page).span(node)
    assert page.source[start:end] == written
    assert positions_of(page).node_at(start) == node


@pytest.mark.parametrize("source", [HTML, XML, JSON, SCRIPT])
def test_every_node_and_offset_has_an_answer(source):
    page = Page.from_bytes(source.encode())
    positions = positions_of(page)
    nodes = [*page.nodes, *map(positions.node_at, range(len(page.source) + 1))]
    assert all(0 <= start <= end <= len(page.source) for start, end in map(positions.span, nodes))


def test_lines_and_columns_count_from_one():
    page = Page.from_bytes(JSON.encode())
    positions = positions_of(page)
    assert positions.line_and_column(positions.span(page.xpath("//c")[0])[0]) == (2, 2)


texts = st.text("a\"\\'[{,: é😀", max_size=4)
values = st.recursive(
    st.none() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=10,
)


@given(st.lists(values, min_size=1, max_size=3), st.sampled_from([None, 2]))
def test_the_span_of_an_item_is_its_json(data, indent):
    page = Page.from_bytes(json.dumps(data, indent=indent, ensure_ascii=False).encode())
    for item in page.xpath("//item"):
        assert json.loads(page.source[slice(*positions_of(page).span(item))]) == json.loads(as_json(item))
