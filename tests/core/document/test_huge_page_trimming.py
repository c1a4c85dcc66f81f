import pytest

from pagepluck.core import Page, suggest
from pagepluck.core.document import huge_page_trimming
from pagepluck.core.document.huge_page_trimming import shorten_lists

SHAPES = {
    "table": ("<table><tr><th>Name<th>Cost{}<tr><td>Total<td>9</table>", "<tr><td>Mü {0}<td>£{0}"),
    "pairs": ("<dl>{}</dl>", "<dt><a href='/{0}'>Mü {0}</a></dt>\r\n<dd>£{0}</dd>"),
    "cards": ("<main>{}</main>", "<div class=card><h3>Mü {0}</h3><p class=price>£{0}</p></div>"),
}


@pytest.fixture(autouse=True)
def _small_limit(monkeypatch):
    monkeypatch.setattr(huge_page_trimming, "MOST_TAGS", 4500)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_table_suggested_for_the_two_ends_gives_every_row(shape):
    frame, row = SHAPES[shape]
    source = frame.format("".join(map(row.format, range(2200)))) + "<p>The end</p>"
    page = Page.from_bytes(source.encode("cp1252"), content_type="text/html; charset=windows-1252")
    short = shorten_lists(page)
    assert short.left_out >= 840
    assert all(words in short.source for words in ("Mü 0<", "Mü 2199<", "The end"))
    assert "Mü 1700<" not in short.source
    rows = [list(row.values()) for row in suggest(page)[0].extract(page, raw=True)]
    assert [(row[0], row[-1]) for row in rows] == [(f"Mü {n}", f"£{n}") for n in range(2200)]


def test_many_middling_lists_are_each_shortened():
    items = "<li><a href='/an/address/of/some/length'>One</a>" * 200
    short = shorten_lists(Page.from_bytes(f"<h2>Part</h2><ul>{items}</ul>".encode() * 20))
    assert [len(each) for each in short.xpath("//ul")] == [32] * 20


def test_a_page_of_ordinary_size_is_left_alone():
    page = Page.from_bytes(b"<ul>" + b"<li>One" * 2000)
    assert shorten_lists(page) is page
