import pytest

from pagepluck.core import Page
from pagepluck.core.document.pretty_source import corresponding_node, pretty_print_page


@pytest.mark.parametrize(
    ("source", "name", "line"),
    [
        ("<div><ul><li>a<li><b>é</b></ul></div>", "a.html", "      <ul>"),
        ('cb({"a":{"n":12345678901234567890.50,"b":"é"}})', "a.js", '    "n": 12345678901234567890.50,'),
        ('{"a":1}\n{"b":"é"}', "a.jsonl", '    "a": 1'),
        ('<?xml version="1.0"?><!--c--><r xmlns="urn:r"><a><b>é</b></a></r>', "a.xml", "    <b>é</b>"),
    ],
)
def test_the_tidy_source_has_the_same_nodes(source, name, line):
    page = Page.from_bytes(source.encode(), f"file:///{name}")
    tidy = pretty_print_page(page)
    assert line in tidy.source.splitlines()
    assert corresponding_node(page.xpath("//b")[0], page, tidy) is tidy.xpath("//b")[0]
