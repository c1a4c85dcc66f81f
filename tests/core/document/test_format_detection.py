import pickle

import pytest

from pagepluck.core import Page


@pytest.mark.parametrize(
    ("text", "content_type", "name", "kind"),
    [
        ("[1, 2]", "text/html", "a", "json"),
        ("7", "application/ld+json", "a", "json"),
        ("[1] See the <b>notes</b>", "text/html", "a", "html"),
        ("{% raw %}<p>a", None, "a", "html"),
        ("<!doctype html><p>Sign in", "application/json", "a.json", "html"),
        ("<!--[if IE]><![endif]--><html>", None, "a", "html"),
        ("<a><b/></a>", None, "a.xml", "xml"),
        ("<a><b/></a>", "text/xml", "a", "xml"),
        ("<a><b/></a>", None, "a", "html"),
        ("<ul><li>a</ul>", "text/html", "a.xml", "html"),
        ("<rss><channel/></rss>", "text/html", "a", "xml"),
        ('<?xml version="1.0"?><list/>', "text/html", "a", "xml"),
        ('<?xml version="1.0"?><p>a<br>b', "text/html", "a", "html"),
        ('<?xml version="1.0"?><!DOCTYPE html><html/>', "application/xhtml+xml", "a", "html"),
        ("", "application/json", "a", "html"),
    ],
)
def test_content_and_labels_decide_together(text, content_type, name, kind):
    page = Page.from_bytes(text.encode(), f"http://127.0.0.1/{name}", content_type)
    assert page.kind == pickle.loads(pickle.dumps(page)).kind == kind
