import os
import subprocess
import sys

import pytest
from hypothesis import given, strategies as st

from pagepluck.core import Column, Recipe
from pagepluck.core.convert.to_python import expression_script, recipe_script
from pagepluck.core.inputs.preview_client import open_page
from pagepluck.core.recipe.columns import Replace
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.paging_rules import CounterPaging
from sites.catalogue import QUICK
from sites.saved import saved_rows
from sites.server import Reply, Site

AWKWARD = "It's \"new\"\n\\n '''"
HTML = """<meta charset="gbk"><table><tr><td title="it's">茶<td>1<tr><td title='"b"'>rice<td>2</table>
<ul><li><b>x<li>y</ul>"""


@pytest.fixture
def site():
    routes = {
        "/it's": Reply(HTML.encode("gbk"), content_type="text/html"),
        "/data": Reply('{"items": [{"name": "tea"}]}', content_type="application/json"),
        "/feed": Reply("<rss><item>tea</item></rss>", content_type="text/xml"),
    }
    with Site(routes) as site:
        yield site


def printed(script, folder):
    (folder / "script.py").write_text(script, encoding="utf-8")
    environment = os.environ | {"PYTHONUTF8": "1"}
    output = subprocess.check_output([sys.executable, "script.py"], cwd=folder, env=environment)
    return output.decode().splitlines()


@pytest.mark.parametrize(
    ("path", "language", "expression", "lines", "library"),
    [
        ("/it's", "xpath", '//td[@title="it\'s" or\n@title=\'"b"\']', ["茶", "rice"], "lxml"),
        ("/it's", "xpath", "//table/tbody/tr/td[2]/text()", ["1", "2"], "lxml"),
        ("/it's", "xpath", "count(//td)", ["4.0"], "lxml"),
        ("/it's", "xpath", "./td[1]/@title", ["it's", '"b"'], "lxml"),
        ("/it's", "css", "td + td", ["1", "2"], "lxml"),
        ("/it's", "xpath", "//li/b", ["x", "y"], "pagepluck"),
        ("/it's", "regex", "title=[\"'].*?>(\\w+)|\n\n", ["茶", "rice"], "import re\n"),
        ("/it's", "regex", r"\p{Han}", ["茶"], "import regex\n"),
        ("/data", "xpath", "//name", ["tea"], "pagepluck"),
        ("/feed", "xpath", "/rss/item", ["tea"], "lxml"),
    ],
)
def test_an_expression_s_script_prints_its_matches(
    site, tmp_path, path, language, expression, lines, library
):
    response = open_page(site.url(path))
    script = expression_script(response.page(), response.request, language, expression, "//tr")
    assert printed(script, tmp_path) == lines
    assert library in script
    assert ("pagepluck" in script) == (library == "pagepluck")


def test_a_saved_page_is_read_from_its_file(tmp_path):
    (tmp_path / "my page.html").write_text("<h1>Saved</h1>")
    response = open_page(str(tmp_path / "my page.html"))
    assert printed(expression_script(response.page(), response.request, "css", "h1"), tmp_path) == ["Saved"]


def test_a_recipe_s_script_saves_its_rows(site, tmp_path):
    columns = (
        Column(AWKWARD, './td[@title="it\'s" or\n@title=\'"b"\']'),
        Column("n", "./td[2]", type="number"),
    )
    recipe = Recipe(start=(site.url("/it's"),), rows="//tr", columns=columns, fetch=QUICK)
    assert printed(recipe_script(recipe, "it's.jsonl"), tmp_path)[0].startswith("Done: 2 rows")
    assert saved_rows(tmp_path / "it's.jsonl") == [("茶", 1), ("rice", 2)]


@given(st.text(), st.text())
def test_any_text_in_a_recipe_stays_text(name, xpath):
    below = Level(link=xpath, columns=(Column(name, xpath, cleanup=(Replace(name, xpath),)),))
    recipe, made = Recipe(start=(name,), next=CounterPaging(name), follow=below), {"__name__": "script"}
    script = recipe_script(recipe, name)
    assert script.startswith(
        "from pagepluck.core import Column, CounterPaging, Level, Recipe, Replace, run\n\n"
    )
    exec(script, made)
    assert made["recipe"] == recipe
