from pagepluck.core.document import Page
from pagepluck.core.preview import offers_beside_parent_row
from pagepluck.core.recipe import Column, Level, Request

LINK = "https://towns.example/ash"
LIST = Page.from_bytes(
    b"<table><tr><td><a href=/ash>Ashby</a><td>Northshire<td>12<td>2020-01-02</table>",
    "https://towns.example/",
)
COLUMNS = tuple(Column(name, f"./td[{n}]") for n, name in enumerate(("Town", "Area", "Inns", "Listed"), 1))
FACTS = {
    "County": "Northshire",
    "inns": "12",
    "Schools": "12",
    "Opened": "2020-01-02",
    "Updated": "2020-01-02",
    "Mayor": "Ann Lee",
}


def test_a_detail_page_offers_only_what_its_row_in_the_list_lacks():
    facts = "".join(f"<tr><th>{label}<td>{value}" for label, value in FACTS.items())
    page = Page.from_bytes(f"<title>Ashby</title><h1>Ashby</h1><table>{facts}</table>".encode(), LINK)
    level = Level(rows="//tr", columns=COLUMNS, follow=Level(link=".//a"))
    [offer] = offers_beside_parent_row(
        [page], LINK, [c.name for c in COLUMNS], (LIST, level, Request(LIST.url))
    )
    *named, others = offer.table.columns
    # A short value, or one that the page has twice, may be the list's only by chance.
    assert [column.name for column in named] == ["Schools", "Opened", "Updated", "Mayor"]
    assert "County" in others.except_labels
