from pagepluck.core import Page
from pagepluck.core.crawl.scraper.name_links import hash_name_link
from pagepluck.core.extract import find_records


def link_of(words, name):
    page = Page.from_bytes(f"<p><a href=/by>Ann</a> <a href=/7>{words}</a>".encode(), "http://shop.example/")
    return hash_name_link(page, find_records(page, "//p")[0], name)


def test_a_name_that_the_page_cuts_short_has_the_same_link():
    assert (
        link_of("Brass lamp with ...", "Brass lamp with a long cable") == link_of("Lamp", "Lamp") is not None
    )
    assert link_of("Brass", "Brass lamp") is None
