import re
from unittest.mock import patch

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.document import urls
from pagepluck.core.extract.links import labelled_links, page_links

HERE = "https://shop.example/books/list?page=1"


def page_of(html, encoding="utf-8"):
    return Page.from_bytes(html.encode(encoding), HERE, f"text/html; charset={encoding}")


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("//cdn.example/x", "https://cdn.example/x"),
        ("?q=1", "https://shop.example/books/list?q=1"),
        ("#part", HERE),
        ("../../../a/./b", "https://shop.example/a/b"),
        ("HTTPS://Shop.Example:443/a/../b//c", "https://shop.example/b//c"),
        ("http://shop.example:80", "http://shop.example/"),
        ("http://bücher.example/ü b", "http://xn--bcher-kva.example/%C3%BC%20b"),
        (" one\n/two ", "https://shop.example/books/one/two"),
        ("..\\up", "https://shop.example/up"),
        ("https://ann:pw@shop.example/", "https://shop.example/"),
    ],
)
def test_every_form_of_link(written, url):
    assert page_links(page_of(f'<a href="{written}">')) == [url]


def test_other_schemes_and_broken_links_are_left_out():
    written = (
        "javascript:go()",
        " JavaScript:go()",
        "mailto:a@b.example",
        "tel:1",
        "data:,",
        "file:///a",
        "http://[",
    )
    assert page_links(page_of("".join(f'<a href="{address}">' for address in written))) == []


def test_base_repeats_and_keeping_to_the_site():
    page = page_of(
        '<base href="/new/"><a href="a#1"><img alt=""></a><a href="a#2">First</a>'
        '<a href="//other.example">Away</a>'
        '<a href="//www.shop.example/b"><img alt="Second"></a>'
    )
    assert labelled_links(page, same_site=True) == [
        ("https://shop.example/new/a", "First"),
        ("https://www.shop.example/b", "Second"),
    ]
    assert len(page_links(page)) == 3


def test_a_query_is_spelled_in_the_pages_encoding():
    assert page_links(page_of('<a href="/中?q=中">', "gbk")) == ["https://shop.example/%E4%B8%AD?q=%D6%D0"]
    assert page_links(page_of('<a href="/?q=&#20013;">', "cp1252")) == [
        "https://shop.example/?q=%26%2320013%3B"
    ]


@given(st.sampled_from(["", ":80", ":443", ":8080", ":080"]), st.text("/a.%2e?&=;:@~!$()*+,-_"))
def test_the_quick_way_gives_what_the_full_way_gives(port, rest):
    url = f"http://shop.example{port}/{rest}"
    with patch.object(urls, "_PLAIN", re.compile("")):
        full = urls.clean_url(url)
    assert urls.clean_url(url) == full
