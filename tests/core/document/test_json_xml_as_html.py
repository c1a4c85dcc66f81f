import json

from pagepluck.core import Page
from pagepluck.core.document.json_xml_as_html import render_data_view


def view_of(text):
    page = Page.from_bytes(text.encode())
    return page, Page.from_bytes(render_data_view(page, "data-n").encode())


def test_each_value_is_shown_as_text_with_its_number():
    page, view = view_of('{"<i>": "<img src=x>", "n": [5]}')
    assert view.xpath("//img | //i") == []
    for text in ("<img src=x>", "5"):
        [number] = view.xpath(f"//div[span[2]='{text}']/@data-n")
        assert page.nodes[int(number)].text == text


def test_xml_attributes_have_their_place():
    _, view = view_of('<?xml version="1.0"?><a><b id="1" name="x"/></a>')
    assert view.xpath("//*[@data-n-place='1']/text()") == ["x"]


def test_a_long_list_is_cut_and_what_follows_it_is_kept():
    _, view = view_of(json.dumps({"rows": list(range(5000)), "next": "abc"}))
    assert view.xpath("//p/text()") == ["… and 4,800 more"]
    assert view.xpath("//span[.='abc']")
