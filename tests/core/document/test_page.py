import pytest

from pagepluck.core import Page
from pagepluck.core.document.html_parser import parse_html, pruned_tree


def page_of(source):
    return Page.from_bytes(source.encode(), "http://127.0.0.1/a/b")


@pytest.mark.parametrize(
    ("source", "xpath"),
    [
        ("<TABLE><tr><td><font>a<tr><td><b>b</TABLE>", "/html/body/table/tbody/tr"),
        ("<p>a<p>b", "/html/body/p"),
        ('<html xmlns="http://www.w3.org/1999/xhtml"><a>a</a><svg><a>b</a></svg>', "//a"),
        ('<ul><li @click="x" :y=1>a<li>b</ul>', "//li"),
        ("<o:p>a</o:p><o:p>b</o:p>", "//o:p"),
    ],
)
def test_the_tree_is_a_browsers(source, xpath):
    assert ["".join(node.itertext()) for node in page_of(source).xpath(xpath)] == ["a", "b"]


def test_text_that_looks_like_a_namespace_stays():
    assert page_of('<p>&lt;a xmlns="x"&gt;').xpath("string(//p)") == '<a xmlns="x">'


def test_a_pruned_tree_holds_only_what_was_asked_for():
    root = pruned_tree(parse_html("<h1>a</h1><div><p>b</p><i>c</i></div>"), {}, "p")
    assert [node.tag for node in root.iter()] == ["html", "body", "div", "p"]


def test_addresses_follow_the_base():
    assert page_of("").absolute(" c ") == "http://127.0.0.1/a/c"
    assert page_of('<base href="/z/">').absolute("c") == "http://127.0.0.1/z/c"
    assert page_of("").absolute("http://[") is None


def test_a_saved_pages_links_lead_to_the_site_that_it_was_saved_from():
    source = b"<!DOCTYPE html>\n<!-- saved from url=(0028)https://shop.example/books/1 -->\n<p>"
    page = Page.from_bytes(source, "file:///home/ann/Books.html")
    assert page.absolute("2") == "https://shop.example/books/2"
    assert page.absolute("./Books_files/a.jpg") == "file:///home/ann/Books_files/a.jpg"
    assert Page.from_bytes(source, "http://127.0.0.1/a").absolute("2") == "http://127.0.0.1/2"


def test_a_page_cannot_be_changed():
    with pytest.raises(AttributeError):
        page_of("").url = "http://127.0.0.2/"
