import json
from decimal import Decimal

import pytest
from hypothesis import given, strategies as st
from lxml import etree

from pagepluck.core import Column, Page, Recipe
from pagepluck.core.document.json_tree import as_json
from pagepluck.core.errors import PageError


def page_of(text, content_type="application/json"):
    return Page.from_bytes(text.encode(), "http://127.0.0.1/api", content_type)


def value(text, xpath, take="text"):
    return Recipe(columns=(Column("Value", xpath, take),)).extract(page_of(text), raw=True)[0]["Value"]


def test_the_mapping_that_saved_recipes_rely_on():
    page = page_of('{"a":"x","b":[1.50,true,null,[]],"unit price":{},"field":"","2":"é","名":"n"}')
    assert etree.tostring(page.root, encoding="unicode") == (
        '<json type="object"><a>x</a><b type="array"><item type="number">1.50</item>'
        '<item type="boolean">true</item><item type="null"/><item type="array"/></b>'
        '<field key="unit price" type="object"/><field key="field"/><field key="2">é</field>'
        '<field key="名">n</field></json>'
    )


texts = st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"], include_characters="\t\n\r"))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=12,
)


@given(values, st.booleans())
def test_the_tree_loses_nothing(data, ascii_only):
    assert json.loads(as_json(page_of(json.dumps(data, ensure_ascii=ascii_only)).root)) == data


@pytest.mark.parametrize(
    "number", ["9007199254740993", "1" * 5000, "0.1000000000000000055511", "-0.0", "1e400"]
)
def test_numbers_keep_every_digit(number):
    assert value(f'{{"n": {number}}}', "/json/n") == number


@pytest.mark.parametrize(
    "text",
    [
        '{"n": 1}\n{"n": 2}\n',
        '{"n": 1}\r\n\r\n{"n": 2}',
        '\x1e{"n": 1}\n\x1e{"n": 2}\n',
        '\ufeff[{"n": 1}, {"n": 2}]',
        'jQuery17_2([{"n": 1}, {"n": 2}]);',
        '/**/ typeof app.got === \'function\' && app.got([{"n": 1}, {"n": 2}]);',
        ')]}\',\n[{"n": 1}, {"n": 2}]',
        'var rows = [{"n": 1}, {"n": 2}];',
        'for (;;);[{"n": 1}, {"n": 2}]',
    ],
)
@pytest.mark.parametrize("content_type", [None, "text/html", "text/javascript", "application/json"])
def test_lines_and_wrappers_give_the_same_tree(text, content_type):
    assert page_of(text, content_type).xpath("/json/item/n/text()") == ["1", "2"]


@pytest.mark.parametrize(("text", "count"), [('{"n": 1}\n', 1), ("", 0)])
def test_json_lines_is_a_list_however_short(text, count):
    assert len(page_of(text, "application/x-ndjson").xpath("/json/item")) == count


def test_characters_that_xml_forbids_do_not_lose_the_value():
    assert value(r'{"a\u0000": "x\u0001y\ud800\ud83d\ude00"}', "/json/*") == "x y\ufffd😀"


def test_html_names_mean_nothing_as_keys():
    text = '{"r": {"title": "T", "style": "S", "meta": "M", "input": "I", "base": "B"}}'
    assert [value(text, path) for path in ("//r", "//meta", "//input")] == ["T, S, M, I, B", "M", "I"]


def test_what_a_column_takes():
    text = '{"u": "/b?c=1", "h": "<p>A &amp; <b>B</b></p>", "l": "one\\n two ", "o": {"k": [1, "v"]}}'
    assert value(text, "//u", "link") == "http://127.0.0.1/b?c=1"
    assert value(text, "//h") == "<p>A &amp; <b>B</b></p>"
    assert value(text, "//h", "main") == "A & B"
    assert value(text, "//l") == "one\ntwo"
    assert value(text, "//o", "html") == '{"k": [1, "v"]}'


def test_an_exponent_is_a_number():
    recipe = Recipe(rows="/json/item", columns=(Column("N", ".", type="number", decimal="."),))
    rows = recipe.extract(page_of("[1.5e-7, 2E+3, 1.234]"))
    assert [row["N"] for row in rows] == [Decimal("1.5e-7"), 2000, Decimal("1.234")]


def test_markup_in_a_string_does_not_choose_the_encoding():
    text = '{"h": "<meta http-equiv=Content-Type content=\'text/html; charset=gbk\'>", "t": "café"}'
    assert value(text, "//t") == "café"


def test_nesting_up_to_the_limit_is_read():
    assert page_of("[" * 256 + "7" + "]" * 256).xpath("string(/)") == "7"


@pytest.mark.parametrize("depth", [257, 100_000])
def test_deeper_nesting_is_refused(depth):
    with pytest.raises(PageError, match="more than 256 levels"):
        page_of("[" * depth + "]" * depth, None).xpath("/")


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"a": [1, 2', "stops before its end"), ('{"a": 1}\n{"a": oops}\n', "line 2, column 7: oops")],
)
def test_broken_json_says_where(text, message):
    with pytest.raises(PageError, match=message):
        page_of(text, None).xpath("/")
