import json

from pagepluck.core import suggest
from pagepluck.core.infer.table_suggestions import table_at
from sites.lists import data_page


def best(data):
    page = data_page(data)
    return suggest(page)[0].extract(page, raw=True)


def test_the_largest_list_comes_first_with_every_field():
    books = [
        {"bookTitle": "A", "by": {"name": "X"}, "tags": ["t", "u"], "url": "/a", "__typename": "Book"},
        {"bookTitle": "B", "by": None, "tags": ["t", "u"], "url": "/b", "page_count": 5},
    ]
    assert best({"filters": ["x", "y", "z"], "data": {"books": books}}) == [
        {"Book title": "A", "Name": "X", "Tags": "t, u", "URL": "http://127.0.0.1/a", "Page count": None},
        {"Book title": "B", "Name": None, "Tags": "t, u", "URL": "http://127.0.0.1/b", "Page count": "5"},
    ]


def test_groups_give_a_row_for_each_member():
    data = [{"name": "N", "cities": [{"name": "a"}, {"name": "b"}]}, {"name": "S", "cities": [{"name": "c"}]}]
    assert [tuple(row.values()) for row in best(data)] == [("N", "a"), ("N", "b"), ("S", "c")]


def test_a_groups_plain_list_does_not_hide_its_members():
    data = [{"name": n, "tags": ["t"], "cities": [{"name": n + c, "size": 1} for c in "ab"]} for n in "NS"]
    assert [row["Name"] for row in best(data)] == ["Na", "Nb", "Sa", "Sb"]


def test_a_field_that_is_null_here_or_comes_late_has_its_column():
    rows = best([{"a": None, "b": {"c": 1}}] * 999 + [{"a": None, "b": {"c": 1, "d e": 2}}])
    assert rows[-1] == {"A": None, "C": "1", "D e": "2"}


def test_the_keys_of_a_map_are_a_column():
    rows = best({"ann": {"age": 1}, "b b": {"age": 2}, "cy": {"age": 3}})
    assert [tuple(row.values()) for row in rows] == [("ann", "1"), ("b b", "2"), ("cy", "3")]


def test_rss():
    item = (
        "<item><title><![CDATA[{} & co]]></title><guid isPermaLink='false'>g</guid><dc:creator>C</dc:creator>"
        "<category>{}</category><category>{}</category><enclosure url='/a.mp3' type='audio/mpeg'/></item>"
    )
    items = item.format(*"Awx") + item.format(*"Byz")
    rows = best(f"<rss version='2.0' xmlns:dc='urn:dc'><channel><title>F</title>{items}</channel></rss>")
    assert rows[1] == {
        "Title": "B & co",
        "GUID": "g",
        "Creator": "C",
        "Category": "y, z",
        "URL": "http://127.0.0.1/a.mp3",
    }


def test_a_page_with_nothing_but_its_data():
    data = json.dumps({"props": {"list": [{"t": t, "n": 1} for t in "abc"]}})
    rows = best(f'<div id="app"></div><script id="__DATA__" type="application/json">{data}</script>')
    assert [row["T"] for row in rows] == ["a", "b", "c"]


def test_the_table_at_a_value_is_the_list_of_records_around_it():
    page = data_page({"a": [{"n": 1, "tags": ["x"]}, {"n": 2, "tags": []}], "b": [{"m": 1}] * 9, "c": 1})
    for xpath in ("//a", "//n", "//tags/item"):
        assert table_at(page, page.xpath(xpath)[0]).rows == "/json/a/item"
    assert table_at(page, page.xpath("//c")[0]) is None
