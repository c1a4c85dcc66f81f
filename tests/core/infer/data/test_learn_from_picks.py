import json
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Column, Pick, Recipe, learn
from pagepluck.core.document.nodes import as_node
from pagepluck.core.errors import LearnError
from pagepluck.core.infer.learn_recipe import is_in_list
from pagepluck.core.infer.lists.columns.column_naming import name_column
from pagepluck.core.infer.selector_choices import list_selectors
from pagepluck.core.recipe.levels import Level
from sites.lists import data_page

PROVINCES = {
    "year": 2020,
    "provinces": [
        {"name": "North", "url": "/n", "cities": [{"name": "Ay", "size": 1.234}, {"name": "Bee"}]},
        {"name": "South", "url": "/s", "cities": [{"name": "Cee", "size": 7}]},
    ],
}


def at(page, text):
    return next(node for node in page.nodes if node.text == text)


def table(recipe, page, raw=True):
    return [tuple(row.values()) for row in recipe.extract(page, raw=raw)]


def clicked(data, *texts, **options):
    page = data_page(data)
    return table(learn(page, [Pick(f"C{n}", at(page, t)) for n, t in enumerate(texts)], **options), page)


def test_an_inner_list_gives_the_rows_with_the_values_around_them():
    assert clicked(PROVINCES, "South", "Ay", "7", "2020") == [
        ("North", "Ay", "1.234", "2020"),
        ("North", "Bee", None, "2020"),
        ("South", "Cee", "7", "2020"),
    ]


def test_an_inner_list_of_plain_values_does_too():
    data = [{"p": "N", "cities": ["a", "b"]}, {"p": "S", "cities": ["c"]}]
    assert clicked(data, "N", "c") == [("N", "a"), ("N", "b"), ("S", "c")]


def test_an_inner_list_can_be_joined_instead():
    page = data_page(PROVINCES)
    recipe = learn(page, [Pick("Province", at(page, "North")), Pick("Cities", at(page, "Ay"), join="; ")])
    assert table(recipe, page) == [("North", "Ay; Bee"), ("South", "Cee")]


def test_two_inner_lists_are_joined_in_their_common_row():
    data = [{"by": ["a", "b"], "tags": ["x"]}, {"by": ["c"], "tags": ["y", "z"]}]
    assert clicked(data, "a", "x") == [("a, b", "x"), ("c", "y, z")]


def test_unrelated_lists_are_refused():
    with pytest.raises(LearnError, match="separate lists"):
        clicked({"a": ["1", "2"], "b": ["3", "4"]}, "1", "3")


@pytest.mark.parametrize(
    "data",
    [
        [["a", 1], ["b", 2]],
        [{"pair": ["a", "1"]}, {"pair": ["b", "2"]}],
        [{"page": 9}, [{"k": "a", "v": 1}, {"k": "b", "v": 2}]],
        {"p17": {"k": "a", "v": 1}, "p18": {"v": 2, "k": "b"}},
        [{'it\'s "k"': "a", "名": 1}, {"名": 2, 'it\'s "k"': "b"}],
        '{"k": "a", "v": 1}\n{"k": "b", "v": 2}',
        '<?xml version="1.0"?><r xmlns="urn:r" xmlns:m="urn:m">'
        "<i><k>a</k><m:k>1</m:k></i><i><m:k>2</m:k><k>b</k></i></r>",
        '<?xml version="1.0"?><r><d><f name="k">a</f><f name="v">1</f></d>'
        '<d><f name="v">2</f><f name="k">b</f></d></r>',
        '<script>var x = 3, state = {"list": [{"k": "a", "v": 1}, {"k": "b", "v": 2}]}</script>',
        '<script type="application/ld+json">{"@type": "Site", "k": "no"}</script>'
        '<script type="application/ld+json">{"@type": "Book", "k": "a", "v": 1}</script>'
        '<script type="application/ld+json">{"@type": "Book", "k": "b", "v": 2}</script>',
        '<script>[{"k": "a", "v": 1}, {"k": "b", "v": 2}]</script>',
        '<script>show(5, [{"k": "a", "v": 1}, {"k": "b", "v": 2}])</script>',
        '<div data-props=\'[{"k": "a", "v": 1}, {"k": "b", "v": 2}]\'></div>',
    ],
)
def test_every_way_to_write_a_table(data):
    assert clicked(data, "a", "1") == [("a", "1"), ("b", "2")]


def test_xml_attributes_and_a_parent_with_one_child():
    page = data_page('<?xml version="1.0"?><r><p n="N"><c n="a"/></p><p n="S"><c n="b"/><c n="c"/></p></r>')
    recipe = learn(page, [Pick("P", page.xpath("//p/@n")[0]), Pick("C", page.xpath("//c")[0], "@n")])
    assert table(recipe, page) == [("N", "a"), ("S", "b"), ("S", "c")]


def test_a_feeds_rows_are_its_entries():
    page = data_page(
        '<feed xmlns="http://www.w3.org/2005/Atom"><title>Feed</title><entry><title>A</title>'
        '<link rel="edit" href="/e"/><link rel="alternate" href="/a"/><tag>x</tag><tag>y</tag></entry></feed>'
    )
    picks = [Pick("Title", at(page, "A")), Pick("Link", page.xpath("//link")[1]), Pick("Tags", at(page, "x"))]
    assert table(learn(page, picks), page) == [("A", "http://127.0.0.1/a", "x, y")]


