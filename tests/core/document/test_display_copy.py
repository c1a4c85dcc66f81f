from pagepluck.core import Page
from pagepluck.core.document.display_copy import NUMBER, display_html


def mirrored(source):
    page = Page.from_bytes(source.encode())
    return page, Page.from_bytes(display_html(page, lambda image: image.get("data-src")).encode())


def test_each_number_leads_back_to_its_element():
    page, copy = mirrored(
        f"<!doctype html><table><td><font>a<td {NUMBER}=0 {NUMBER}-place=9><!--c--><i>b</table>"
    )
    assert [page.nodes[int(number)] for number in copy.xpath(f"//@{NUMBER}")] == page.xpath("//*")
    assert copy.xpath(f"//@{NUMBER}-place") == []


def test_the_copy_neither_runs_nor_leaves():
    _, copy = mirrored(
        '<meta http-equiv="refresh" content="0; /x"><script>go()</script><img data-src="a.png">'
    )
    assert copy.xpath("//@http-equiv | //script/text()") == []
    assert copy.xpath("//img/@src") == ["a.png"]
