import regex

from pagepluck.core import Page
from pagepluck.core.document.nodes import Leaf, as_node, children_of, element_of
from pagepluck.core.extract.selector_test import css_to_xpath
from pagepluck.core.infer.selector_choices import list_selectors

SOURCE = """<!doctype html><!-- top --><title>Shop</title><h1>Books</h1>
<table><tr><th>It's "new"</th><td>Yes</td></tr><tr><th>ISBN</th><td>123</td></tr></table>
<ul id="1st:list">
  <li class="book odd css-1x9f2k"><h3><a href="/1">Dune</a></h3><p class="w-1/2">£9</p></li>
  <li class="book"><h3><a href="/2">Emma</a></h3><!-- no price --></li>
  <li class="book odd"><h3><a href='/3'>Q &amp; A</a></h3><p class="w-1/2">£4</p>one<br>two</li>
</ul><svg><use xlink:href="#i"/></svg><o:p>Word</o:p><img src=a.png>"""
PAGE = Page.from_bytes(SOURCE.encode())


def ways(xpath):
    return {way.label: way for way in list_selectors(PAGE, as_node(PAGE.xpath(xpath)[0]))}


def test_every_way_finds_every_kind_of_node_and_counts_right():
    nodes = {*PAGE.nodes, *(child for node in PAGE.nodes for child in children_of(node))}
    for node in nodes:
        first, *_ = found = list_selectors(PAGE, node)
        assert list(map(as_node, PAGE.xpath(first.expression))) == [node]
        for way in found:
            if way.language == "regex":
                assert len(regex.findall(way.expression, PAGE.source)) == way.count > 0
                continue
            css = way.language == "css"
            matches = PAGE.xpath(css_to_xpath(way.expression, PAGE) if css else way.expression)
            assert (element_of(node) if css else node) in map(as_node, matches), way
            assert len(matches) == way.count, way


def test_a_value_in_a_list():
    found = ways("//li[3]//a")
    assert PAGE.xpath(found["All like it"].expression) == PAGE.xpath("//a")
    assert "odd" not in "".join(way.expression for way in found.values() if way.language != "regex")
    assert regex.search(found["Regex for this value"].expression, SOURCE)[1] == "Q &amp; A"
    assert regex.findall(found["Regex for all like it"].expression, SOURCE) == ["Dune", "Emma", "Q &amp; A"]


def test_an_attribute():
    found = ways("//a/@href")
    assert PAGE.xpath(found["All like it"].expression) == ["/1", "/2", "/3"]
    assert regex.search(found["Regex for this value"].expression, SOURCE)[1] == "/1"


def test_a_fact_by_its_label():
    assert (
        ways("//tr[2]/td")["By its label"].expression
        == "//th[normalize-space()='ISBN']/following-sibling::td[1]"
    )
    assert ways("//h1")["This node only"].expression == "//h1"


def test_the_doctype_has_a_regex():
    [way] = list_selectors(PAGE, Leaf(PAGE.root, "doctype", "<!doctype html>"))
    assert regex.search(way.expression, SOURCE)[0] == "<!doctype html>"