def test_numbers_are_numbers_and_long_ones_stay_exact():
    page = data_page([{"size": 1.234, "ref": 12345678901234567891, "zip": "00123"}] * 2)
    recipe = learn(page, [Pick(node.tag, node) for node in page.root[0]])
    assert table(recipe, page, raw=False)[0] == (Decimal("1.234"), "12345678901234567891", "00123")


def test_a_second_example_widens_the_rows():
    page = data_page({"new": [{"t": "a"}], "old": [{"t": "b"}, {"t": "c"}], "ads": [{"t": "x"}]})
    recipe = learn(page, [Pick("T", at(page, "a")), Pick("T", at(page, "b"))])
    assert table(recipe, page) == [("a",), ("b",), ("c",)]
    first = learn(page, [Pick("T", at(page, "a"))])
    assert learn(page, [Pick("T", at(page, "a")), Pick("T", at(page, "b"))], keep=first) == recipe


def test_not_this_one_drops_the_rows_like_it():
    page = data_page([{"t": t, "kind": "ad" if t in "be" else "book"} for t in "abcde"])
    recipe = learn(page, [Pick("T", at(page, "a")), Pick("T", at(page, "b"), wanted=False)])
    assert table(recipe, page) == [("a",), ("c",), ("d",)]


def test_a_part_of_a_value():
    page = data_page([{"t": "Dune (1965)"}, {"t": "Emma (1815)"}])
    recipe = learn(page, [Pick("Year", at(page, "Dune (1965)"), part="1965")])
    assert table(recipe, page) == [("1965",), ("1815",)]


def test_kept_columns_and_the_link_follow_the_rows_inwards():
    page = data_page(PROVINCES)
    below = Level(link="url", columns=(Column("H", "//h1"),))
    keep = Recipe(rows="//provinces/item", columns=(Column("Province", "name"),), follow=below)
    recipe = learn(page, [Pick("City", at(page, "Ay"))], keep=keep)
    assert table(recipe, page) == [("North", "Ay"), ("North", "Bee"), ("South", "Cee")]
    assert page.xpath(recipe.rows)[2].xpath(recipe.follow.link)[0].text == "/s"


def test_a_detail_page_mixes_its_html_and_its_json_ld():
    def product(name, things):
        graph = json.dumps({"@graph": things})
        return data_page(f'<h1>{name}</h1><script type="application/ld+json">{graph}</script>')

    site = {"@type": "WebSite", "sku": "no"}
    one = product("One", [site, {"@type": "Product", "sku": "A-1"}])
    two = product("Two", [{"@type": "Product", "sku": "B-2"}, site])
    recipe = learn(one, [Pick("SKU", at(one, "A-1")), Pick("Name", at(one, "One"))], single=True)
    assert recipe.extract(two) == [{"SKU": "B-2", "Name": "Two"}]


def test_rows_of_the_page_take_their_own_json():
    cards = "".join(f'<li class="p"><h3>N{n}</h3><script>{{"sku": "s{n}"}}</script></li>' for n in range(4))
    assert clicked(f"<ul>{cards}</ul>", "N0", "s0") == [(f"N{n}", f"s{n}") for n in range(4)]


def test_rows_in_embedded_json_cannot_take_the_pages_own_values():
    page = data_page('<h1>Shop</h1><script>[{"t": "a"}, {"t": "b"}]</script>')
    with pytest.raises(LearnError, match="rows are in the page's data"):
        learn(page, [Pick("H", at(page, "Shop"))], keep=learn(page, [Pick("T", at(page, "a"))]))


def test_whether_a_value_is_in_a_list_and_its_name():
    page = data_page(PROVINCES)
    assert [is_in_list(page, at(page, text)) for text in ("2020", "Ay")] == [False, True]
    assert name_column(page, at(page, "Ay"), "text", []) == "Name"
    assert name_column(page, at(page, "Ay"), "text", ["Name"]) == "Cities name"


keys = st.sampled_from(["a", "b", "item", "field", "x y", "1", "2", "@type", "name", "value", "'"])
values = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from(["p", "q"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=10,
)


@given(st.lists(values, min_size=1, max_size=2))
def test_any_value_can_be_picked_and_named_alone(data):
    page = data_page(data)
    for node in page.xpath("//*[not(*)][text()]"):
        recipe = learn(page, [Pick("V", node)], single=not is_in_list(page, node))
        assert any(row["V"] is node for row in recipe.locate(page))
        assert list(map(as_node, page.xpath(list_selectors(page, node)[0].expression))) == [node]


@given(st.lists(st.lists(st.none() | st.integers(0, 9), min_size=1, max_size=3), min_size=1, max_size=4))
def test_each_inner_item_keeps_its_own_ancestor(groups):
    data = [{"g": f"g{n}", "in": [{"k": "k", "v": v} for v in group]} for n, group in enumerate(groups)]
    page = data_page(data)
    recipe = learn(page, [Pick("G", page.xpath("//g")[-1]), Pick("V", page.xpath("//v")[0])])
    expected = [(f"g{n}", None if v is None else str(v)) for n, group in enumerate(groups) for v in group]
    assert table(recipe, page) == expected
