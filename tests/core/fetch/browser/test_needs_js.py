import pytest

from pagepluck.core.document.page import Page
from pagepluck.core.fetch.browser.needs_js import lacks_content, may_need_browser

ROW = "<li>A long description of a thing that is sold here <b class=price>{}</b></li>"


def page(html, url="http://shop.test/"):
    return Page.from_bytes(html.encode(), url)


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (ROW.format("") * 6 + "<p>It is 12:30</p>", False),
        (ROW.format("") * 6 + "<div role=dialog>" + "<p>We use a great many cookies</p>" * 9, False),
        (ROW.format("").replace("thing", "<i>thing</i>") * 6 + "<p>now", False),
        (ROW.format("£9") * 6, True),
        (ROW.format("") * 12, True),
    ],
)
def test_lacks(shown, expected):
    assert lacks_content(page(ROW.format("") * 6), page(shown)) is expected


def test_no_browser_is_started_for_a_page_without_scripts_or_for_a_saved_page():
    scripted = ROW * 20 + "<script src=a.js></script>"
    assert may_need_browser(page(scripted))
    assert not may_need_browser(page(scripted, "file:///saved.html"))
    assert not may_need_browser(page(ROW + "<script type=application/ld+json>{}</script>"))
