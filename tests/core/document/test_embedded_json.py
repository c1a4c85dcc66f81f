import gc
import weakref

import pytest

from pagepluck.core import Column, Page, Recipe
from pagepluck.core.document.nodes import children_of, parent_of
from pagepluck.core.errors import SelectorError


def page_of(body):
    return Page.from_bytes(f"<!doctype html><title>Page</title>{body}".encode(), "http://127.0.0.1/")


@pytest.mark.parametrize(
    ("script", "path"),
    [
        ('{"list": [{"t": "a\'é"}]}', "/list"),
        ('//<![CDATA[\n{"list": [{"t": "a\'é"}]};\n//]]>', "/list"),
        ('var n = {a: 1}; window.__STATE__ = {"list": [{"t": "a\'é"}]}; go();', "/__STATE__/list"),
        ('window["books"]=[{"t": "a\'é"}]', "/books"),
        ('start({rows: [{"t": "a\'é"}], size: 2})', "/rows"),
        (r"""const s = JSON.parse("[{\"t\": \"a'\\u00e9\"}]");""", "/s"),
        (r"""const s = JSON.parse('[{\x22t\x22: "a\'\u00e9"}]');""", "/s"),
    ],
)
def test_json_in_a_script_is_reached_by_xpath(script, path):
    assert page_of(f"<script>{script}</script>").xpath(f"json(//script){path}/item/t/text()") == ["a'é"]


def test_json_in_an_attribute():
    page = page_of('<div data-page="{&quot;n&quot;: 5}"></div>')
    assert page.xpath("json(//div/@data-page)/n * 2") == 10


def test_the_pages_own_tree_stays_the_browsers():
    page = page_of('<script type="application/json">{"title": "Data"}</script>')
    [title] = page.xpath("json(//script)/title")
    assert page.xpath("//title/text()") == ["Page"]
    assert page.nodes[-1] is title
    [script] = page.xpath("//script")
    assert parent_of(parent_of(title)) is script
    assert children_of(script)[-1] is parent_of(title)


def test_a_recipe_mixes_the_page_and_its_data():
    card = '<li><b>{}</b><script type="application/ld+json">{{"sku": {}}}</script>'
    page = page_of(f"<ul>{card.format('A', 1)}<li><b>B</b>{card.format('C', 3)}</ul>")
    recipe = Recipe(rows="//li", columns=(Column("Name", "b"), Column("SKU", "json(.//script)/sku")))
    assert [tuple(row.values()) for row in recipe.extract(page)] == [("A", "1"), ("B", None), ("C", "3")]


def test_rows_in_one_script_reach_another():
    page = page_of('<script id="a">[{"n": 1}]</script><script id="b">{"shop": "S"}</script>')
    recipe = Recipe(rows="json(//*[@id='a'])/item", columns=(Column("Shop", "json(//*[@id='b'])/shop"),))
    assert recipe.extract(page) == [{"Shop": "S"}]


def test_code_and_broken_json_match_nothing():
    page = page_of('<script>f({"a": b})</script><script type="application/json">{"a": </script>')
    assert page.xpath("json(//script)/a") == page.embedded == []


@pytest.mark.parametrize("xpath", ["json(//script", "json(//script)/a[", "json(//[)/a"])
def test_a_broken_call_is_explained(xpath):
    with pytest.raises(SelectorError, match="never closed"):
        page_of("").xpath(xpath)


def test_the_trees_go_with_their_page_without_the_cycle_collector():
    gc.disable()
    try:
        page = page_of('<script>{"a": 1}</script>')
        origin = weakref.ref(page.embedded[0].getroottree().parser)
        del page
        assert origin() is None
    finally:
        gc.enable()
