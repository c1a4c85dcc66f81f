import html

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Page
from pagepluck.core.extract.extractors.registry import extract_value

SCRIPT = """<script>
function show(id, kind) { // opens a notice's page
  var url = "show.asp?id=" + id
  url = url + '&k=' + encodeURIComponent(kind);
  window.open(url, "_blank");
}
function outer(id) { show(id, 'x'); }
function capped(p) { if (p > 9) p = 9; location.href = '?p=' + p; }
function either(id) { if (id > 5) location = 'a' + id; else location = 'b' + id; }
function onward(p) { location.href = p + 1; }
function again(id) { again(id); }
</script>"""


def read(markup, what="link"):
    page = Page.from_bytes(f"<meta charset=utf-8>{SCRIPT}{markup}".encode(), "http://a.example/n/")
    return extract_value(page, page.xpath("//b")[0], what)


@pytest.mark.parametrize(
    ("script", "address"),
    [
        ("window.open('7.html', '_blank', 'width=9,height=9')", "7.html"),
        ("javascript:window.location.href='v?a=1&b=2';return false", "v?a=1&b=2"),
        ("top.location = 'v' + 7 + '.html'", "v7.html"),
        ("return show(7, 'a b')", "show.asp?id=7&k=a%20b"),
        ("outer('7')", "show.asp?id=7&k=x"),
        ("openWin('7.shtml')", "7.shtml"),
        ("track('/7.html')", None),
        ("window.open('v' + page)", None),
        ("window.open('v'.toUpperCase())", None),
        ("capped(12)", None),
        ("either(1)", None),
        ("onward(1)", None),
        ("again(1)", None),
        ("__doPostBack('grid', 'Page$2')", None),
    ],
)
def test_a_row_that_opens_by_script(script, address):
    row = f'<table><tr onclick="{html.escape(script)}"><td><b>Notice</b></table>'
    assert read(row) == (address and f"http://a.example/n/{address}")


@pytest.mark.parametrize(
    "markup",
    [
        "<a href=\"javascript:window.open('7')\"><b>x</b></a>",
        "<a href=# onclick=\"open('7')\"><b>x</b></a>",
        "<a href=7 target=_blank onclick=\"open('advert')\"><b>x</b></a>",
        "<li data-href=7><a href='javascript:;'><b>x</b></a>",
    ],
)
def test_links(markup):
    assert read(markup) == "http://a.example/n/7"


@given(st.lists(st.sampled_from([*"()'\"+=,;{}\\ 7", "open", "show", "location", "encodeURI", "\\u12"])))
def test_any_script_is_read_without_a_fault(parts):
    address = read(f'<b onclick="{html.escape("".join(parts))}">x</b>')
    assert address is None or isinstance(address, str)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<a title='道路硬化项目'><b>道路硬……</b></a>", "道路硬化项目"),
        ("<b>[Open] <a title='Roads and bridges'>Roads an..</a> new</b>", "[Open] Roads and bridges new"),
        ("<b title='标题：道路硬化&#10;点击：3'>道路\ufffd...</b>", "道路硬化"),
        ("<b title='Click to read more'>Wait…</b>", "Wait…"),
    ],
)
def test_cut_titles(markup, text):
    assert read(markup, "text") == text
